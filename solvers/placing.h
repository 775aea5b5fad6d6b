/* Forward kinematics for a figure that nothing holds but its root. It has no branch to keep and
 * nothing to give way to, so it needs no continuation. */
#pragma once

#include "solvers/state.h"

/* Takes the island's pose, and its roots' pins, from another problem that has the same constraints.
 * Returns FALSE, with nothing changed, if the island is no such figure or that pose does not hold.
 */
gboolean tr_place_free_figure(TrState *state, guint island, const TrProblem *problem);
