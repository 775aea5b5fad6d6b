/* The solvers work in lengths, with gradients near 1. Milliamps and megohms are made to look like
 * that: each number is counted in a unit of its own, and each equation has a weight. */
#pragma once

#include "solvers/state.h"

/* Sets the units of a new system's numbers. */
void tr_choose_units(TrSystem *system, const TrProblem *problem);

/* Sets an equation's `arm`, against an island of this size. */
void tr_weigh_equation(TrState *state, guint constraint, double size);
