/* How readily an anchor gives in each direction: a symmetric 3 x 3 matrix M in its own axes. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  TrVec3 axis[3];
  double ease[3]; /* from 0, where it cannot move, to 1, where nothing else moves with it */
} TrMobility;

/* A direction with no more than `least_ease` cannot move. */
TrMobility tr_mobility_new(const TrVec3 *rows, double least_ease);

/* y with (M + lambda I) y = miss, in the directions that can move. */
TrVec3 tr_mobility_solve(const TrMobility *mobility, TrVec3 miss, double lambda);

/* How far the whole figure moves for that y. */
double tr_mobility_step_length(const TrMobility *mobility, TrVec3 miss, double lambda);

/* A lambda of `least` or more whose step is no longer than `radius`. */
double tr_mobility_damping(const TrMobility *mobility, TrVec3 miss, double least, double radius);

/* Among the directions that can move: the one that is hardest, and the root of its ease over that
 * of the easiest. */
TrVec3 tr_mobility_stiffest(const TrMobility *mobility);
double tr_mobility_evenness(const TrMobility *mobility);
