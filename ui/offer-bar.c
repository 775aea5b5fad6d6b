/* Floats over the canvas with just the constraints that fit the selection. */
#include "src/editor/commands.h"
#include "src/editor/gesture.h"
#include "src/editor/offers.h"
#include "src/kinds/kinds.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrOfferBar {
  TrPanel parent;
};

G_DEFINE_FINAL_TYPE(TrOfferBar, tr_offer_bar, TR_TYPE_PANEL)

static GtkWidget *add_button(TrOfferBar *self, const char *icon, const char *label,
                             const char *help)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(box), tr_icon_widget_new(icon, 16));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                            PANGO_ELLIPSIZE_END, NULL));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE,
                                   "focus-on-click", FALSE, NULL);
  tr_widget_describe(button, label, help);
  gtk_box_append(GTK_BOX(self), button);
  return button;
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrOfferBar *self = TR_OFFER_BAR(panel);
  const TrEditor *editor = tr_panel_editor(self);
  if (tr_editor_is_dragging(editor))
    return;
  tr_box_clear(GTK_BOX(self));
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    if (!tr_editor_offers(editor, kind))
      continue;
    GtkActionable *button =
        GTK_ACTIONABLE(add_button(self, kind->icon, _(kind->label), _(kind->help)));
    gtk_actionable_set_action_target(button, "s", kind->keyword);
    gtk_actionable_set_action_name(button, "win.constrain");
  }
  if (tr_editor_can_flip(editor))
    gtk_actionable_set_action_name(
        GTK_ACTIONABLE(add_button(self,
                                  "M2 8 L8 2.5 L14 8 M4 10 L5 11 M7 13 L8 13.5 L9 13 M11 11 L12 10",
                                  _("Flip"), _("Put this joint in its other assembly (X)"))),
        "win.flip");
  gtk_widget_set_visible(GTK_WIDGET(self), gtk_widget_get_first_child(GTK_WIDGET(self)) != NULL);
}

static void tr_offer_bar_class_init(TrOfferBarClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_SELECTION;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_offer_bar_init(TrOfferBar *self)
{
}
