/* Explains an island that does not hold. */
#pragma once

#include "solvers/state.h"

/* The owners of a smallest set of constraints that cannot hold together, sorted: an array of guint.
 * No owner can be left out of it, and other such sets are searched for a smaller one. */
GArray *tr_find_conflict(const TrState *state, guint island);

/* The values of a one-valued constraint for which its island would hold. An end that is never met
 * is infinite. Returns FALSE if the island does not hold without the constraint either. */
gboolean tr_find_working_range(const TrState *state, guint constraint, double *least,
                               double *greatest);
