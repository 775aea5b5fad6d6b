/* One step of a continuation for coupled equations. */
#include "solvers/normal.h"
#include "solvers/residual.h"
#include "solvers/stride.h"

enum { MOST_CORRECTIONS = 10, POWER_ITERATIONS = 3 };

/* Damping in step with the error keeps rounding out of the free directions, and still converges
 * quadratically. */
static double damping_for(double relative_error)
{
  return CLAMP(1e-5 * relative_error, TR_LEAST_DAMPING, 1e-7);
}

/* Newton's method from the predicted pose. Leaves the last Jacobian factored. */
static gboolean correct(TrState *state, const TrIslandState *scale, const TrBlock *block,
                        gboolean undo_coasting)
{
  TrWorkspace *work = &state->work;
  double *step = work->vector[0];
  double last_error = INFINITY;
  for (guint i = 0;; i++) {
    const double error =
        tr_block_evaluate(state, block, state->at, TR_ROWS_ALL, work->residual, work->jacobian)
            .largest;
    const gboolean stalled = (i > 1 && error > last_error / 2) || i == MOST_CORRECTIONS;
    if (isinf(error) || (stalled && error > scale->hair))
      return FALSE;
    const double mu = tr_normal_factor(block, work, damping_for(error / scale->size));
    if (stalled || (error <= scale->tolerance && (i > 0 || !undo_coasting)))
      return TRUE;

    tr_jacobian_transpose_times(block, work->jacobian, work->residual, step);
    if (i == 0 && undo_coasting) {
      /* Least movement: take back the part of the prediction that no constraint asks for. */
      tr_block_difference(state->system, block, state->before, state->at, work->vector[1]);
      tr_vector_add_scaled(step, work->vector[1], mu, block->n_columns);
    }
    tr_normal_solve(block, work, step);
    tr_block_displace(state->system, block, state->at, step, -1, state->at);
    last_error = error;
  }
}

/* The largest eigenvalue of J+ dJ, by power iteration. It reaches 1 if the step passed a singular
 * pose, however badly the block is scaled. */
static double relative_change(const TrBlock *block, TrWorkspace *work, const double *change)
{
  double *x = work->vector[0];
  double *rows = work->vector[1];
  tr_vector_fill_noise(x, 0, block->n_columns);
  double growth = tr_vector_length(x, block->n_columns);
  for (guint i = 0; i < POWER_ITERATIONS && growth > 1e-9; i++) {
    tr_vector_scale(x, 1 / growth, block->n_columns);
    tr_jacobian_times(block, change, x, rows);
    tr_jacobian_transpose_times(block, work->jacobian, rows, x);
    tr_normal_solve(block, work, x);
    growth = tr_vector_length(x, block->n_columns);
  }
  return growth;
}

static TrVerdict judge(TrState *state, const TrBlock *block, const TrStride *stride)
{
  TrWorkspace *work = &state->work;
  double *change = work->old_jacobian;
  tr_block_evaluate(state, block, state->before, TR_ROWS_SAME_STOPS, work->residual, change);
  double swing = stride->size;
  for (guint i = 0; i < block->n_entries; i++) {
    change[i] -= work->jacobian[i];
    swing = MAX(swing, fabs(change[i]));
  }
  if (relative_change(block, work, change) <= 0.4)
    return TR_STRIDE_SAFE;
  return swing <= TR_CROSSING_SWING ? TR_STRIDE_CROSSING : TR_STRIDE_REFUSED;
}

TrVerdict tr_stride_block(TrState *state, guint island, const TrBlock *block,
                          const TrStride *stride)
{
  for (guint i = 0; i < block->n_anchors; i++) {
    const guint anchor = block->anchors[i];
    state->at[anchor] =
        tr_add_scaled(state->before[anchor], state->velocity[anchor], stride->advance);
  }
  /* In a crossing, the direction of travel is free for a moment, and must be kept. */
  const gboolean undo_coasting = stride->advance != 0 && stride->size > 50 * TR_CROSSING_SWING;
  if (!correct(state, &state->islands[island], block, undo_coasting))
    return TR_STRIDE_REFUSED;
  return judge(state, block, stride);
}
