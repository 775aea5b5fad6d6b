/* Brings a stance to its aims with the state's solver, past all that would stall a plain search. */
#pragma once

#include "solvers/stance.h"

/* Toward the aims as they are `now`. Returns the cost that is left. */
double tr_approach(TrStance *stance, double precision);
/* Then turns limbs toward their poles, where that costs nothing. */
void tr_approach_poles(TrStance *stance, double precision);
/* Takes the aims from their `from` to their `to` in short legs. Returns FALSE if interrupted. */
gboolean tr_approach_along(TrStance *stance, gboolean with_poles);
/* Moves toward TR_KEPT_START in the ways that cost the aims nothing. */
void tr_approach_start(TrStance *stance);
/* Tries again from other poses, for a search that has ended in a hollow. */
void tr_approach_afresh(TrStance *stance, double cost);

/* What a last approach aims for. */
static inline double tr_stance_precision(const TrStance *stance)
{
  return fmax(stance->scale->hair / 100, stance->state->precision);
}

static inline gboolean tr_stance_is_met(const TrStance *stance, double cost, double precision)
{
  const double allowed = fmax(precision, stance->scale->hair / 10);
  return cost <= allowed * allowed;
}
