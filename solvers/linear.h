/* An island's constraints as linear equations at its pose, with its drivers holding: J v = b for
 * motions, and J' lambda = f for forces. It lives in the state's workspace. */
#pragma once

#include "solvers/residual.h"

/* A misfit above this, relative to what was asked, means that there is no solution. */
#define TR_LARGEST_MISFIT 1e-7

typedef struct {
  TrState *state;
  guint island;
  const TrBlock *block;
  guint n_free; /* motions that nothing resists */
  double mu;
} TrLinear;

/* Ranges act as the state's `stop` says. Uses vectors 0 and 1 of the workspace from now on. */
TrLinear tr_linear_make(TrState *state, guint island);
/* Sets `stop` for the island's ranges: none, or those that are at an end. Returns whether any is
 * set. */
gboolean tr_island_set_stops(TrState *state, guint island, gboolean touching);

/* These give the least solution, and return its misfit. */
double tr_linear_motion(const TrLinear *self, const double *rows, double *motion);
double tr_linear_multipliers(const TrLinear *self, const double *force, double *rows);

/* Keeps only the part of a motion that nothing resists. */
void tr_linear_keep_free(const TrLinear *self, double *motion);

/* Between the columns and vectors by anchor. */
void tr_linear_gather(const TrLinear *self, const TrVec3 *by_anchor, double *columns);
void tr_linear_scatter(const TrLinear *self, const double *columns, TrVec3 *by_anchor);
