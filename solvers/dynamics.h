/* Moves the loose anchors of a pose by force, under the same constraints.
 *
 * The method is RATTLE (Andersen, 1983): Verlet's, with a multiplier for each constraint that makes
 * first the positions hold and then the velocities. It is of second order and symplectic, so energy
 * does not drift. */
#pragma once

#include "solvers/looseness.h"

/* How far a pulled constraint was from holding when it came on, and how fast that was changing. */
typedef struct {
  guint owner, rank; /* among those of that owner */
  double start;
  double gap[TR_MAX_ROWS], rate[TR_MAX_ROWS];
} TrShortfall;

/* All that one stretch of time hands on to the next, besides the pose. It never changes, and is
 * shared. */
typedef struct {
  guint n_anchors;
  TrVec3 *velocity;
  TrVec3 *trend;         /* the mean of that over the last few steps */
  double *tautness;      /* by anchor: the tensions on it over their lengths, in kg/s² */
  GArray *pulls;         /* TrShortfall */
  TrLooseness looseness; /* of the stretch that made it */
} TrMomentum;

/* Either takes NULL. */
TrMomentum *tr_momentum_ref(TrMomentum *momentum);
void tr_momentum_unref(TrMomentum *momentum);

/* Takes NULL, for the very beginning. */
gboolean tr_momentum_was_loose(const TrMomentum *momentum, guint anchor);

/* A hand that draws an anchor toward a place, which moves from one to the other. */
typedef struct {
  guint anchor;
  TrVec3 from, to;
} TrGrab;

/* A stretch of time, a frame or less. */
typedef struct {
  double start, seconds;
  const TrVec3 *at; /* the pose at its start */
  const double *values;
  const TrMomentum *momentum; /* NULL at the very beginning */
  const TrLoading *loading;
  const gboolean *is_animated; /* by bone */
  const gboolean *is_frozen;   /* by anchor: no force moves it */
  const TrGrab *grabs;
  guint n_grabs;
} TrSpell;

typedef enum {
  TR_DYNAMICS_SOUND,
  TR_DYNAMICS_JAMMED,  /* the constraints and the surfaces cannot all be obeyed */
  TR_DYNAMICS_RUNAWAY, /* something would have left the range of numbers, and has been stopped */
} TrDynamicsOutcome;

/* The state has been moved to the end of the spell as if there were no forces, which gives its
 * values and its led anchors. This replaces the rest. A driver that was too weak is left at the
 * value that it reached. */
TrMomentum *tr_dynamics_run(TrState *state, const TrSpell *spell, TrDynamicsOutcome *outcome);
