/* Which segment a marker rides on, from how it moves. */
#include "src/capture/fit-steps.h"

/* From the bone: a wand's length beyond the skin. */
#define TRUNK_REACH 0.28
#define LIMB_REACH 0.2
/* What a metre from the bone counts for against a metre of wandering. It decides between segments
 * that never move apart. */
#define NEARNESS 0.1
#define SLACK 0.05

gboolean tr_fit_drop_strays(TrPerson *person, const TrSamples *samples)
{
  const guint n_before = person->n_pins;
  for (guint p = n_before; p-- > 0;) {
    guint n_seen = 0;
    guint n_far = 0;
    for (guint i = 0; i < samples->n; i++) {
      n_seen += samples->attempts[i].weights[p] > 0;
      n_far += tr_length(samples->attempts[i].misses[p]) > tr_fit_tolerance(person);
    }
    const double moved = tr_distance(person->pin_offsets[p], person->pins[p].offset);
    if (2 * n_far > n_seen || moved > 2 * TRUNK_REACH)
      tr_person_unpin(person, p);
  }
  return person->n_pins < n_before;
}

/* The marker's mean place in a joint's axes. Returns the root mean square of its distance from
 * that, which is NAN if it is never seen. */
static double measure_wander(const TrPerson *person, const TrSamples *samples, guint marker,
                             guint joint, TrVec3 *mean)
{
  double n = 0;
  double squares = 0;
  *mean = tr_vec(0, 0, 0);
  for (guint i = 0; i < samples->n; i++) {
    TrPlace seen = {.turn = TR_NO_TURN};
    if (!tr_person_sees(person, marker, samples->frames[i], &seen.at))
      continue;
    const TrVec3 local = tr_place_against(seen, samples->attempts[i].posed.places[joint]).at;
    const TrVec3 from_mean = tr_sub(local, *mean);
    *mean = tr_add_scaled(*mean, from_mean, 1 / ++n);
    squares += tr_dot(from_mean, tr_sub(local, *mean));
  }
  return n > 0 ? sqrt(fmax(squares, 0) / n) : NAN;
}

/* Its joint is TR_NONE if it rides on none. */
static TrLandmark find_carrier(const TrPerson *person, const TrSamples *samples, guint marker)
{
  TrLandmark best = {marker, TR_NONE, {0, 0, 0}, {SLACK, SLACK, SLACK}, TR_MIDDLE, FALSE};
  double least = INFINITY;
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++) {
    TrVec3 offset;
    const double wander = measure_wander(person, samples, marker, j, &offset);
    const double away = tr_distance_to_segment(offset, tr_vec(0, 0, 0), tr_person_bone(person, j));
    const double score = wander + NEARNESS * away;
    if (wander < tr_fit_tolerance(person) && away < (j <= TR_CHEST ? TRUNK_REACH : LIMB_REACH) &&
        score < least) {
      least = score;
      best.joint = j;
      best.offset = offset;
    }
  }
  return best;
}

gboolean tr_fit_attach(TrPerson *person, const TrSamples *samples, GArray *riders)
{
  const guint n_before = person->n_pins;
  g_autofree guint *pins = tr_index_map_new(person->capture->markers->len);
  for (guint p = 0; p < n_before; p++)
    pins[person->pins[p].marker] = p;
  g_array_set_size(riders, 0);
  for (guint m = 0; m < person->capture->markers->len; m++) {
    if (pins[m] != TR_NONE)
      continue;
    TrLandmark found = find_carrier(person, samples, m);
    if (found.joint == TR_NONE)
      continue;
    if (person->n_pins == TR_MOST_PINS) {
      g_array_append_val(riders, found);
      continue;
    }
    found.offset = tr_scale(found.offset, 1 / person->scales[tr_body_segment(found.joint)]);
    person->pins[person->n_pins++] = found;
  }
  tr_person_reshape(person);
  return person->n_pins > n_before;
}
