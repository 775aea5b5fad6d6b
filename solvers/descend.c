#include "solvers/descend.h"

#include "solvers/film.h"
#include "solvers/normal.h"

enum { MOST_ITERATIONS = 400, LARGE_BLOCK = 400 };

gboolean tr_descend(TrState *state, guint island, const TrBlock *block, TrRows rows)
{
  const TrIslandState *scale = &state->islands[island];
  TrWorkspace *work = &state->work;
  double *step = work->vector[0];
  /* Damping in step with the error makes the first steps short, so that they keep to the drawing's
   * branch, and the last ones Newton's. */
  double caution = 0.1;
  TrResidualNorm norm =
      tr_block_evaluate(state, block, state->at, rows, work->residual, work->jacobian);

  for (guint i = 0; i < MOST_ITERATIONS && norm.largest > scale->tolerance; i++) {
    const double damping = fmax(caution * fmin(norm.largest / scale->size, 1), TR_LEAST_DAMPING);
    if (block->n_columns == 0 || damping > 1e6 || isinf(norm.largest) ||
        tr_state_interrupted(state))
      break;
    tr_normal_factor(block, work, damping);
    tr_jacobian_transpose_times(block, work->jacobian, work->residual, step);
    tr_normal_solve(block, work, step);
    tr_pose_copy(state->trial, state->at, tr_block_anchors(block));
    tr_block_displace(state->system, block, state->trial, step, -1, state->at);

    const TrResidualNorm last = norm;
    norm = tr_block_evaluate(state, block, state->at, rows, work->residual, work->jacobian);
    if (norm.squares >= last.squares) {
      tr_pose_copy(state->at, state->trial, tr_block_anchors(block));
      norm = tr_block_evaluate(state, block, state->at, rows, work->residual, work->jacobian);
      caution *= 10;
      if (norm.largest <= scale->hair / 100)
        break;
      continue;
    }
    if (state->film)
      tr_film_record(state->film, state, island);
    /* A large compromise is not worth polishing. */
    if (last.squares - norm.squares <
        (block->n_columns > LARGE_BLOCK ? 1e-3 : 1e-11) * last.squares)
      break;
    caution = fmax(caution / (norm.squares < last.squares / 4 ? 10 : 2), 1e-5);
  }
  return norm.largest <= scale->hair;
}
