#include "ui/parts-sizes.h"

#include "src/editor/cutting.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

#include <glib/gi18n.h>

enum { N_COLUMNS = 3, SHOWN_DIGITS = 5 };

struct _TrPartsSizes {
  GtkGrid parent;
  TrEditor *editor;
  GtkWidget *entries[TR_SHEET_N_FIELDS];
  GtkWidget *complaint;
};

G_DEFINE_FINAL_TYPE(TrPartsSizes, tr_parts_sizes, GTK_TYPE_GRID)

static gboolean apply_field(TrPartsSizes *self, TrSheetField field)
{
  GtkWidget *entry = self->entries[field];
  const char *typed = gtk_editable_get_text(GTK_EDITABLE(entry));
  g_autofree char *present = tr_editor_sheet_text(self->editor, field);
  g_autoptr(GError) error = NULL;
  if (g_str_equal(typed, present) || tr_editor_set_sheet(self->editor, field, typed, &error)) {
    g_autofree char *taken = tr_editor_sheet_text(self->editor, field);
    if (!g_str_equal(typed, taken))
      gtk_editable_set_text(GTK_EDITABLE(entry), taken);
    gtk_widget_remove_css_class(entry, "error");
    return TRUE;
  }
  gtk_widget_add_css_class(entry, "error");
  gtk_label_set_text(GTK_LABEL(self->complaint), error->message);
  return FALSE;
}

gboolean tr_parts_sizes_apply(TrPartsSizes *self)
{
  gboolean is_valid = TRUE;
  for (TrSheetField field = 0; field < TR_SHEET_N_FIELDS; field++)
    is_valid &= apply_field(self, field);
  gtk_widget_set_visible(self->complaint, !is_valid);
  return is_valid;
}

/* Focus also leaves an entry as the dialog is taken apart. */
static void on_entered(TrPartsSizes *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    tr_parts_sizes_apply(self);
}

void tr_parts_sizes_suggest(TrPartsSizes *self, const TrKit *kit)
{
  for (TrSheetField field = 0; field < TR_SHEET_N_FIELDS; field++)
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->entries[field]),
                                   tr_number_rounded(kit->sizes[field], SHOWN_DIGITS).text);
}

static GtkWidget *entry_new(TrPartsSizes *self, TrSheetField field)
{
  const TrField *schema = &tr_kind_sheet.fields[field];
  g_autofree char *text = tr_editor_sheet_text(self->editor, field);
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 7, "max-width-chars",
                                  7, "hexpand", TRUE, NULL);
  tr_widget_describe(entry, _(schema->label), _(schema->help));
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_object(focus, "leave", G_CALLBACK(on_entered), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller(entry, focus);
  g_signal_connect_object(entry, "activate", G_CALLBACK(on_entered), self, G_CONNECT_SWAPPED);
  return entry;
}

static GtkWidget *label_new(const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

void tr_parts_sizes_attach(TrPartsSizes *self, TrEditor *editor)
{
  GtkGrid *grid = GTK_GRID(self);
  self->editor = g_object_ref(editor);
  for (TrSheetField field = 0; field < TR_SHEET_N_FIELDS; field++) {
    const int row = (int)field;
    self->entries[field] = entry_new(self, field);
    gtk_grid_attach(grid, label_new(_(tr_kind_sheet.fields[field].label), "dim-label"), 0, row, 1,
                    1);
    gtk_grid_attach(grid, self->entries[field], 1, row, 1, 1);
    gtk_grid_attach(grid, label_new(tr_scene_unit(editor->document), "dim-label"), 2, row, 1, 1);
  }
  self->complaint = label_new("", "error");
  g_object_set(self->complaint, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "visible", FALSE,
               NULL);
  gtk_grid_attach(grid, self->complaint, 0, TR_SHEET_N_FIELDS, N_COLUMNS, 1);
}

static void tr_parts_sizes_finalize(GObject *object)
{
  g_clear_object(&TR_PARTS_SIZES(object)->editor);
  G_OBJECT_CLASS(tr_parts_sizes_parent_class)->finalize(object);
}

static void tr_parts_sizes_class_init(TrPartsSizesClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_parts_sizes_finalize;
}

static void tr_parts_sizes_init(TrPartsSizes *self)
{
  gtk_grid_set_row_spacing(GTK_GRID(self), 4);
  gtk_grid_set_column_spacing(GTK_GRID(self), 8);
}
