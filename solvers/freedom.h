/* Counts what a pose leaves free, with drivers and ranges switched off. */
#pragma once

#include "solvers/state.h"

typedef struct {
  guint dof;         /* independent finite motions */
  guint redundant;   /* equations - (unknowns - dof) */
  gboolean singular; /* at this pose the rank is below unknowns - dof */
} TrFreedom;

/* Sets `mobile[anchor]` for each anchor that can move. Works on a copy of the state. */
TrFreedom tr_count_freedom(const TrState *state, gboolean *mobile);
