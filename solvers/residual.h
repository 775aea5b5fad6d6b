/* Evaluates constraints at a pose. Every residual that leaves here is a length. */
#pragma once

#include "solvers/block.h"
#include "solvers/state.h"

/* Which rows count. Those that do not are zero, so a block's layout never changes. */
typedef enum {
  TR_ROWS_ALL,        /* drivers hold, and a range acts while it is exceeded */
  TR_ROWS_STRAINED,   /* the same, but only the strained anchors of a limping island may move */
  TR_ROWS_SAME_STOPS, /* drivers hold, and ranges act as the state's `stop` says */
  TR_ROWS_DRAGGED,    /* drivers give way, and ranges act as the state's `stop` says */
  TR_ROWS_REQUIRED,   /* neither drivers nor ranges */
} TrRows;

typedef struct {
  double largest; /* infinite if any residual is not a number */
  double squares;
} TrResidualNorm;

/* The constraint's relation as it is, whatever its role. */
void tr_constraint_linearise(const TrState *state, const TrVec3 *at, guint constraint,
                             TrLinearisation *out);
/* The same for these rows. Returns their weight, which is 0 if they do not count. */
double tr_constraint_weigh(const TrState *state, const TrVec3 *at, guint constraint, TrRows rows,
                           gint8 *stop, TrLinearisation *out);
/* The same as a length, with drivers holding and ranges acting only while they are exceeded. */
void tr_constraint_residuals(const TrState *state, guint constraint, TrLinearisation *out);
double tr_constraint_error(const TrState *state, guint constraint);

/* What a driver or range measures at the present pose, in the turn nearest to its value. */
double tr_constraint_measure(const TrState *state, guint constraint);
/* Brings the island's tallies up to date with a pose that is less than half a turn on. */
void tr_island_tally(TrState *state, guint island);
/* The same, and the values of its ranges, and if asked those of its drivers. */
void tr_island_follow_pose(TrState *state, guint island, gboolean drivers_too);
/* For going back to a pose: takes the island's tallies from the values that it had. */
void tr_island_take_tallies(TrState *state, guint island, const double *values);

/* `jacobian` may be NULL. */
TrResidualNorm tr_block_evaluate(TrState *state, const TrBlock *block, const TrVec3 *at,
                                 TrRows rows, double *residual, double *jacobian);
TrResidualNorm tr_island_error(TrState *state, guint island);

/* to = from + scale step, for the block's anchors */
void tr_block_displace(const TrSystem *system, const TrBlock *block, const TrVec3 *from,
                       const double *step, double scale, TrVec3 *to);
/* step = to - from */
void tr_block_difference(const TrSystem *system, const TrBlock *block, const TrVec3 *from,
                         const TrVec3 *to, double *step);

/* Linearises it at a place for each of its anchors in turn. It may spoil those. */
void tr_constraint_evaluate(const TrConstraint *self, const TrAnchor *anchors, const double *values,
                            TrVec3 *places, TrLinearisation *out);
