/* One step of a continuation for coupled equations. */
#include "solvers/normal.h"
#include "solvers/residual.h"
#include "solvers/stride.h"

#include <string.h>

enum { MOST_CORRECTIONS = 24 };

/* A stride this small that still changes the Jacobian is so near a toggle that rounding may soon
 * hide which branch it is on. */
#define TOGGLE_STRIDE 1e-8
/* Least movement is only right to the fourth power of the swing. */
#define LOOSE_SWING 0.06
/* With no history there is no prediction to check. */
#define FIRST_STRIDE 0.01

/* Damping in step with the error keeps rounding out of the free directions, and still converges
 * quadratically. */
static double damping_for(double relative_error)
{
  return CLAMP(1e-5 * relative_error, TR_LEAST_DAMPING, 1e-7);
}

/* Newton's method from the predicted pose. Leaves the last Jacobian factored, and the first as the
 * old one. */
static gboolean correct(TrState *state, const TrIslandState *scale, const TrBlock *block)
{
  TrWorkspace *work = &state->work;
  double *step = work->vector[0];
  double last_error = INFINITY;
  for (guint i = 0;; i++) {
    const double error =
        tr_block_evaluate(state, block, state->at, TR_ROWS_ALL, work->residual, work->jacobian)
            .largest;
    if (i == 0)
      memcpy(work->old_jacobian, work->jacobian, block->n_entries * sizeof(double));
    const gboolean stalled = (i > 1 && error > last_error / 2) || i == MOST_CORRECTIONS;
    if (isinf(error) || (stalled && error > scale->hair))
      return FALSE;
    tr_normal_factor(block, work, damping_for(error / scale->size));
    if (stalled || error <= scale->tolerance)
      return TRUE;

    tr_jacobian_transpose_times(block, work->jacobian, work->residual, step);
    tr_normal_solve(block, work, step);
    tr_block_displace(state->system, block, state->at, step, -1, state->at);
    last_error = error;
  }
}

static gboolean has_ranges(const TrState *state, const TrBlock *block)
{
  for (guint i = 0; i < block->n_items; i++) {
    const TrConstraint *constraint = &state->system->constraints[block->items[i].constraint];
    const double *values = state->values + constraint->value;
    if (constraint->role == TR_ROLE_RANGE && (isfinite(values[1]) || isfinite(values[2])))
      return TRUE;
  }
  return FALSE;
}

/* The part of the stride's motion that nothing resists at a pose. Returns the count of loose
 * directions there. */
static guint free_motion(TrState *state, const TrBlock *block, const TrVec3 *pose, double *motion)
{
  TrWorkspace *work = &state->work;
  tr_block_evaluate(state, block, pose, TR_ROWS_SAME_STOPS, work->residual, work->jacobian);
  const guint n_loose = tr_normal_loose_directions(block, work);
  const double mu = tr_normal_factor(block, work, TR_LEAST_DAMPING);
  tr_block_difference(state->system, block, state->before, state->at, motion);
  tr_normal_project(block, work, mu, motion);
  return n_loose;
}

/* Least movement: takes back what no constraint asked for. Judging that at both ends of the stride
 * keeps a free length from shrinking as it turns. Returns FALSE if the freedom is new, which means
 * that the stride has landed on a singular pose. */
static gboolean stop_coasting(TrState *state, const TrIslandState *scale, const TrBlock *block)
{
  double *at_end = state->work.vector[2];
  double *at_start = state->work.vector[3];
  const guint freedoms = free_motion(state, block, state->at, at_end);
  if (freedoms > free_motion(state, block, state->before, at_start))
    return FALSE;
  tr_vector_add_scaled(at_end, at_start, 1, block->n_columns);
  tr_block_displace(state->system, block, state->at, at_end, -0.5, state->at);
  return correct(state, scale, block);
}

static gboolean may_have_freedom(const TrBlock *block, const TrWorkspace *work)
{
  for (guint i = 0; i < block->n_columns; i++)
    if (work->pivots[i] < 1e-6)
      return TRUE;
  return block->n_rows < block->n_columns;
}

TrVerdict tr_stride_block(TrState *state, guint island, const TrBlock *block,
                          const TrStride *stride)
{
  const TrIslandState *scale = &state->islands[island];
  for (guint i = 0; i < block->n_anchors; i++) {
    const guint anchor = block->anchors[i];
    state->at[anchor] =
        tr_add_scaled(state->before[anchor], state->velocity[anchor], stride->advance);
  }
  if ((stride->advance == 0 && stride->size > FIRST_STRIDE) || !correct(state, scale, block))
    return TR_STRIDE_REFUSED;

  /* Near a singular pose, places are only as good as the root of the tolerance. */
  const double crossing = fmax(TR_CROSSING_SWING, 20 * sqrt(scale->tolerance / scale->size));
  TrJacobianChange change = {.swing = stride->size};
  /* Across a narrow gap between two toggles, the ends look alike but the prediction does not. The
   * rows of a range come and go, and would spoil that comparison. */
  if (!has_ranges(state, block))
    tr_jacobian_compare(block, &state->work, &change);
  tr_block_evaluate(state, block, state->before, TR_ROWS_SAME_STOPS, state->work.residual,
                    state->work.old_jacobian);
  tr_jacobian_compare(block, &state->work, &change);
  if (change.relative > 0.4 || (change.relative > 0.02 && stride->size < TOGGLE_STRIDE))
    return change.swing <= crossing || change.relative <= 0.4 ? TR_STRIDE_CROSSING
                                                              : TR_STRIDE_REFUSED;

  if (!may_have_freedom(block, &state->work))
    return TR_STRIDE_SAFE;
  /* In a crossing the direction of travel is free for a moment, and must be kept. */
  if (change.swing <= crossing)
    return stride->size < TOGGLE_STRIDE && block->n_rows >= block->n_columns ? TR_STRIDE_CROSSING
                                                                             : TR_STRIDE_SAFE;
  return change.swing <= LOOSE_SWING && stop_coasting(state, scale, block) ? TR_STRIDE_SAFE
                                                                           : TR_STRIDE_REFUSED;
}
