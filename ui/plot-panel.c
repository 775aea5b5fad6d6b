/* Plots against the driver, and what they come to. Pressing or dragging on a plot runs the driver
 * there. */
#include "src/design/wording.h"
#include "src/editor/plotting.h"
#include "src/editor/transport.h"
#include "src/model/names.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrPlotPanel {
  TrPanel parent;
  GtkWidget *area, *plots, *summary, *readings, *export;
  GtkLabel *hint;
  GtkBox *choices;
  GtkFlowBox *findings;
};

G_DEFINE_FINAL_TYPE(TrPlotPanel, tr_plot_panel, TR_TYPE_PANEL)

#define CHOICE "plot-choice"

static TrChart chart_of(TrPlotPanel *self)
{
  return tr_editor_chart(tr_panel_editor(self), gtk_widget_get_width(self->area),
                         gtk_widget_get_height(self->area), tr_current_palette());
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  if (!tr_editor_has_curves(tr_panel_editor(self)))
    return;
  const TrChart chart = chart_of(self);
  tr_chart_paint(&chart, cr);
}

static void on_drag(TrPlotPanel *self, double x, double y, GtkGestureDrag *gesture)
{
  TrEditor *editor = tr_panel_editor(self);
  TrVec3 start = {0};
  if (!tr_editor_has_curves(editor) || !tr_editor_scrubber(editor).driver ||
      !gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y) ||
      !gtk_gesture_drag_get_offset(gesture, &x, &y))
    return;
  const TrChart chart = chart_of(self);
  tr_editor_scrub(editor, tr_chart_fraction_at(&chart, start, start.x + x));
}

static GtkWidget *add_label(GtkBox *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                  "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 24, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(box, label);
  return label;
}

static void on_toggled(TrPlotPanel *self, GtkCheckButton *check)
{
  const TrPlotChoice *choice = g_object_get_data(G_OBJECT(check), CHOICE);
  TrEditor *editor = tr_panel_acting_editor(self);
  if (editor && tr_document_get(editor->document, choice->record))
    tr_editor_toggle_plot(editor, choice->record, choice->reading);
}

static void on_choosing(TrPlotPanel *self)
{
  const TrEditor *editor = tr_panel_editor(self);
  g_autoptr(GArray) choices = tr_editor_plot_choices(editor);
  tr_box_clear(self->choices);
  if (editor->selection->len == 0 || choices->len == 0)
    add_label(self->choices, _("Select a point, a link or a driver to plot more."), "dim-label");
  for (guint i = 0; i < choices->len; i++) {
    const TrPlotChoice *choice = &g_array_index(choices, TrPlotChoice, i);
    g_autofree char *title =
        tr_record_title(editor->document, tr_document_get(editor->document, choice->record));
    if (i == 0 || choice->record != choice[-1].record)
      gtk_widget_set_margin_top(add_label(self->choices, title, "heading"), 4);
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(tr_readings[choice->reading].label),
                     "active", choice->is_plotted, NULL);
    g_object_set_data_full(G_OBJECT(check), CHOICE, g_memdup2(choice, sizeof *choice), g_free);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), self);
    gtk_box_append(self->choices, check);
  }
}

static const char *hint_for(const TrStudy *study)
{
  if (!study)
    return _("Running through the motion…");
  return study->n_samples == 1 ? _("The driver cannot move.")
                               : _("Select a point or a link, and choose from Readings.");
}

static void show_findings(TrPlotPanel *self, const TrReport *report)
{
  for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(GTK_WIDGET(self->findings)));)
    gtk_flow_box_remove(self->findings, child);
  g_autoptr(GArray) findings = report ? tr_report_findings(report) : NULL;
  for (guint i = 0; findings && i < findings->len; i++) {
    const TrFinding *finding = &g_array_index(findings, TrFinding, i);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    add_label(box, finding->heading, "dim-label");
    add_label(box, finding->text, finding->is_warning ? "warning" : "numeric");
    gtk_flow_box_append(self->findings, GTK_WIDGET(box));
  }
}

/* A structure has nothing to plot against, so its findings take the room. */
static void show_results(TrPlotPanel *self, const TrEditor *editor)
{
  const TrStudy *study = editor->plotting->study;
  const gboolean has_driver = !study || study->driver != TR_NONE;
  gtk_widget_set_visible(self->plots, has_driver);
  gtk_widget_set_visible(self->readings, has_driver);
  gtk_widget_set_visible(self->export, has_driver);
  gtk_widget_set_hexpand(self->summary, !has_driver);
  gtk_label_set_text(self->hint, hint_for(study));
  gtk_widget_set_visible(GTK_WIDGET(self->hint), !tr_editor_has_curves(editor));
  show_findings(self, editor->plotting->report);
}

static void update(TrPanel *panel, TrChanged changed)
{
  TrPlotPanel *self = TR_PLOT_PANEL(panel);
  TrEditor *editor = tr_panel_editor(self);
  tr_panel_show(panel, editor->shows_plots && !editor->watch);
  if (!editor->shows_plots)
    return;
  gtk_widget_queue_draw(self->area);
  if (changed & TR_CHANGED_SELECTION)
    tr_editor_plot_selected_driver(editor);
  /* An edit announces everything, before its own results have come. */
  if (changed & TR_CHANGED_PLOTS && !(changed & TR_CHANGED_DOCUMENT && editor->plotting->report))
    show_results(self, editor);
}

static void tr_plot_panel_class_init(TrPlotPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_PLOTS | TR_CHANGED_POSE | TR_CHANGED_SELECTION |
                                   TR_CHANGED_WATCH | TR_CHANGED_TIMING;
  TR_PANEL_CLASS(class)->update = update;
  gtk_widget_class_set_template_from_resource(widget_class, TR_RESOURCE("plot-panel.ui"));
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, area);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, plots);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, summary);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, readings);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, export);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, hint);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, choices);
  gtk_widget_class_bind_template_child(widget_class, TrPlotPanel, findings);
  gtk_widget_class_bind_template_callback(widget_class, on_choosing);
  gtk_widget_class_bind_template_callback(widget_class, on_drag);
}

static void tr_plot_panel_init(TrPlotPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
}
