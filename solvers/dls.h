/* Searches over a stance, by the steps of step.h. */
#pragma once

#include "solvers/step.h"

/* Levenberg-Marquardt toward the aims, over poses that hold. It stops within `precision` of them,
 * or where they are least missed, and returns the cost. */
double tr_dls(TrStance *stance, double precision);

/* Newton's method on the hard rows. Fails if that takes more movement than `allowed`, in the
 * measure of a step's size: the pose would then not be sure of its branch. */
gboolean tr_dls_restore(TrStance *stance, double allowed, TrStepFlags flags);
