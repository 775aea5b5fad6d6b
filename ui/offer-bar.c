/* Floats over the canvas with just the constraints and commands that fit the selection. */
#include "src/editor/commands.h"
#include "src/editor/directing.h"
#include "src/editor/gesture.h"
#include "src/editor/offers.h"
#include "src/editor/part-editing.h"
#include "src/editor/parts.h"
#include "src/editor/poses.h"
#include "src/editor/rigging.h"
#include "src/editor/selection.h"
#include "src/kinds/kinds.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrOfferBar {
  TrPanel parent;
  gboolean is_skinning; /* the brushes have its place */
};

G_DEFINE_FINAL_TYPE(TrOfferBar, tr_offer_bar, TR_TYPE_PANEL)

typedef struct {
  const char *action;
  gboolean (*fits)(const TrEditor *editor);
  const char *label, *help, *icon;
} Command;

static gboolean is_one_bone(const TrEditor *editor)
{
  return editor->selection->len == 1 && tr_editor_has_bones_selected(editor);
}

static gboolean is_skin_with_bodies(const TrEditor *editor)
{
  gboolean has_skin = FALSE;
  gboolean has_body = FALSE;
  for (guint i = 0; i < editor->selection->len; i++) {
    const TrKind *kind =
        tr_document_get(editor->document, g_array_index(editor->selection, TrId, i))->kind;
    has_skin |= tr_kind_fills(kind, TR_SLOT_SKIN);
    has_body |= tr_kind_fills(kind, TR_SLOT_BODY);
  }
  return has_skin && has_body;
}

static gboolean is_one_instance(const TrEditor *editor)
{
  return tr_record_is_instance(tr_editor_sole_selected(editor));
}

static gboolean is_one_part(const TrEditor *editor)
{
  return is_one_instance(editor) ||
         (tr_editor_can_edit_part(editor) && !tr_editor_has_instance_selected(editor));
}

static gboolean is_part_itself(const TrEditor *editor)
{
  return is_one_part(editor) && !is_one_instance(editor);
}

static gboolean is_single_copy(const TrEditor *editor)
{
  return is_one_instance(editor) &&
         !tr_editor_sole_selected(editor)->values[TR_INSTANCE_COUNT].is_set;
}

/* With a few things selected, the constraints between them need the room. */
static gboolean is_group(const TrEditor *editor)
{
  return editor->selection->len > 3 && tr_editor_can_make_part(editor);
}

static gboolean is_point_of_part(const TrEditor *editor)
{
  return editor->open_part && tr_editor_can_toggle_port(editor);
}

static gboolean is_cast_for_timeline(const TrEditor *editor)
{
  return editor->timing.is_open && (editor->selection->len > 3 || is_one_instance(editor)) &&
         tr_editor_can_make_actor(editor);
}

static const Command commands[] = {
    {"win.bind", is_skin_with_bodies, N_("Bind to These"),
     N_("Make the skin follow just the selected bones and links (Ctrl+B)"),
     "O4 12 2 O12 4 2 M5.5 10.5 L10.5 5.5 M2 7 C2 4 4 2 7 2 M14 9 C14 12 12 14 9 14"},
    {"win.flip", tr_editor_can_flip, N_("Flip"), N_("Put this joint in its other assembly (X)"),
     "M2 8 L8 2.5 L14 8 M4 10 L5 11 M7 13 L8 13.5 L9 13 M11 11 L12 10"},
    {"win.add-limits", tr_editor_can_add_limits, N_("Limit"),
     N_("Give this joint limits, whose ends can be dragged"), "M13 13 L3 13 L9 4 A3 13 9 304 360"},
    {"win.split", is_one_bone, N_("Split"), N_("Put a joint in the middle of this bone"),
     "M2 14 L6.5 9.5 M9.5 6.5 L14 2 O8 8 2"},
    {"win.mirror-bones", is_one_bone, N_("Mirror"),
     N_("Copy this bone and those below it to the other side"),
     "M8 1 L8 15 M5.5 4 L2 12 M10.5 4 L14 12"},
    {"win.set-parent", tr_editor_can_set_parent, NQ_("command|Parent"),
     N_("Hang the first bone from the second"), "M4 2 L4 11 L12 11 M9.5 8.5 L12 11 L9.5 13.5"},
    {"win.take-pose", tr_editor_can_take_pose, N_("Take Pose"),
     N_("Set the joints as this pose has them"), "M4 2.5 L13 8 L4 13.5 Z"},
    {"win.update-pose", tr_editor_can_take_pose, N_("Update Pose"),
     N_("Keep the joints as they now are under this name"),
     "M8 2 L8 10 M5 7 L8 10 L11 7 M3 13.5 L13 13.5"},
    {"win.toggle-port", is_point_of_part, N_("Port"),
     N_("Let instances attach at this point, or no longer"), "A8 8 5 40 320 D8 8 1.6 M8 8 L15 8"},
    {"win.make-part", is_group, N_("Make Part"),
     N_("Turn what is selected into a part that can be placed again (Ctrl+G)"),
     "M8 1.5 L14 5 L14 11 L8 14.5 L2 11 L2 5 Z M2 5 L8 8.3 L14 5 M8 8.3 L8 14.5"},
    {"win.make-actor", is_cast_for_timeline, N_("Make Actor"),
     N_("Give what is selected a birth, a life and a clock of its own"),
     "M2 7 L14 7 L14 14 L2 14 Z M2 7 L1.5 4.5 L13 1.5 L13.6 4 Z M6 3.4 L7.5 5.5"},
    {"win.edit-part", is_one_part, N_("Edit Part"),
     N_("Change the design that all of its instances share (Enter)"),
     "M2.5 13.5 L3.5 10 L11 2.5 L13.5 5 L6 12.5 Z"},
    {"win.place-another", is_one_part, NQ_("command|Place"),
     N_("Place another instance of this part"), "M8 3 L8 13 M3 8 L13 8"},
    {"win.mirror-instance", is_one_instance, N_("Mirror"),
     N_("Swap the left and right of this instance"), "M8 1 L8 15 M5.5 4 L2 12 M10.5 4 L14 12"},
    {"win.make-row", is_single_copy, N_("Row"),
     N_("Repeat it side by side. In its fields, i counts the copies from 0"),
     "O2.5 8 1.6 O8 8 1.6 O13.5 8 1.6"},
    {"win.make-ring", is_single_copy, N_("Ring"),
     N_("Repeat it round its first port. In its fields, i counts the copies from 0"),
     "O8 3 1.6 O13 8 1.6 O8 13 1.6 O3 8 1.6"},
    {"win.detach", is_one_instance, N_("Detach"),
     N_("Turn this instance into records of their own, which no longer follow the part"),
     "M6.5 4 L3 4 L3 12 L6.5 12 M9.5 4 L13 4 L13 12 L9.5 12"},
    {"win.shelve-part", is_part_itself, N_("Save to My Parts"),
     N_("Keep a copy in the palette, for other scenes"),
     "M8 2 L8 10 M5 7 L8 10 L11 7 M3 13.5 L13 13.5"},
};

