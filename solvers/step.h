/* One step of damped least squares, in joint coordinates.
 *
 * With J the gradients of the rows and r their residuals, the step is M^-1 J' y, where
 * (J M^-1 J' + softness) y = -r. Hard rows have no softness, so goals only get what those leave.
 * No step has a part that no row asks for, which keeps the pose near the last one.
 *
 * M is the damping times each unknown's weight, plus the stiffness that tension gives a bone as it
 * does a string: that makes the steps Newton's when a goal is out of reach. Such an M is dense, but
 * it factors along the tree as in the articulated-body method, so a step's cost is linear in the
 * number of bones. */
#pragma once

#include "solvers/stance.h"

typedef enum {
  TR_STEP_RELEASES = 1 << 0, /* limits that the rows pull away from are let go */
  TR_STEP_TENSE = 1 << 1,    /* M has the bodies' tension */
  TR_STEP_LEANS = 1 << 2, /* as far as the rows allow it goes to TR_KEPT_START, held joints first */
} TrStepFlags;

/* Plans a step for the rows last evaluated. Returns its size: the most that a bone turns, in
 * radians, or that anything slides, against the extent. */
double tr_step_plan(TrStance *stance, double damping, TrStepFlags flags);
/* Takes a part of it. Returns FALSE if some joint met a limit on the way. */
gboolean tr_step_take(TrStance *stance, double fraction);
