/* A pacing says when in its cycle a mechanism meets each target of a course. Times are
 * radians of the cycle. They never go back, and span one cycle at most, so the targets are
 * met in order.
 *
 * The optimisers leave the times out of their unknowns, and have them found here for each
 * mechanism that they try (variable projection). A dense sketch then has no more unknowns
 * than three points. */
#pragma once

#include "src/design/course.h"

/* A mechanism's pen, once round. */
typedef struct {
  /* Writes what the course wants of one target, as it is at the time that `turn` is the
   * rotor of. */
  void (*at)(gconstpointer mechanism, TrComplex turn, guint width, TrComplex *out);
  gconstpointer mechanism;
} TrLap;

/* Targets whose times move as one: all of a timed course, or neighbours that would change
 * places. */
typedef struct {
  guint end; /* one past its last target */
  double time, weight;
} TrPool;

typedef struct {
  const TrCourse *course;
  double *times;
  TrComplex *turns; /* their rotors */
  /* As tr_pacing_settle() left them. */
  TrComplex *tangents; /* by the course's `wanted` */
  TrPool *pools;
  guint n_pools;
} TrPacing;

TrPacing *tr_pacing_new(const TrCourse *course);
void tr_pacing_free(TrPacing *pacing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrPacing, tr_pacing_free)

/* A first guess: the course's own angles, or else steady progress through `share` of the cycle.
 * With `evenness` 0 that is at a steady speed, and with 1 at a steady rate of targets. */
void tr_pacing_guess(TrPacing *pacing, double start, double share, double evenness);
/* Takes the times of another pacing of the same targets, which may have chosen fewer of them. */
void tr_pacing_follow(TrPacing *pacing, const TrPacing *other);
/* Moves the times to where the lap is nearest its targets, by this many of Newton's steps at
 * most. */
void tr_pacing_settle(TrPacing *pacing, TrLap lap, guint most_steps);

/* Writes by how much the lap misses each of the course's `wanted`, and returns the sum of
 * squares. */
double tr_pacing_misses(const TrPacing *pacing, TrLap lap, TrComplex *misses);
/* Takes from a change in the misses the part that settling the times would undo. */
void tr_pacing_project(const TrPacing *pacing, TrComplex *change);