static GtkActionable *add_button(GtkBox *box, const char *icon, const char *label, const char *help)
{
  GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(face), tr_icon_widget_new(icon, 16));
  gtk_box_append(GTK_BOX(face), g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                             PANGO_ELLIPSIZE_END, NULL));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", face, "has-frame", FALSE,
                                   "focus-on-click", FALSE, NULL);
  tr_widget_describe(button, label, help);
  gtk_box_append(box, button);
  return GTK_ACTIONABLE(button);
}

static void add_kinds(GtkBox *box, const TrEditor *editor, gboolean are_dynamic)
{
  for (guint i = 0; tr_kinds[i]; i++) {
    const TrKind *kind = tr_kinds[i];
    if (kind->is_dynamic != are_dynamic || !tr_editor_offers(editor, kind))
      continue;
    GtkActionable *button = add_button(box, kind->icon, _(kind->label), _(kind->help));
    gtk_actionable_set_action_target(button, "s", kind->keyword);
    gtk_actionable_set_action_name(button, "win.constrain");
  }
}

/* Nearly any selection fits a few of these, which would crowd the rest out. */
static void add_physics_menu(TrOfferBar *self, const TrEditor *editor)
{
  g_autoptr(GtkWidget) list = g_object_ref_sink(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  add_kinds(GTK_BOX(list), editor, TRUE);
  if (!gtk_widget_get_first_child(list))
    return;
  GtkWidget *button = g_object_new(
      GTK_TYPE_MENU_BUTTON, "label", _("Physics"), "has-frame", FALSE, "focus-on-click", FALSE,
      "popover", g_object_new(GTK_TYPE_POPOVER, "child", list, "has-arrow", FALSE, NULL), NULL);
  tr_widget_describe(button, _("Physics"), NULL);
  gtk_box_append(GTK_BOX(self), button);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrOfferBar *self = TR_OFFER_BAR(panel);
  const TrEditor *editor = tr_panel_editor(self);
  const gboolean is_skinning = editor->mode == TR_EDITOR_SKIN;
  if (tr_editor_is_dragging(editor) ||
      (!(changed & TR_CHANGED_SELECTION) && is_skinning == self->is_skinning))
    return;
  self->is_skinning = is_skinning;
  /* A menu that is destroyed while it is open keeps the keyboard. */
  GtkWidget *last = gtk_widget_get_last_child(GTK_WIDGET(self));
  if (GTK_IS_MENU_BUTTON(last))
    gtk_menu_button_popdown(GTK_MENU_BUTTON(last));
  tr_box_clear(GTK_BOX(self));
  add_kinds(GTK_BOX(self), editor, FALSE);
  for (const Command *command = commands; command < commands + G_N_ELEMENTS(commands); command++)
    if (command->fits(editor))
      gtk_actionable_set_action_name(
          add_button(GTK_BOX(self), command->icon, Q_(command->label), _(command->help)),
          command->action);
  add_physics_menu(self, editor);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         !is_skinning && gtk_widget_get_first_child(GTK_WIDGET(self)) != NULL);
}

static void tr_offer_bar_class_init(TrOfferBarClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_SELECTION | TR_CHANGED_TOOL;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_offer_bar_init(TrOfferBar *self)
{
}
