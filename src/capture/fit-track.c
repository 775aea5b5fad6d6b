/* Follows the markers from frame to frame. What they leave open stays as it was and slowly relaxes.
 * When markers come back, the jump that they cause is spread over the frames of their gap. */
#include "src/capture/fit-steps.h"

/* The cost of a radian in a second. It delays a marked limb by a millisecond or so, and lets an
 * unmarked one relax in about half a second. */
#define HOLD 1.0
/* In seconds. */
#define LONGEST_BLEND 1.0
#define SHORTEST_SEARCH_WAIT 0.1
#define LONGEST_SEARCH_WAIT 2.0

typedef struct {
  const TrPerson *person;
  TrPosture *postures;
  guint8 *is_blended;
  guint start;
  gint direction;
  guint n_done;                /* frames since the start */
  guint missing[TR_MOST_PINS]; /* for how many frames each pin has been unseen */
  guint n_blank;               /* and for how many they all have */
  guint next_search;
  double search_wait;
} Track;

static guint frame_of(const Track *track, guint steps)
{
  return track->direction > 0 ? track->start + steps : track->start - steps;
}

static guint frames_in(const Track *track, double seconds)
{
  return (guint)ceil(seconds * track->person->capture->rate);
}

/* Gives the last `n` frames a growing part of the jump from one posture to another. */
static void spread_jump(Track *track, const TrPosture *from, const TrPosture *to, guint n)
{
  n = MIN(n, track->n_done - 1);
  for (guint back = 1; back <= n; back++) {
    const guint frame = frame_of(track, track->n_done - back);
    track->is_blended[frame] = TRUE;
    tr_posture_shift(&track->postures[frame], from, to, 1 - back / (n + 1.0));
  }
}

/* Leaves out the markers that have just come back, and returns the longest of their gaps. */
static guint set_aside_returns(Track *track, TrSighting *sighting)
{
  guint gap = 0;
  for (guint p = 0; p < track->person->n_pins; p++) {
    const guint missing = track->missing[p];
    track->missing[p] = sighting->is_seen[p] ? 0 : missing + 1;
    if (sighting->is_seen[p] && missing > 0) {
      gap = MAX(gap, missing);
      sighting->is_seen[p] = FALSE;
      sighting->n_seen--;
    }
  }
  return gap;
}

/* A limb can be caught the wrong way round. So can a marker be wrong, and then searching is in
 * vain, so the wait between searches grows. */
static void recover(Track *track, TrAttempt *attempt, TrSighting *sighting, gboolean is_urgent)
{
  if (tr_attempt_worst(attempt, track->person) < tr_fit_tolerance(track->person)) {
    track->search_wait = SHORTEST_SEARCH_WAIT;
    return;
  }
  if (track->n_done < track->next_search && !is_urgent)
    return;
  track->next_search = track->n_done + frames_in(track, track->search_wait);
  track->search_wait = fmin(2 * track->search_wait, LONGEST_SEARCH_WAIT);
  sighting->hold = HOLD;
  tr_attempt_evaluate(attempt, track->person, sighting);
  TrAttempt found = *attempt;
  tr_attempt_search(&found, track->person, sighting);
  if (found.cost < 0.7 * attempt->cost)
    *attempt = found;
}

static void advance(Track *track)
{
  const TrPerson *person = track->person;
  const guint frame = frame_of(track, ++track->n_done);
  TrSighting all;
  tr_sighting_init(&all, person, frame);
  all.held = &track->postures[frame_of(track, track->n_done - 1)];
  all.hold = HOLD * person->capture->rate;
  TrSighting steady = all;
  const guint gap = set_aside_returns(track, &steady);
  const guint blend = MAX(MIN(gap, frames_in(track, LONGEST_BLEND)), track->n_blank);
  track->n_blank = all.n_seen > 0 ? 0 : track->n_blank + 1;

  TrAttempt attempt;
  attempt.posture = *all.held;
  if (steady.n_seen > 0)
    tr_attempt_descend(&attempt, person, &steady);
  const TrPosture continued = attempt.posture;
  if (gap > 0) {
    all.held = &continued;
    all.hold /= blend;
    tr_attempt_descend(&attempt, person, &all);
  }
  if (all.n_seen > 0)
    recover(track, &attempt, &all, gap >= frames_in(track, 2 * SHORTEST_SEARCH_WAIT));
  if (gap > 0)
    spread_jump(track, &continued, &attempt.posture, blend);
  track->postures[frame] = attempt.posture;
}

/* Puts a blended posture back on the markers that its frame does have. */
static void settle(const TrPerson *person, guint frame, TrPosture *posture)
{
  TrSighting sighting;
  tr_sighting_init(&sighting, person, frame);
  if (sighting.n_seen == 0)
    return;
  sighting.held = posture;
  sighting.hold = pow(0.05 / person->noise, 2);
  TrAttempt attempt;
  attempt.posture = *posture;
  tr_attempt_descend(&attempt, person, &sighting);
  *posture = attempt.posture;
}

gboolean tr_fit_track(const TrPerson *person, const TrSamples *samples, TrPosture *postures,
                      TrProgress *progress)
{
  const guint n = person->capture->n_frames;
  const guint start = samples->frames[0];
  g_autofree guint8 *is_blended = g_new0(guint8, n);
  double n_done = 0;
  postures[start] = samples->attempts[0].posture;
  for (gint direction = -1; direction <= 1; direction += 2) {
    Track track = {person, postures,  is_blended,
                   start,  direction, .search_wait = SHORTEST_SEARCH_WAIT};
    for (guint p = 0; p < person->n_pins; p++)
      track.missing[p] = samples->attempts[0].weights[p] == 0;
    while (track.n_done < (direction < 0 ? start : n - 1 - start)) {
      if (!tr_progress_report(progress, 0.7 * n_done++ / n))
        return FALSE;
      advance(&track);
    }
  }
  for (guint f = 0; f < n; f++) {
    if (!tr_progress_report(progress, 0.7 + 0.3 * f / n))
      return FALSE;
    if (is_blended[f])
      settle(person, f, &postures[f]);
  }
  return TRUE;
}
