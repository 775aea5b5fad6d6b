/* What CCD and FABRIK share: both sweep over the bones again and again, and know only reaching. */
#pragma once

#include "solvers/stance.h"

/* Repeats a sweep until the aims are met or it stops helping, and ends at the best pose seen. */
double tr_sweep_until_settled(TrStance *stance, double precision, void (*sweep)(TrStance *));

/* Why such a method cannot solve a system, or NULL. */
const char *tr_sweeps_objection(const TrSystem *system);

/* The rotation vector, about a hinge's axis or any, that best turns one set of levers onto another:
 * given the sums of their cross products and of their dot products across that axis. */
static inline TrVec3 tr_best_turn(TrVec3 axis, TrVec3 crosses, double dots)
{
  /* Half a turn has no side, and is left for a buckle to decide. */
  const double sine = tr_dot(crosses, axis);
  return tr_scale(axis, fabs(sine) > -1e-9 * dots ? atan2(sine, dots) : 0);
}
