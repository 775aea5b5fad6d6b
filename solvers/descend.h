/* Levenberg-Marquardt on one block, for poses that are far from holding. */
#pragma once

#include "solvers/residual.h"

/* Moves the block's anchors to a nearby pose that holds and returns TRUE, or to the best compromise
 * that it finds. */
gboolean tr_descend(TrState *state, guint island, const TrBlock *block, TrRows rows);
