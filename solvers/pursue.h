/* Keeps a state's goals met. None of this allocates. */
#pragma once

#include "solvers/state.h"

/* From a drawing, once the constraints hold. A pose that is already as near as it gets stays. */
void tr_pursue_cold(TrState *state);
/* Follows each target in a straight line from where it was last pursued. Returns FALSE if
 * interrupted. */
gboolean tr_pursue(TrState *state);
/* Whether an interruption has left some goals still to be pursued. */
gboolean tr_pursuit_lags(const TrState *state);

/* tr_drag() for an island with bones or goals, in joint coordinates. The pointer counts for less
 * than the goals do. */
gboolean tr_pursue_pointer(TrState *state, const TrRig *rig, guint anchor, TrVec3 to);

/* What a goal asks for now. */
TrTarget tr_goal_target(const TrState *state, guint goal);
/* How far it is from that, as a length. */
double tr_goal_error(const TrState *state, const TrRig *rig, guint goal);
