/* Finds the motion u at which a load and the impulses of a block's rows balance:
 *
 *     load + J' p = 0,    p = clamp(bias - stiffness (J u - target), least, most).
 *
 * Inertia, constraints, springs, stops, contact, friction and a motor's limit are all such rows.
 * The balance is the least of a convex function, which Newton's method with an exact line search
 * finds. */
#pragma once

#include "solvers/block.h"
#include "solvers/state.h"

typedef struct {
  double target, bias;
  double stiffness; /* 0 for a row that is off */
  double least, most;
  double impulse;   /* p, as last found */
  double motion;    /* J u */
  gboolean is_hard; /* its bias is a multiplier, which makes it exact */
} TrRow;

typedef struct {
  const TrBlock *block;
  TrRow *rows;
  double *jacobian;
  double *load, *motion; /* by column */
  TrWorkspace work;      /* its Jacobian is the one that is factored, with its rows weighted */
  gboolean is_factored;
  double tolerance; /* a step that is no longer than this ends the search */
} TrImpulses;

/* What it needs is added to `memory`. */
TrImpulses tr_impulses_make(const TrBlock *block, GPtrArray *memory);

/* Brings each row's motion up to date with `motion` and `jacobian`. */
void tr_impulses_measure(TrImpulses *self);
/* Goes on from `motion`, which must be measured, and then makes each hard row's impulse its bias.
 * Returns how far the worst of those was from its target, unless it was at a bound. */
double tr_impulses_solve(TrImpulses *self);
