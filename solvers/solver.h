/* The solvers that bring a drawing to a pose that holds, or else to its best compromise. */
#pragma once

#include "solvers/move.h"

struct TrSolver {
  const char *keyword;
  const char *label, *help; /* for gettext */
  /* Why it cannot solve a system, as a clause; NULL if it can. It may be NULL itself. */
  const char *(*objection)(const TrSystem *system);
  /* Makes an island's constraints hold. NULL leaves that to `auto`. */
  void (*settle)(TrState *state, guint island);
  /* Brings a rig within `precision` of its aims, or as near as it can, and returns the cost.
   * NULL if it knows no goals. */
  double (*search)(TrStance *stance, double precision);
};

extern const TrSolver tr_solver_auto, tr_solver_lm, tr_solver_relax, tr_solver_dls, tr_solver_ccd,
    tr_solver_fabrik;

/* Ends with NULL. */
extern const TrSolver *const tr_solvers[];

/* Why the solver cannot solve the system, as a translated clause; or NULL if it can. */
const char *tr_solver_objection(const TrSolver *solver, const TrSystem *system);

/* Solves every island that does not hold yet, and then its goals. Returns whether all do. */
gboolean tr_solve(TrState *state, const TrSolver *solver);
/* Makes the constraints hold again after anchors have been nudged, and leaves the goals. */
gboolean tr_settle(TrState *state);

/* A move in short legs, each solved by this solver. Where it strays from the branch that tr_move()
 * keeps, or fails, that one's pose stands. */
TrMoveResult tr_solver_move(TrState *state, const TrSolver *solver, const TrMove *move);

/* Puts the anchor in another assembly of its island. Returns FALSE, with nothing moved, if it finds
 * none. */
gboolean tr_flip(TrState *state, guint anchor);

/* Runs a method, which returns whether the island holds. Points drawn in line or on top of each
 * other sit on a ridge of the error, so if it fails it gets one more try after a small shake. */
void tr_settle_with_shake(TrState *state, guint island, gboolean (*method)(TrState *, guint));

/* Moves each anchor of the island by up to `amount` along each of its axes. */
void tr_shake(TrState *state, guint island, double amount, guint seed);
