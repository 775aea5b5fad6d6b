/* The unknowns of a step: their axes, weights and locks. */
#pragma once

#include "solvers/stance.h"

/* For the pose and the rows as they are, with every joint locked that is at a limit. If they lean,
 * it is toward the pose TR_KEPT_START. */
void tr_lay_out_columns(const TrStance *stance, gboolean leans);
