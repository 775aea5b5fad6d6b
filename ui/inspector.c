/* The fields of the selected record, laid out from its kind. */
#include "src/editor/commands.h"
#include "src/editor/keying.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "ui/field-entry.h"
#include "ui/panels.h"
#include "ui/toolkit.h"

#include <glib/gi18n.h>

enum { KEY_COLUMN = 3 };

struct _TrInspector {
  TrPanel parent;
  GtkLabel *title, *advice;
  GtkWidget *delete_button;
  GtkGrid *grid;
  /* What the rows were made for. */
  TrId id;
  const TrKind *kind;
  const char *unit;
  gboolean has_keys;
  guint32 used; /* a hash of the fields that are shown */
};

G_DEFINE_FINAL_TYPE(TrInspector, tr_inspector, TR_TYPE_PANEL)

/* Row 0 is the name, and each field has the row after its index. */
static guint field_of(TrInspector *self, GtkWidget *control)
{
  int row = 0;
  gtk_grid_query_child(self->grid, control, NULL, &row, NULL, NULL);
  return (guint)row - 1;
}

static void on_choice(TrInspector *self, GParamSpec *property, GtkDropDown *choice)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  g_autoptr(GtkDropDown) kept = g_object_ref(choice);
  const guint field = field_of(self, GTK_WIDGET(choice));
  tr_editor_set_field(editor, self->id, field,
                      tr_record_schema(tr_document_get(editor->document, self->id), field)
                          ->choices[gtk_drop_down_get_selected(kept)]
                          .keyword,
                      NULL);
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-canvas", NULL);
}

static GtkWidget *choice_new(TrInspector *self, const TrField *field)
{
  GtkStringList *labels = gtk_string_list_new(NULL);
  for (guint i = 0; field->choices[i].keyword; i++)
    gtk_string_list_append(labels, Q_(field->choices[i].label));
  GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
  tr_widget_describe(choice, _(field->label), _(field->help));
  g_signal_connect_swapped(choice, "notify::selected", G_CALLBACK(on_choice), self);
  return choice;
}

static void on_colour(TrInspector *self, GParamSpec *property, GtkWidget *button)
{
  TrEditor *editor = tr_panel_acting_editor(self);
  if (!editor)
    return;
  const TrColour colour = tr_colour_button_get(button);
  g_autofree char *text =
      g_strdup_printf("(%s, %s, %s)", tr_number_short(colour.red, 3).text,
                      tr_number_short(colour.green, 3).text, tr_number_short(colour.blue, 3).text);
  tr_editor_set_field(editor, self->id, field_of(self, button), text, NULL);
}

static gboolean is_colour(const TrField *field)
{
  return field->type == TR_FIELD_VECTOR && field->flags & TR_FIELD_FRACTION;
}

static GtkWidget *control_new(TrInspector *self, const TrField *field, guint index)
{
  if (field->type == TR_FIELD_CHOICE)
    return choice_new(self, field);
  if (field->type == TR_FIELD_FILE)
    return g_object_new(GTK_TYPE_BUTTON, "child",
                        g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                     "max-width-chars", 8, NULL),
                        "action-target", g_variant_new_uint32(self->id), "action-name",
                        "win.relink", "focus-on-click", FALSE, NULL);
  if (!is_colour(field))
    return tr_field_entry_new(TR_PANEL(self), self->id, index);
  GtkWidget *button = tr_colour_button_new();
  tr_widget_describe(button, _(field->label),
                     field->usual_colour
                         ? _(field->help)
                         : _("Tints its own colours. White leaves them as they are"));
  g_signal_connect_swapped(button, "notify::rgba", G_CALLBACK(on_colour), self);
  return button;
}

static void show_file(GtkButton *button, const TrValue *value)
{
  const gboolean is_own = value->asset && !value->asset->is_saved && !value->asset->failure;
  g_autofree char *name =
      is_own ? g_strdup(_("The scene’s own")) : g_filename_display_basename(value->text);
  g_autofree char *tooltip = g_strdup_printf(_("%s. Click to choose another file"), name);
  gtk_label_set_text(GTK_LABEL(gtk_button_get_child(button)), name);
  tr_widget_describe(GTK_WIDGET(button), name, tooltip);
}

static void show_value(GtkWidget *control, const TrRecord *record, guint field)
{
  if (TR_IS_FIELD_ENTRY(control)) {
    tr_field_entry_update(TR_FIELD_ENTRY(control));
  } else if (GTK_IS_DROP_DOWN(control)) {
    gtk_drop_down_set_selected(GTK_DROP_DOWN(control), (guint)tr_record_number(record, field));
  } else if (GTK_IS_BUTTON(control)) {
    show_file(GTK_BUTTON(control), &record->values[field]);
  } else if (!GTK_IS_LABEL(control)) {
    const TrVec3 colour = tr_record_colour(record, field);
    tr_colour_button_set(control, (TrColour){colour.x, colour.y, colour.z, 1});
  }
}

static void on_key(TrInspector *self, GtkWidget *button)
{
  tr_editor_toggle_key(tr_panel_editor(self), self->id, field_of(self, button));
}

static void attach_key_button(TrInspector *self, int row)
{
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "focus-on-click",
                                   FALSE, "label", "", NULL);
  gtk_widget_add_css_class(button, "key");
  tr_widget_describe(button, _("Key"), _("Key this value at this frame, or take its key away"));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_key), self);
  gtk_grid_attach(self->grid, button, KEY_COLUMN, row, 1, 1);
}

