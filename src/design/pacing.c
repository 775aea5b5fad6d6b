#include "src/design/pacing.h"

#define NUDGE 1e-4 /* of a time, for derivatives */
#define LONGEST_STEP 0.3
#define SETTLED 1e-5

TrPacing *tr_pacing_new(const TrCourse *course)
{
  TrPacing *pacing = g_new(TrPacing, 1);
  *pacing = (TrPacing){.course = course,
                       .times = g_new0(double, course->n),
                       .turns = g_new0(TrComplex, course->n),
                       .tangents = g_new0(TrComplex, (gsize)course->n * course->width),
                       .pools = g_new0(TrPool, course->n)};
  return pacing;
}

void tr_pacing_free(TrPacing *pacing)
{
  g_free(pacing->times);
  g_free(pacing->turns);
  g_free(pacing->tangents);
  g_free(pacing->pools);
  g_free(pacing);
}

static void set_time(TrPacing *pacing, guint index, double time)
{
  pacing->times[index] = time;
  pacing->turns[index] = tr_rotor(time);
}

static void start_timed(TrPacing *pacing, double start)
{
  for (guint i = 0; i < pacing->course->n; i++)
    set_time(pacing, i, start + pacing->course->angles[i]);
}

static double step_after(const TrCourse *course, guint index)
{
  return tr_modulus(tr_course_place(course, (index + 1) % course->n) -
                    tr_course_place(course, index));
}

void tr_pacing_guess(TrPacing *pacing, double start, double share, double evenness)
{
  const TrCourse *course = pacing->course;
  if (course->angles) {
    start_timed(pacing, start);
    return;
  }
  double length = DBL_MIN;
  for (guint i = 0; i < course->n; i++)
    length += step_after(course, i);
  double fraction = 0;
  for (guint i = 0; i < course->n; i++) {
    set_time(pacing, i, start + 2 * G_PI * share * fraction);
    fraction += (1 - evenness) * step_after(course, i) / length + evenness / course->n;
  }
}

void tr_pacing_follow(TrPacing *pacing, const TrPacing *other)
{
  const guint n = pacing->course->n;
  const guint n_other = other->course->n;
  if (n == n_other) {
    memcpy(pacing->times, other->times, n * sizeof *pacing->times);
    memcpy(pacing->turns, other->turns, n * sizeof *pacing->turns);
  } else if (pacing->course->angles) {
    start_timed(pacing, other->times[0]);
  } else {
    for (guint i = 0; i < n; i++) {
      const double place = i * (n_other - 1.0) / (n - 1);
      const guint k = MIN((guint)place, n_other - 2);
      set_time(pacing, i, other->times[k] + (place - k) * (other->times[k + 1] - other->times[k]));
    }
  }
}

/* A target as a pool of its own, at the time that a Newton step on its squared miss leads to. */
static TrPool newton_step(TrPacing *pacing, TrLap lap, guint index)
{
  const guint width = pacing->course->width;
  const TrComplex turn = pacing->turns[index];
  TrComplex before[2];
  TrComplex now[2];
  TrComplex after[2];
  lap.at(lap.mechanism, turn * tr_rotor(-NUDGE), width, before);
  lap.at(lap.mechanism, turn, width, now);
  lap.at(lap.mechanism, turn * tr_rotor(NUDGE), width, after);
  double slope = 0;
  double speed = 1e-12;
  double bend = 0;
  for (guint k = 0; k < width; k++) {
    const TrComplex miss = now[k] - pacing->course->wanted[index * width + k];
    const TrComplex tangent = (after[k] - before[k]) * (0.5 / NUDGE);
    pacing->tangents[index * width + k] = tangent;
    slope += tr_inner(miss, tangent);
    speed += tr_squared(tangent);
    bend += tr_inner(miss, after[k] - 2 * now[k] + before[k]) * (1 / (NUDGE * NUDGE));
  }
  const double curvature = MAX(speed + bend, 0.5 * speed);
  const double weight = MAX(curvature, fabs(slope) / LONGEST_STEP);
  return (TrPool){index + 1, pacing->times[index] - slope / weight, weight};
}

static TrPool merge(TrPool first, TrPool second)
{
  const double weight = first.weight + second.weight;
  return (TrPool){second.end, first.time + (second.time - first.time) * second.weight / weight,
                  weight};
}

/* Pooling adjacent violators gives the nearest times that are in order. */
static void gather_pools(TrPacing *pacing, TrLap lap)
{
  const double *angles = pacing->course->angles;
  pacing->n_pools = 0;
  for (guint i = 0; i < pacing->course->n; i++) {
    TrPool pool = newton_step(pacing, lap, i);
    pool.time -= angles ? angles[i] : 0;
    while (pacing->n_pools > 0 && (angles || pacing->pools[pacing->n_pools - 1].time > pool.time))
      pool = merge(pacing->pools[--pacing->n_pools], pool);
    pacing->pools[pacing->n_pools++] = pool;
  }
}

/* Returns how far any moved. */
static double take_pooled_times(TrPacing *pacing)
{
  const double *angles = pacing->course->angles;
  const double latest = pacing->pools[0].time + 2 * G_PI;
  const TrPool *pool = pacing->pools;
  double moved = 0;
  for (guint i = 0; i < pacing->course->n; i++) {
    pool += i == pool->end;
    const double time = angles ? pool->time + angles[i] : MIN(pool->time, latest);
    moved = MAX(moved, fabs(time - pacing->times[i]));
    set_time(pacing, i, time);
  }
  return moved;
}

void tr_pacing_settle(TrPacing *pacing, TrLap lap, guint most_steps)
{
  double moved = INFINITY;
  for (guint step = 0; step < most_steps && moved > SETTLED; step++) {
    gather_pools(pacing, lap);
    moved = take_pooled_times(pacing);
  }
}

double tr_pacing_misses(const TrPacing *pacing, TrLap lap, TrComplex *misses)
{
  const TrCourse *course = pacing->course;
  for (gsize i = 0; i < course->n; i++)
    lap.at(lap.mechanism, pacing->turns[i], course->width, misses + i * course->width);
  double squares = 0;
  for (guint k = 0; k < course->n * course->width; k++) {
    misses[k] -= course->wanted[k];
    squares += tr_squared(misses[k]);
  }
  return squares;
}

void tr_pacing_project(const TrPacing *pacing, TrComplex *change)
{
  for (guint p = 0, first = 0; p < pacing->n_pools; p++) {
    const guint end = pacing->pools[p].end * pacing->course->width;
    double along = 0;
    double speed = 1e-12;
    for (guint k = first; k < end; k++) {
      along += tr_inner(change[k], pacing->tangents[k]);
      speed += tr_squared(pacing->tangents[k]);
    }
    for (; first < end; first++)
      change[first] -= along / speed * pacing->tangents[first];
  }
}
