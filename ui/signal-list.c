/* All of a capture that can be followed, with a button where the selection can follow it. */
#include "src/editor/capturing.h"
#include "src/editor/selection.h"
#include "src/editor/tracking.h"
#include "src/model/names.h"
#include "ui/name-list.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrSignalList {
  TrPanel parent;
  GtkListView *list;
  GtkEditable *search;
  GtkLabel *advice;
  TrCapture *capture; /* may be NULL */
  GPtrArray *names;   /* those listed */
};

G_DEFINE_FINAL_TYPE(TrSignalList, tr_signal_list, TR_TYPE_PANEL)

static void on_follow(TrSignalList *self, GtkWidget *button)
{
  const guint index = tr_name_list_index(button);
  g_autofree char *name = index < self->names->len ? g_strdup(self->names->pdata[index]) : NULL;
  if (name)
    tr_editor_track(tr_panel_editor(self), name);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static void make_row(TrPanel *panel, GtkBox *row)
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_follow), panel);
  gtk_box_append(row, button);
}

static void show_row(TrPanel *panel, GtkBox *row, guint index)
{
  const TrSignalList *self = TR_SIGNAL_LIST(panel);
  GtkWidget *button = gtk_widget_get_last_child(GTK_WIDGET(row));
  const TrTracking tracking =
      index < self->names->len
          ? tr_editor_tracking(tr_panel_editor(panel),
                               tr_signal_find(self->capture, self->names->pdata[index]))
          : TR_TRACKING_NONE;
  const gboolean reaches = tracking == TR_TRACKING_REACHES;
  gtk_widget_set_visible(button, tracking != TR_TRACKING_NONE);
  gtk_button_set_label(GTK_BUTTON(button), reaches ? _("Reach for It") : _("Follow It"));
  gtk_widget_set_tooltip_text(
      button, reaches ? _("Give the selected point a goal that moves as this does")
                      : _("Make the selection change as this does, from where it is now"));
}

/* With something selected, only what it can follow. */
static void list_signals(TrSignalList *self)
{
  const TrEditor *editor = tr_panel_editor(self);
  const char *typed = gtk_editable_get_text(self->search);
  const TrRecord *selected = tr_editor_sole_selected(editor);
  const guint n_whole =
      self->capture->markers->len + tr_capture_skeleton(self->capture)->joints->len;
  const gboolean takes_whole =
      tr_editor_tracking(editor, (TrSignal){TR_SIGNAL_JOINT, 0, TR_NONE}) != TR_TRACKING_NONE;
  const gboolean takes_number =
      tr_editor_tracking(editor, (TrSignal){TR_SIGNAL_CHANNEL, 0, TR_NONE}) != TR_TRACKING_NONE;
  g_autofree char *wanted = g_utf8_casefold(typed, -1);
  g_autoptr(GPtrArray) all = tr_signal_names(self->capture);
  g_ptr_array_set_size(self->names, 0);
  for (guint i = takes_number && !takes_whole ? n_whole : 0; i < all->len; i++) {
    g_autofree char *folded = g_utf8_casefold(all->pdata[i], -1);
    if (strstr(folded, wanted))
      g_ptr_array_add(self->names, g_steal_pointer(&all->pdata[i]));
  }
  tr_name_list_update(self->list, self->names);
  g_autofree char *title =
      takes_whole || takes_number ? tr_record_title(editor->document, selected) : NULL;
  g_autofree char *advice = title ? g_strdup_printf(_("What should “%s” follow?"), title)
                                  : g_strdup(_("Select a motor, a bone, a point or a parameter"));
  gtk_label_set_text(self->advice, advice);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->advice), advice);
}

static void on_search(TrSignalList *self)
{
  if (self->capture && tr_panel_acting_editor(self))
    list_signals(self);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrSignalList *self = TR_SIGNAL_LIST(panel);
  if (changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE)) {
    g_autoptr(TrFeed) feed = tr_editor_feed(tr_panel_editor(self));
    g_ptr_array_set_size(self->names, 0);
    tr_capture_unref(self->capture);
    self->capture = feed ? tr_capture_ref(feed->capture) : NULL;
  }
  if (self->capture)
    list_signals(self);
}

static void tr_signal_list_finalize(GObject *object)
{
  tr_capture_unref(TR_SIGNAL_LIST(object)->capture);
  g_ptr_array_unref(TR_SIGNAL_LIST(object)->names);
  G_OBJECT_CLASS(tr_signal_list_parent_class)->finalize(object);
}

static void tr_signal_list_class_init(TrSignalListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = tr_signal_list_finalize;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_CAPTURE | TR_CHANGED_SELECTION;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("signal-list.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrSignalList, list);
  gtk_widget_class_bind_template_child(widget_class, TrSignalList, search);
  gtk_widget_class_bind_template_child(widget_class, TrSignalList, advice);
  gtk_widget_class_bind_template_callback(widget_class, on_search);
}

static void tr_signal_list_init(TrSignalList *self)
{
  static const TrRowSteps steps = {make_row, show_row};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->names = g_ptr_array_new_with_free_func(g_free);
  tr_name_list_init(self->list, TR_PANEL(self), &steps);
}
