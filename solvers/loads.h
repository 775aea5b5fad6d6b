/* The rows of a stance: their residuals, and their gradients as loads on its bodies. */
#pragma once

#include "solvers/stance.h"

/* The largest residual of the hard rows. */
double tr_stance_strain(TrStance *stance);
/* After that, the weighted sum of the squares of the goals' misses. While assembling, it is that of
 * the hard rows. */
double tr_stance_cost(TrStance *stance);
/* Both in turn; returns the cost. */
double tr_stance_evaluate(TrStance *stance);

/* Sets each body's tension from the loads and their `pull`. */
void tr_stance_measure_tension(TrStance *stance);
/* The same where the goals have come to rest, and so pull as hard as they are missed; within
 * `precision` they do not pull at all. */
void tr_stance_measure_final_tension(TrStance *stance, double precision);
