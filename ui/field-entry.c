#include "ui/field-entry.h"

#include "src/editor/commands.h"

#include <glib/gi18n.h>

struct _TrFieldEntry {
  GtkEntry parent;
  TrPanel *panel;
  TrId id;
  guint field;
  char *shown;
};

G_DEFINE_FINAL_TYPE(TrFieldEntry, tr_field_entry, GTK_TYPE_ENTRY)

static const char *text_of(TrFieldEntry *self)
{
  return gtk_editable_get_text(GTK_EDITABLE(self));
}

static void show_value(TrFieldEntry *self)
{
  const TrEditor *editor = tr_panel_editor(self->panel);
  const TrRecord *record = tr_document_get(editor->document, self->id);
  if (!record)
    return;
  g_free(self->shown);
  self->shown = self->field == TR_NAME_FIELD ? g_strdup(record->name ? record->name : "")
                                             : tr_editor_field_text(editor, self->id, self->field);
  if (!g_str_equal(self->shown, text_of(self)))
    gtk_editable_set_text(GTK_EDITABLE(self), self->shown);
  g_autofree char *hint = tr_editor_field_hint(editor, self->id, self->field);
  if (*hint || gtk_entry_get_placeholder_text(GTK_ENTRY(self)))
    gtk_entry_set_placeholder_text(GTK_ENTRY(self), hint);
  if (gtk_widget_has_css_class(GTK_WIDGET(self), "error"))
    gtk_widget_remove_css_class(GTK_WIDGET(self), "error");
}

void tr_field_entry_update(TrFieldEntry *self)
{
  /* Text that keeps changing in play could not be selected and typed over. */
  const gboolean focused =
      (gtk_widget_get_state_flags(GTK_WIDGET(self)) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
  if (g_str_equal(self->shown, text_of(self)) &&
      !(focused && tr_panel_editor(self->panel)->playing))
    show_value(self);
}

static gboolean apply(TrFieldEntry *self)
{
  TrEditor *editor = tr_panel_acting_editor(self->panel);
  if (!editor || !tr_document_get(editor->document, self->id) ||
      g_str_equal(self->shown, text_of(self)))
    return TRUE;
  g_autoptr(TrFieldEntry) kept = g_object_ref(self);
  g_autoptr(GError) error = NULL;
  g_autofree char *typed = g_strdup(text_of(self));
  if (self->field == TR_NAME_FIELD
          ? tr_editor_rename(editor, self->id, typed, &error)
          : tr_editor_set_field(editor, self->id, self->field, typed, &error)) {
    show_value(kept);
    return TRUE;
  }
  gtk_widget_add_css_class(GTK_WIDGET(kept), "error");
  tr_editor_say(editor, error->message);
  return FALSE;
}

static void on_activate(TrFieldEntry *self)
{
  g_autoptr(TrFieldEntry) kept = g_object_ref(self);
  if (apply(kept))
    g_signal_emit_by_name(kept, "done");
}

static void on_leave(TrFieldEntry *self)
{
  if (!apply(self))
    show_value(self);
}

static gboolean on_escape(GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  show_value(TR_FIELD_ENTRY(widget));
  g_signal_emit_by_name(widget, "done");
  return TRUE;
}

/* An empty entry would pass the key on, to select the whole scene. */
static gboolean on_select_all(GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return TRUE;
}

static void on_done(GtkWidget *widget)
{
  gtk_widget_activate_action(widget, "win.focus-canvas", NULL);
}

static void tr_field_entry_finalize(GObject *object)
{
  g_free(TR_FIELD_ENTRY(object)->shown);
  G_OBJECT_CLASS(tr_field_entry_parent_class)->finalize(object);
}

static void tr_field_entry_class_init(TrFieldEntryClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_field_entry_finalize;
  g_signal_new("done", TR_TYPE_FIELD_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_add_binding(GTK_WIDGET_CLASS(class), GDK_KEY_a, GDK_CONTROL_MASK, on_select_all,
                               NULL);
}

static void tr_field_entry_init(TrFieldEntry *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), self);
  gtk_widget_add_controller(GTK_WIDGET(self), focus);
  g_signal_connect(self, "activate", G_CALLBACK(on_activate), NULL);
  g_signal_connect(self, "done", G_CALLBACK(on_done), NULL);
  gtk_editable_set_width_chars(GTK_EDITABLE(self), 7);
  gtk_editable_set_max_width_chars(GTK_EDITABLE(self), 7);
}

GtkWidget *tr_field_entry_new(TrPanel *panel, TrId id, guint field)
{
  TrFieldEntry *self = g_object_new(TR_TYPE_FIELD_ENTRY, NULL);
  self->panel = panel;
  self->id = id;
  self->field = field;
  show_value(self);
  const TrRecord *record = tr_document_get(tr_panel_editor(panel)->document, id);
  if (field == TR_NAME_FIELD)
    tr_widget_describe(GTK_WIDGET(self), _("Name"),
                       _("What the file, formulas and the command line call it"));
  else
    tr_widget_describe(GTK_WIDGET(self),
                       record->values[field].key ? record->values[field].key
                                                 : _(tr_record_schema(record, field)->label),
                       _(tr_record_schema(record, field)->help));
  return GTK_WIDGET(self);
}
