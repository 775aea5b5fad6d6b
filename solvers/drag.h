/* Pulls an anchor as a pointer does. Constraints come first, then nearness to the goal, then least
 * movement. Drivers give way and take the values of the new pose. Allocates nothing. */
#pragma once

#include "solvers/move.h"
#include "solvers/residual.h"

/* The goal travels in a straight line from the anchor to `goal`. A pinned anchor, or one whose
 * island does not hold, stays. Returns FALSE if interrupted, at a pose that holds. */
gboolean tr_drag(TrState *state, guint anchor, TrVec3 goal);

/* The same for a number, toward a value as the user counts it. */
TrMoveOutcome tr_drag_number(TrState *state, guint anchor, double value);

/* The same by moving anchors, with no regard for goals. `rows` says whether drivers give way. */
gboolean tr_pull_toward(TrState *state, guint anchor, TrVec3 goal, TrRows rows);
