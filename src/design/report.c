#include "src/design/report.h"

#include "solvers/plan.h"
#include "src/design/grashof.h"

static const TrRecord *point_at(const TrAssembly *assembly, guint anchor)
{
  const GArray *point_of = assembly->compiled->point_of;
  return anchor < point_of->len
             ? tr_document_get(assembly->document, g_array_index(point_of, TrId, anchor))
             : NULL;
}

/* The grounded point of a link that the anchor is on, or TR_NONE. */
static guint pivot_of(const TrAssembly *assembly, guint anchor)
{
  const TrSystem *system = assembly->state->system;
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  for (guint i = 0; i < on.n; i++) {
    const TrRecord *link =
        tr_document_get(assembly->document, system->constraints[on.items[i]].owner);
    for (guint k = 0; k < link->n_operands && tr_kind_fills(link->kind, TR_SLOT_BODY) &&
                      !tr_record_has_range(link);
         k++)
      if (system->anchor_pin[tr_assembly_anchor(assembly, link->operands[k])] != TR_NONE)
        return tr_assembly_anchor(assembly, link->operands[k]);
  }
  return TR_NONE;
}

/* A dyad is the end of a four-bar if it hangs from the ground and from a link on another pivot. */
static void add_four_bar(GArray *four_bars, const TrAssembly *assembly, const TrGauge *dyad)
{
  const guint *pins = assembly->state->system->anchor_pin;
  const guint first = pins[dyad->anchors[1]] != TR_NONE ? 2 : 1;
  const guint input = dyad->anchors[first];
  const guint ground = dyad->anchors[3 - first];
  const guint pivot =
      pins[input] == TR_NONE && pins[ground] != TR_NONE ? pivot_of(assembly, input) : TR_NONE;
  if (dyad->n_anchors != 3 || pivot == TR_NONE || pivot == ground)
    return;
  const guint loop[] = {ground, pivot, input, dyad->anchors[0], ground};
  double lengths[TR_N_LINKS];
  for (guint i = 0; i < TR_N_LINKS; i++)
    lengths[i] = tr_distance(assembly->state->at[loop[i]], assembly->state->at[loop[i + 1]]);
  g_array_append_val(four_bars, ((TrFourBar){dyad, tr_grashof_class(lengths)}));
}

static void add_joints(TrReport *self, GPtrArray *gauges, const TrAssembly *assembly, guint island)
{
  const TrSystem *system = assembly->state->system;
  const TrStep *steps = system->steps + system->islands[island].first_step;
  for (const TrStep *step = steps; step < steps + system->islands[island].n_steps; step++) {
    const TrRecord *joint = step->type == TR_STEP_DYAD || step->type == TR_STEP_SLIDE
                                ? point_at(assembly, step->target)
                                : NULL;
    if (joint && tr_gauges_add(gauges, assembly, joint, TR_READING_TRANSMISSION, NULL))
      add_four_bar(self->four_bars, assembly, gauges->pdata[gauges->len - 1]);
  }
}

void tr_gauges_add_forces(GPtrArray *gauges, const TrAssembly *assembly, const TrRecord *record)
{
  if (tr_gauges_add(gauges, assembly, record, TR_READING_EFFORT, NULL) ||
      tr_gauges_add(gauges, assembly, record, TR_READING_TENSION, NULL))
    return;
  for (TrReadingType reading = TR_READING_REACTION; reading <= TR_READING_RZ; reading++)
    tr_gauges_add(gauges, assembly, record, reading, NULL);
}

TrReport *tr_report_new(const TrAssembly *assembly, TrId driver)
{
  const TrCompiled *compiled = assembly->compiled;
  TrReport *self = g_new(TrReport, 1);
  *self = (TrReport){
      tr_study_new(assembly, driver, tr_gauges_new()), g_array_new(FALSE, FALSE, sizeof(TrFourBar)),
      g_array_new(FALSE, FALSE, sizeof(TrBand)), g_array_new(FALSE, FALSE, sizeof(TrBand)),
      g_array_new(FALSE, FALSE, sizeof(TrTracing))};
  GPtrArray *gauges = self->study->gauges;
  if (self->study->gang->len > 0)
    add_joints(self, gauges, assembly, g_array_index(self->study->gang, TrGang, 0).island);
  for (guint i = 0; i < compiled->pens->len; i++)
    for (TrReadingType axis = TR_READING_X; axis <= TR_READING_Z; axis++)
      tr_gauges_add(gauges, assembly, point_at(assembly, g_array_index(compiled->pens, guint, i)),
                    axis, NULL);
  TR_FOREACH_RECORD (record, assembly->document)
    if (!tr_loading_is_empty(&compiled->loading))
      tr_gauges_add_forces(gauges, assembly, record);
  return self;
}