static void show_keyedness(GtkWidget *button, TrKeyedness keyedness)
{
  gtk_button_set_label(GTK_BUTTON(button), keyedness == TR_KEYED_HERE ? "◆" : "◇");
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), keyedness != TR_KEYED_NEVER);
}

static void attach_label(TrInspector *self, const char *text, int column, int row)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "width-chars",
                                  column == 0 ? 8 : 2, NULL);
  gtk_widget_add_css_class(label, "dim-label");
  gtk_grid_attach(self->grid, label, column, row, 1, 1);
}

static void add_row(TrInspector *self, int row, const char *label, GtkWidget *control, TrUnit unit)
{
  g_autofree char *symbol = tr_scene_unit_symbol(tr_panel_editor(self)->document, unit);
  gtk_widget_set_hexpand(control, TRUE);
  attach_label(self, label, 0, row);
  gtk_grid_attach(self->grid, control, 1, row, 1, 1);
  attach_label(self, symbol, 2, row);
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  if (record->kind->fields[field].flags & (TR_FIELD_REST | TR_FIELD_TALLY))
    return NULL;
  return record->kind->field_as_used ? record->kind->field_as_used(document, record, field)
                                     : &record->kind->fields[field];
}

static guint32 used_fields(const TrDocument *document, const TrRecord *record)
{
  guint32 used = 0;
  for (guint i = 0; i < record->kind->n_fields; i++)
    used = 31 * used + (field_as_used(document, record, i) != NULL) +
           g_direct_hash(record->values[i].key);
  return used;
}

static void make_rows(TrInspector *self)
{
  for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(self->grid)));)
    gtk_grid_remove(self->grid, child);
  if (!self->kind)
    return;
  if (!self->kind->single)
    add_row(self, 0, _("Name"), tr_field_entry_new(TR_PANEL(self), self->id, TR_NAME_FIELD),
            TR_UNIT_NONE);
  const TrDocument *document = tr_panel_editor(self)->document;
  const TrRecord *record = tr_document_get(document, self->id);
  for (guint i = 0; i < record->kind->n_fields; i++) {
    const TrField *field = field_as_used(document, record, i);
    if (field && field->flags & TR_FIELD_EQUATION)
      gtk_grid_attach(self->grid, control_new(self, field, i), 0, (int)i + 1, 2, 1);
    else if (field)
      add_row(self, (int)i + 1, record->values[i].key ? record->values[i].key : _(field->label),
              control_new(self, field, i), field->unit);
    if (field && self->has_keys && tr_field_can_be_keyed(field))
      attach_key_button(self, (int)i + 1);
  }
}

static const char *advice_for(const TrEditor *editor)
{
  if (editor->selection->len == 0)
    return _("Click something on the canvas or in the list to see its values.");
  const TrId first = g_array_index(editor->selection, TrId, 0);
  return tr_document_get(editor->document, first)->kind->is_timing
             ? _("Move them in the timeline, or choose the Shape or Cycle of keys there.")
             : _("Any constraints that fit the selection appear above the canvas.");
}

static void show_heading(TrInspector *self, const TrEditor *editor, const TrRecord *record)
{
  const guint n = editor->selection->len;
  g_autofree char *title = record ? tr_record_describe(editor->document, record)
                                  : g_strdup_printf(ngettext("%u Selected", "%u Selected", n), n);
  gtk_label_set_text(self->title, n > 0 ? title : _("Nothing Selected"));
  gtk_label_set_text(self->advice, advice_for(editor));
  gtk_widget_set_visible(GTK_WIDGET(self->advice), !record);
  gtk_widget_set_visible(self->delete_button, n > 0);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrInspector *self = TR_INSPECTOR(panel);
  const TrEditor *editor = tr_panel_editor(self);
  const TrRecord *record = tr_editor_sole_selected(editor);
  const gboolean has_keys =
      record && editor->timing.shown && tr_kind_fills(record->kind, TR_SLOT_RECORD);
  if (changed & (TR_CHANGED_SELECTION | TR_CHANGED_DOCUMENT) || has_keys != self->has_keys) {
    const TrKind *kind = record ? record->kind : NULL;
    const char *unit = kind && !kind->single ? tr_scene_unit(editor->document) : NULL;
    const guint32 used = kind ? used_fields(editor->document, record) : 0;
    const gboolean same = kind == self->kind && has_keys == self->has_keys && used == self->used &&
                          unit == self->unit && (!record || record->id == self->id);
    self->kind = kind;
    self->id = record ? record->id : TR_NONE;
    self->unit = unit;
    self->used = used;
    self->has_keys = has_keys;
    if (!same)
      make_rows(self);
    show_heading(self, editor, record);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(self->grid)); child && record;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_TOGGLE_BUTTON(child))
      show_keyedness(child, tr_editor_keyedness(editor, record->id, field_of(self, child)));
    else
      show_value(child,
                 tr_editor_keyedness(editor, record->id, field_of(self, child)) != TR_KEYED_NEVER
                     ? tr_editor_shown_record(editor, record->id)
                     : record,
                 field_of(self, child));
}

static void tr_inspector_class_init(TrInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_SELECTION | TR_CHANGED_POSE;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("inspector.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrInspector, title);
  gtk_widget_class_bind_template_child(widget_class, TrInspector, advice);
  gtk_widget_class_bind_template_child(widget_class, TrInspector, delete_button);
  gtk_widget_class_bind_template_child(widget_class, TrInspector, grid);
}

static void tr_inspector_init(TrInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
