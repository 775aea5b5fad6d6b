/* The linear system of a step: see step.h. */
#pragma once

#include "solvers/stance.h"

/* The rows' gradients by one unknown. Only those in the column's span count. */
static inline double *tr_stance_gradients(const TrStance *stance, guint column)
{
  return stance->gradients + (gsize)column * stance->n_rows;
}

/* Sets the stance's multipliers from its gradients, and from the ease and lean of its columns. */
void tr_find_multipliers(const TrStance *stance);