/* Its y, and any z, are the gauges that follow. */
static void add_tracing(TrReport *self, guint first)
{
  const TrStudy *study = self->study;
  const gboolean has_z =
      first + 2 < study->gauges->len &&
      ((const TrGauge *)study->gauges->pdata[first + 2])->reading == TR_READING_Z;
  g_autofree TrVec3 *points = g_new(TrVec3, study->n_samples);
  for (guint i = 0; i < study->n_samples; i++)
    points[i] = tr_vec(tr_study_row(study, first)[i], tr_study_row(study, first + 1)[i],
                       has_z ? tr_study_row(study, first + 2)[i] : 0);
  const TrTracing tracing = {study->gauges->pdata[first], tr_excursion_measure(study, points)};
  if (tracing.excursion.stroke > 0)
    g_array_append_val(self->tracings, tracing);
}

static gint compare_departures(gconstpointer a, gconstpointer b, gpointer centre)
{
  const double middle = *(const double *)centre;
  double departures[2];
  for (guint i = 0; i < 2; i++) {
    const TrBand *band = i == 0 ? a : b;
    departures[i] = fmax(fmax(fabs(band->least - middle), fabs(band->greatest - middle)), 0);
  }
  return (departures[0] < departures[1] * (1 - 1e-9)) -
         (departures[1] < departures[0] * (1 - 1e-9));
}

/* Samples crowd toward a limit, so the steps of a bounded force shrink there, or at worst stay
 * even. If they grow, the last sample tells only how near to the toggle the driver stopped. */
static void open_at_toggle(TrBand *band, const double *end, gssize inward)
{
  const double step = end[inward] - end[2 * inward];
  const double step_before = end[2 * inward] - end[3 * inward];
  if (!(step / step_before > 2 && fabs(step) > 1e-6 * fmax(fabs(end[inward]), 1)))
    return;
  if (step > 0)
    band->greatest = INFINITY;
  else
    band->least = -INFINITY;
}

static void add_force(TrReport *self, TrBand band, const double *samples)
{
  const TrStudy *study = self->study;
  if (study->span.has_limit && study->n_samples > 1) {
    open_at_toggle(&band, samples, 1);
    open_at_toggle(&band, samples + study->n_samples - 1, -1);
  }
  g_array_append_val(self->forces, band);
}

void tr_report_run(TrReport *self, const gint *cancelled)
{
  const TrStudy *study = self->study;
  tr_study_run(self->study, cancelled);
  for (guint i = 0; i < study->gauges->len && !(cancelled && g_atomic_int_get(cancelled)); i++) {
    const TrGauge *gauge = study->gauges->pdata[i];
    const TrBand band = {gauge, tr_study_extreme(study, tr_study_row(study, i), -1).value,
                         tr_study_extreme(study, tr_study_row(study, i), 1).value};
    if (gauge->reading == TR_READING_X)
      add_tracing(self, i);
    else if (gauge->depth == TR_DEPTH_FORCES)
      add_force(self, band, tr_study_row(study, i));
    else if (gauge->reading == TR_READING_TRANSMISSION && band.greatest - band.least > 1e-6)
      g_array_append_val(self->transmissions,
                         ((TrBand){gauge, fmax(band.least, 0), fmin(band.greatest, 180)}));
  }
  g_array_sort_with_data(self->transmissions, compare_departures, &(double){90});
  g_array_sort_with_data(self->forces, compare_departures, &(double){0});
}

void tr_report_free(TrReport *self)
{
  tr_study_free(self->study);
  g_array_unref(self->four_bars);
  g_array_unref(self->transmissions);
  g_array_unref(self->forces);
  g_array_unref(self->tracings);
  g_free(self);
}
