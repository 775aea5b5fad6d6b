#include "src/capture/looping.h"

/* Seconds. */
#define SHORTEST 0.5
#define LONGEST 5.0
#define SEARCHED 30.0
/* Poses are compared at about this rate, or the capture's own. */
#define FINEST_RATE 60.0

/* Of the joints' places against the root's, with their speeds as how far they go in a few frames.
 */
static double unlikeness(const TrPerformance *performance, guint one, guint other)
{
  const guint ahead = MIN(4, performance->n_frames - 1 - other);
  double sum = 0;
  for (guint k = 0; k < 2; k++) {
    const TrPlace *a = tr_performance_pose(performance, one + k * ahead);
    const TrPlace *b = tr_performance_pose(performance, other + k * ahead);
    const TrVec3 travel = tr_reject(tr_sub(b[0].at, a[0].at), tr_axis(1));
    for (guint j = 0; j < performance->sticks.n; j++) {
      const TrVec3 miss = tr_sub(tr_sub(b[j].at, a[j].at), travel);
      sum += tr_dot(miss, miss);
    }
  }
  return sum;
}

gboolean tr_find_loop(const TrActor *actor, TrTreatment *treatment)
{
  const double rate = actor->skeleton->rate;
  const double step = ceil(rate / FINEST_RATE - 1e-6);
  TrTreatment searched = *treatment;
  searched.rate = rate / step;
  searched.last = fmin(treatment->last, treatment->first + SEARCHED * rate);
  g_autoptr(TrPerformance) performance = tr_performance_new(actor, &searched);
  double best = INFINITY;
  for (guint first = 0; first < performance->n_frames; first++) {
    double most = 0;
    for (guint last = first + 1;
         last < performance->n_frames && last - first <= LONGEST * searched.rate; last++) {
      const double miss = unlikeness(performance, first, last);
      most = fmax(most, miss);
      if (last - first < SHORTEST * searched.rate || !(miss / most < best))
        continue;
      best = miss / most;
      treatment->first = searched.first + first * step;
      treatment->last = searched.first + last * step;
    }
  }
  return isfinite(best);
}
