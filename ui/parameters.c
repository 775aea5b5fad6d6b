/* A slider and an entry for each parameter and each morph. */
#include "src/editor/commands.h"
#include "src/editor/timing.h"
#include "ui/field-entry.h"
#include "ui/panels.h"

enum { MOST_ROWS = 100, NAME_COLUMN = 0, SLIDER_COLUMN, ENTRY_COLUMN };

struct _TrParameters {
  TrPanel parent;
  GtkGrid *grid;
  GArray *ids; /* by row */
};

G_DEFINE_FINAL_TYPE(TrParameters, tr_parameters, TR_TYPE_PANEL)

static gboolean on_slide(TrParameters *self, GtkScrollType scroll, double value, GtkRange *slider)
{
  GtkAdjustment *range = gtk_range_get_adjustment(slider);
  const double step = gtk_adjustment_get_step_increment(range);
  int row = 0;
  gtk_grid_query_child(self->grid, GTK_WIDGET(slider), NULL, &row, NULL, NULL);
  value = CLAMP(value, gtk_adjustment_get_lower(range), gtk_adjustment_get_upper(range));
  tr_editor_slide_field(tr_panel_editor(self), g_array_index(self->ids, TrId, row), 0,
                        step * round(value / step));
  return TRUE;
}

static void add_row(TrParameters *self, int row)
{
  GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "width-chars", 6, "max-width-chars", 8, NULL);
  GtkWidget *slider = g_object_new(GTK_TYPE_SCALE, "hexpand", TRUE, "focus-on-click", FALSE,
                                   "round-digits", -1, NULL);
  GtkWidget *entry = tr_field_entry_new(TR_PANEL(self), g_array_index(self->ids, TrId, row), 0);
  g_object_set(entry, "width-chars", 5, "max-width-chars", 5, NULL);
  g_signal_connect_swapped(slider, "change-value", G_CALLBACK(on_slide), self);
  gtk_grid_attach(self->grid, name, NAME_COLUMN, row, 1, 1);
  gtk_grid_attach(self->grid, slider, SLIDER_COLUMN, row, 1, 1);
  gtk_grid_attach(self->grid, entry, ENTRY_COLUMN, row, 1, 1);
}

static gboolean is_fraction(const TrRecord *record)
{
  return record->kind->n_fields > 0 && record->kind->fields[0].flags & TR_FIELD_FRACTION;
}

/* From a tenth of the value to nearly twice it, until the value is typed outside that. */
static void show_on_slider(GtkRange *slider, double value)
{
  GtkAdjustment *range = gtk_range_get_adjustment(slider);
  const double lower = gtk_adjustment_get_lower(range);
  const double upper = gtk_adjustment_get_upper(range);
  if (lower < upper && value >= lower && value <= upper) {
    gtk_adjustment_set_value(range, value);
    return;
  }
  const double reach = value != 0 ? fabs(value) : 10;
  const double step = pow(10, floor(log10(reach)) - 2);
  gtk_adjustment_configure(range, value, value - 0.9 * reach, value + 0.9 * reach, step, 10 * step,
                           0);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrParameters *self = TR_PARAMETERS(panel);
  const TrDocument *document = tr_panel_editor(self)->document;
  g_autoptr(GArray) ids = tr_indices_new();
  TR_FOREACH_RECORD (record, document)
    if ((record->kind->provides == TR_SLOT_NUMBER || is_fraction(record)) && record->name &&
        !tr_record_is_member(record) && ids->len < MOST_ROWS)
      tr_indices_add(ids, record->id);

  if (changed == TR_CHANGED_ALL || ids->len != self->ids->len ||
      (ids->len > 0 && memcmp(ids->data, self->ids->data, ids->len * sizeof(TrId)) != 0)) {
    while (gtk_widget_get_first_child(GTK_WIDGET(self->grid)))
      gtk_grid_remove_row(self->grid, 0);
    g_array_unref(self->ids);
    self->ids = g_array_ref(ids);
    for (guint row = 0; row < ids->len; row++)
      add_row(self, (int)row);
  }
  for (int row = 0; row < (int)ids->len; row++) {
    const TrRecord *record =
        tr_editor_shown_record(tr_panel_editor(self), g_array_index(ids, TrId, row));
    GtkWidget *slider = gtk_grid_get_child_at(self->grid, SLIDER_COLUMN, row);
    gtk_label_set_text(GTK_LABEL(gtk_grid_get_child_at(self->grid, NAME_COLUMN, row)),
                       record->name);
    if (is_fraction(record))
      gtk_adjustment_configure(gtk_range_get_adjustment(GTK_RANGE(slider)),
                               tr_record_number(record, 0), 0, 1, 0.01, 0.1, 0);
    else
      show_on_slider(GTK_RANGE(slider), tr_record_number(record, 0));
    gtk_widget_set_sensitive(slider, !tr_record_has_formula(record, 0));
    tr_widget_describe(slider, record->name, NULL);
    tr_field_entry_update(TR_FIELD_ENTRY(gtk_grid_get_child_at(self->grid, ENTRY_COLUMN, row)));
  }
}

static void tr_parameters_finalize(GObject *object)
{
  g_array_unref(TR_PARAMETERS(object)->ids);
  G_OBJECT_CLASS(tr_parameters_parent_class)->finalize(object);
}

static void tr_parameters_class_init(TrParametersClass *class)
{
  G_OBJECT_CLASS(class)->finalize = tr_parameters_finalize;
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_DOCUMENT | TR_CHANGED_TIMING;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                              TR_RESOURCE("parameters.ui"));
  gtk_widget_class_bind_template_child(GTK_WIDGET_CLASS(class), TrParameters, grid);
}

static void tr_parameters_init(TrParameters *self)
{
  self->ids = tr_indices_new();
  gtk_widget_init_template(GTK_WIDGET(self));
}
