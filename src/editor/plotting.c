#include "src/editor/plotting.h"

#include "src/design/plots.h"
#include "src/editor/commands.h"
#include "src/editor/drawers.h"
#include "src/editor/job.h"
#include "src/editor/selection.h"
#include "src/formats/paths.h"
#include "src/formats/readings.h"
#include "src/kinds/kinds.h"
#include <glib/gi18n-lib.h>

enum { MOST_RECORDS_OFFERED = 4 };

typedef struct {
  TrStudy *study;
  TrReport *report;
} Work;

static void clear_work(Work *work)
{
  g_clear_pointer(&work->study, tr_study_free);
  g_clear_pointer(&work->report, tr_report_free);
}

TrPlotting *tr_plotting_new(void)
{
  return g_new0(TrPlotting, 1);
}

void tr_plotting_free(TrPlotting *plotting)
{
  tr_job_cancel(&plotting->job);
  clear_work(&(Work){plotting->study, plotting->report});
  g_clear_pointer(&plotting->arrows, tr_arrows_free);
  g_free(plotting);
}

static void free_work(gpointer work)
{
  clear_work(work);
  g_free(work);
}

static void run(gpointer data, TrProgress *progress)
{
  const Work *work = data;
  tr_study_run(work->study, &progress->cancelled);
  tr_report_run(work->report, &progress->cancelled);
}

static void start(TrEditor *self);

static void finish(TrEditor *self, gpointer data)
{
  Work *work = data;
  TrPlotting *plotting = self->plotting;
  const Work old = {plotting->study, plotting->report};
  plotting->study = work->study;
  plotting->report = work->report;
  *work = old;
  if (plotting->is_stale)
    start(self);
  tr_editor_notify(self, TR_CHANGED_PLOTS);
}

static TrId lead_of_selection(const TrEditor *self)
{
  const TrRecord *selected = tr_editor_sole_selected(self);
  g_autoptr(GArray) gang = tr_gang_of(self->base, selected ? selected->id : TR_NONE);
  return gang->len > 0 ? tr_lead_of(gang)->record : TR_NONE;
}

/* A job under way is left to finish, or in a long drag none ever would. */
static void start(TrEditor *self)
{
  static const TrJobSteps steps = {run, finish, free_work};
  TrPlotting *plotting = self->plotting;
  plotting->is_stale = plotting->job != NULL;
  if (plotting->job || !self->shows_plots)
    return;
  plotting->lead = lead_of_selection(self);
  Work *work = g_new(Work, 1);
  work->study =
      tr_study_new(self->base, plotting->lead, tr_plotted_gauges(self->base, plotting->lead));
  work->report = tr_report_new(self->base, plotting->lead);
  tr_job_start(self, &plotting->job, NULL, &steps, work);
}

static void renew_arrows(TrEditor *self)
{
  g_clear_pointer(&self->plotting->arrows, tr_arrows_free);
  if (self->shows_velocities ||
      (self->shows_forces && !tr_loading_is_empty(&self->base->compiled->loading)))
    self->plotting->arrows = tr_arrows_new(self->base);
}

void tr_editor_replot(TrEditor *self)
{
  renew_arrows(self);
  start(self);
}

void tr_editor_plot_selected_driver(TrEditor *self)
{
  if (self->shows_plots && lead_of_selection(self) != self->plotting->lead)
    start(self);
}

void tr_editor_open_plots(TrEditor *self, gboolean is_open)
{
  if (is_open)
    tr_editor_close_other_drawers(self, TR_DRAWER_PLOTS);
  self->shows_plots = is_open;
  start(self);
  tr_editor_notify(self, TR_CHANGED_PLOTS);
}

void tr_editor_show_velocities(TrEditor *self, gboolean are_shown)
{
  self->shows_velocities = are_shown;
  renew_arrows(self);
  tr_editor_notify(self, TR_CHANGED_PLOTS | TR_CHANGED_VIEW);
}

void tr_editor_show_forces(TrEditor *self, gboolean are_shown)
{
  self->shows_forces = are_shown;
  if (are_shown && tr_loading_is_empty(&self->base->compiled->loading))
    tr_editor_say(self, _("There are no forces yet. Select a point, and give it a load or a mass"));
  renew_arrows(self);
  tr_editor_notify(self, TR_CHANGED_PLOTS | TR_CHANGED_VIEW);
}

gboolean tr_editor_has_curves(const TrEditor *self)
{
  const TrStudy *study = self->plotting->study;
  return study && study->gauges->len > 0 && study->n_samples > 1;
}

