#include "src/design/excursion.h"

static TrVec3 longest_chord(const TrVec3 *points, guint n)
{
  TrVec3 longest = tr_vec(0, 0, 0);
  for (guint i = 0; i < n; i++)
    for (guint k = 0; k < i; k++) {
      const TrVec3 chord = tr_sub(points[i], points[k]);
      if (tr_dot(chord, chord) > tr_dot(longest, longest))
        longest = chord;
    }
  return longest;
}

/* `apart` gets how many samples lie between the two ends. */
static double extent(const TrStudy *study, const TrVec3 *points, TrVec3 axis, double *apart)
{
  g_autofree double *along = g_new(double, study->n_samples);
  for (guint i = 0; i < study->n_samples; i++)
    along[i] = tr_dot(tr_sub(points[i], points[0]), axis);
  const TrExtreme least = tr_study_extreme(study, along, -1);
  const TrExtreme greatest = tr_study_extreme(study, along, 1);
  *apart = fabs(greatest.sample - least.sample);
  return greatest.value - least.value;
}

/* With loops, lobes or the ripple of a dwell, which end is the farthest is a matter of chance. */
static gboolean goes_there_and_back(const TrStudy *study, const TrVec3 *points, TrVec3 axis,
                                    double stroke)
{
  guint n_reversals = 0;
  double last_step = 0;
  for (guint i = 1; i < study->n_samples; i++) {
    const double step = tr_dot(tr_sub(points[i], points[i - 1]), axis);
    if (fabs(step) < 1e-9 * stroke)
      continue;
    n_reversals += step * last_step < 0;
    last_step = step;
  }
  return study->span.turns && n_reversals <= 2;
}

/* Samples count on round a cycle of `period` of them. */
static gboolean is_straight(const TrVec3 *points, guint period, guint from, guint to)
{
  const TrVec3 chord = tr_sub(points[to % period], points[from]);
  const TrVec3 along = tr_unit(chord);
  const double band = TR_STRAIGHT_BAND * tr_length(chord);
  double sides[2] = {0};
  for (guint i = from + 1; i < to && sides[0] + sides[1] <= band; i++) {
    const TrVec3 off = tr_reject(tr_sub(points[i % period], points[from]), along);
    double *side = &sides[tr_cross_z(along, off) < 0];
    *side = fmax(*side, tr_length(off));
  }
  return sides[0] + sides[1] <= band;
}

static void find_straight(TrExcursion *self, const TrStudy *study, const TrVec3 *points)
{
  const gboolean turns = study->span.turns;
  const guint period = study->n_samples - (turns ? 1 : 0);
  const double *positions = study->positions;
  const double travel = positions[study->n_samples - 1] - positions[0];
  for (guint from = 0; from < period; from++)
    for (guint to = from + 1; to < period + (turns ? from : 0); to++) {
      const double length = tr_distance(points[from], points[to % period]);
      if (length <= self->straight_length * (1 + 1e-9) || !is_straight(points, period, from, to))
        continue;
      self->straight_length = length;
      self->straight_share = (positions[to % period] - positions[from]) / travel + (to >= period);
    }
}

TrExcursion tr_excursion_measure(const TrStudy *study, const TrVec3 *points)
{
  TrExcursion self = {0};
  const TrVec3 chord = longest_chord(points, study->n_samples);
  if (tr_length(chord) == 0)
    return self;
  const TrVec3 along = tr_unit(chord);
  const TrVec3 across = along.z == 0 ? tr_left(along) : tr_unit(tr_square_to(along));
  double apart = 0;
  self.width = hypot(extent(study, points, across, &apart),
                     extent(study, points, tr_cross(along, across), &apart));
  self.stroke = extent(study, points, along, &apart);
  self.width = self.width < 1e-9 * self.stroke ? 0 : self.width;
  const double back = study->n_samples - 1 - apart;
  if (goes_there_and_back(study, points, along, self.stroke))
    self.time_ratio = fmax(apart, back) / fmin(apart, back);
  find_straight(&self, study, points);
  return self;
}
