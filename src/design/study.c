#include "src/design/study.h"

#include "src/kinds/kinds.h"
#include "src/model/names.h"

enum { SAMPLES_PER_TURN = 360, MOST_SAMPLES = 1440 };

GArray *tr_gang_of(const TrAssembly *assembly, TrId driver)
{
  GArray *gangs = tr_gangs_new(assembly->compiled, assembly->state);
  const TrDriver *wanted = tr_assembly_driver(assembly, driver);
  for (guint i = gangs->len; i-- > 0;) {
    const guint island = g_array_index(gangs, TrGang, i).island;
    if (wanted ? island != assembly->state->system->constraint_island[wanted->constraint] : i > 0)
      g_array_remove_index(gangs, i);
  }
  return gangs;
}

const TrDriver *tr_lead_of(const GArray *gang)
{
  return gang->len > 0 ? tr_gang_lead(&g_array_index(gang, TrGang, 0)) : NULL;
}

TrStudy *tr_study_new(const TrAssembly *assembly, TrId driver, GPtrArray *gauges)
{
  TrStudy *self = g_new(TrStudy, 1);
  *self = (TrStudy){.gauges = gauges,
                    .driver = TR_NONE,
                    .driver_factor = 1,
                    .state = tr_state_copy(assembly->state),
                    .gang = tr_gang_of(assembly, driver)};
  const TrGang *gang = self->gang->len > 0 ? &g_array_index(self->gang, TrGang, 0) : NULL;
  self->instant = tr_instant_new(&assembly->compiled->loading, assembly->state,
                                 gang ? gang->drivers : NULL, gang && !gang->idle);
  if (!gang)
    return self;
  const TrRecord *lead = tr_document_get(assembly->document, tr_gang_lead(gang)->record);
  const TrUnit unit = lead->kind->fields[0].unit;
  self->driver = lead->id;
  self->driver_name = tr_record_reference(lead);
  self->driver_unit = g_strdup(unit == TR_UNIT_ANGLE ? "deg" : tr_scene_unit(assembly->document));
  self->driver_factor = tr_unit_factor(unit);
  return self;
}

void tr_study_free(TrStudy *self)
{
  g_ptr_array_unref(self->gauges);
  g_free(self->driver_name);
  g_free(self->driver_unit);
  tr_state_free(self->state);
  tr_instant_free(self->instant);
  g_array_unref(self->gang);
  g_free(self->positions);
  g_free(self->readings);
  g_free(self);
}

static void read_sample(TrStudy *self, guint sample, TrDepth depth)
{
  tr_instant_take(self->instant, self->state, depth);
  if (depth == TR_DEPTH_FORCES &&
      (self->n_samples == 1 || (sample > 0 && sample + 1 < self->n_samples)))
    self->balances &= self->instant->balances;
  for (guint i = 0; i < self->gauges->len; i++) {
    const TrGauge *gauge = self->gauges->pdata[i];
    double *reading = self->readings + (gsize)i * self->n_samples + sample;
    *reading = tr_gauge_read(gauge, self->instant);
    if (gauge->reading == TR_READING_ANGLE && sample > 0)
      *reading += 360 * rint((reading[-1] - *reading) / 360);
  }
}

static void plan_samples(TrStudy *self)
{
  g_autoptr(TrTravel) travel = tr_survey(self->state, self->gang, (TrIndices){0});
  self->span =
      travel && travel->spans->len > 0 ? g_array_index(travel->spans, TrSpan, 0) : (TrSpan){0};
  const double turns = self->span.turns ? round(self->span.greatest / (2 * G_PI)) : 1;
  self->n_samples = self->span.greatest > self->span.least
                        ? (guint)CLAMP(turns * SAMPLES_PER_TURN, SAMPLES_PER_TURN, MOST_SAMPLES) + 1
                        : 1;
  self->positions = g_new0(double, self->n_samples);
  self->readings = g_new0(double, (gsize)self->n_samples * self->gauges->len + 1);
}

void tr_study_run(TrStudy *self, const gint *cancelled)
{
  const TrDepth depth = tr_gauges_depth(self->gauges);
  self->state->cancelled = cancelled;
  self->balances = TRUE;
  plan_samples(self);
  TrGang *gang = self->n_samples > 1 ? &g_array_index(self->gang, TrGang, 0) : NULL;
  const double length = self->span.greatest - self->span.least;
  const double cycles =
      gang && self->span.turns ? length * floor(tr_gang_position(gang, self->state) / length) : 0;
  for (guint i = 0; i < self->n_samples && !tr_state_interrupted(self->state); i++) {
    if (gang) {
      /* Things change fastest near a toggle, so samples crowd toward the limits. */
      const double even = (double)i / (self->n_samples - 1);
      const double position =
          self->span.least + length * (self->span.turns ? even : (1 - cos(G_PI * even)) / 2);
      tr_gang_move_to(gang, self->state, cycles + position);
      self->positions[i] = position / self->driver_factor;
    }
    read_sample(self, i, depth);
  }
  self->state->cancelled = NULL;
}

TrExtreme tr_study_extreme(const TrStudy *self, const double *samples, double sense)
{
  const guint last = self->n_samples - 1;
  guint best = 0;
  for (guint i = 1; i <= last; i++)
    if (isnan(samples[best]) || sense * samples[i] > sense * samples[best])
      best = i;
  const TrExtreme sampled = {samples[best], best};
  if ((best == 0 || best == last) && !self->span.turns)
    return sampled;
  const double before = samples[best == 0 ? last - 1 : best - 1];
  const double after = samples[best == last ? 1 : best + 1];
  const double bend = before - 2 * samples[best] + after;
  if (!(sense * bend < 0))
    return sampled;
  const double shift = (before - after) / (2 * bend);
  return (TrExtreme){samples[best] - (before - after) * shift / 4, best + shift};
}