static guint find_choice(const GArray *choices, TrId record, TrReadingType reading)
{
  for (guint i = 0; i < choices->len; i++)
    if (g_array_index(choices, TrPlotChoice, i).record == record &&
        g_array_index(choices, TrPlotChoice, i).reading == reading)
      return i;
  return TR_NONE;
}

/* A load, a mass or a trace has no readings of its own, and stands for its point. */
static const TrRecord *subject_of(const TrDocument *document, TrId selected)
{
  const TrRecord *record = tr_document_get(document, selected);
  const TrKind *kind = record->kind;
  return kind == &tr_kind_load || kind == &tr_kind_mass || kind == &tr_kind_trace
             ? tr_document_get(document, record->operands[0])
             : record;
}

GArray *tr_editor_plot_choices(const TrEditor *self)
{
  const TrId lead = lead_of_selection(self);
  GArray *choices = g_array_new(FALSE, FALSE, sizeof(TrPlotChoice));
  for (guint i = 0; i < MIN(self->selection->len, MOST_RECORDS_OFFERED); i++) {
    const TrRecord *record = subject_of(self->document, g_array_index(self->selection, TrId, i));
    for (TrReadingType reading = 0; reading < TR_N_READINGS; reading++) {
      g_autoptr(TrGauge) gauge =
          tr_gauge_new(self->base, record, reading, tr_assembly_driver(self->base, lead));
      if (gauge && find_choice(choices, record->id, reading) == TR_NONE)
        g_array_append_val(choices, ((TrPlotChoice){record->id, reading, FALSE}));
    }
  }
  g_autoptr(GPtrArray) plotted = tr_plotted_gauges(self->base, lead);
  for (guint i = 0; i < plotted->len; i++) {
    const TrGauge *gauge = plotted->pdata[i];
    const guint index = find_choice(choices, gauge->record, gauge->reading);
    if (index == TR_NONE)
      g_array_append_val(choices, ((TrPlotChoice){gauge->record, gauge->reading, TRUE}));
    else
      g_array_index(choices, TrPlotChoice, index).is_plotted = TRUE;
  }
  return choices;
}

static void add_plot(TrEditor *self, TrId record, TrReadingType reading)
{
  TrRecord *plot = tr_record_new(&tr_kind_plot, &record, 1);
  tr_record_set_number(plot, 0, reading);
  tr_editor_add_record(self, plot, NULL);
}

void tr_editor_toggle_plot(TrEditor *self, TrId record, TrReadingType reading)
{
  tr_editor_begin(self);
  /* What was only suggested stays, now that the scene has plots of its own. */
  if (!tr_document_first_of(self->document, &tr_kind_plot)) {
    g_autoptr(GPtrArray) suggested = tr_plotted_gauges(self->base, lead_of_selection(self));
    for (guint i = 0; i < suggested->len; i++)
      add_plot(self, ((const TrGauge *)suggested->pdata[i])->record,
               ((const TrGauge *)suggested->pdata[i])->reading);
  }
  g_autoptr(GArray) twins = tr_indices_new();
  TR_FOREACH_RECORD (plot, self->document)
    if (plot->kind == &tr_kind_plot && plot->operands[0] == record &&
        (TrReadingType)tr_record_number(plot, 0) == reading)
      tr_indices_add(twins, plot->id);
  if (twins->len > 0)
    tr_document_remove(self->document, tr_indices_of(twins));
  else
    add_plot(self, record, reading);
  tr_editor_conclude(self, NULL);
}

TrChart tr_editor_chart(const TrEditor *self, double width, double height, const TrPalette *palette)
{
  const TrStudy *study = self->plotting->study;
  const TrDriver *driver = tr_assembly_driver(self->assembly, study->driver);
  TrChart chart = {study, width, height, palette, self->lettering, NAN};
  if (!driver)
    return chart;
  const double fraction = tr_span_fraction(
      &study->span, self->assembly->state->values[tr_driver_value(driver, self->assembly->state)]);
  chart.playhead = (study->span.least + fraction * (study->span.greatest - study->span.least)) /
                   study->driver_factor;
  return chart;
}

gboolean tr_editor_export_plots(const TrEditor *self, const char *path, GError **error)
{
  return (tr_path_ends_in(path, ".svg") ? tr_chart_save_svg
                                        : tr_study_save_csv)(self->plotting->study, path, error);
}

/* Keys move a frame at speeds that the drivers know nothing of. */
void tr_editor_paint_arrows(const TrEditor *self, const TrPicture *picture, cairo_t *cr)
{
  TrArrows *arrows = self->plotting->arrows;
  if (arrows && !self->watch && !self->is_solving &&
      picture->state->system == arrows->instant->state->system)
    tr_arrows_paint(arrows, picture, cr, self->shows_velocities, self->shows_forces);
}
