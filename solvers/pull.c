#include "solvers/pull.h"

#include "solvers/normal.h"
#include "solvers/residual.h"
#include "solvers/tension.h"

#include <string.h>

/* Below this, ease is only damping that leaks into a direction that the constraints forbid. */
#define LEAST_EASE 1e-9
/* Steps toward full reach fall short by this much, rather than overshoot. */
#define UNDERSHOOT 1.15

TrVec3 tr_pull_miss(const TrPull *pull)
{
  return tr_sub(pull->goal, pull->state->at[pull->anchor]);
}

/* What springs divide ease by. */
static double tautness(const TrPull *pull)
{
  return pull->state->work.n_springs > 0 ? TR_TAUTEST : 1;
}

TrVec3 tr_pull_along_tangent(const TrPull *pull, const double *x)
{
  double parts[3] = {0};
  for (guint axis = 0; axis < pull->n_axes; axis++)
    parts[axis] = tr_springs_dot(&pull->state->work, pull->state->tangent.direction[axis], x,
                                 pull->block->n_columns);
  return tr_vec(parts[0], parts[1], parts[2]);
}

void tr_pull_add_tangent(const TrPull *pull, TrVec3 y, double *x)
{
  for (guint axis = 0; axis < pull->n_axes; axis++)
    tr_vector_add_scaled(x, pull->state->tangent.direction[axis], tr_component(y, axis),
                         pull->block->n_columns);
}

/* Where branches cross, the rank drops and the tangent is ambiguous: keep the one we came by. */
static gboolean keeps_tangent(const TrPull *pull)
{
  TrTangent *tangent = &pull->state->tangent;
  const guint n_loose = tr_normal_loose_directions(pull->block, &pull->state->work);
  tangent->is_reused =
      tangent->anchor == pull->anchor && n_loose > tangent->n_loose &&

      (!tangent->is_reused || tangent->travelled < 100 * TR_LEAP * pull->scale->shortest);
  if (tangent->is_reused)
    return TRUE;
  tangent->anchor = pull->anchor;
  tangent->n_loose = n_loose;
  tangent->travelled = 0;
  return FALSE;
}

/* Makes the tangent that of its one main motion, scaled for the springs that there are now. */
static void narrow_tangent(const TrPull *pull)
{
  TrState *state = pull->state;
  const guint n = pull->block->n_columns;
  double *const *directions = state->tangent.direction;
  double *motion = state->work.vector[0];
  guint longest = 0;
  for (guint axis = 1; axis < pull->n_axes; axis++)
    if (tr_vector_length(directions[axis], n) > tr_vector_length(directions[longest], n))
      longest = axis;
  memcpy(motion, directions[longest], n * sizeof(double));
  const double length2 = tr_springs_dot(&state->work, motion, motion, n);
  const TrVec3 moves =
      tr_anchor_motion(state->system->anchors[pull->anchor], motion + pull->column);
  for (guint axis = 0; axis < pull->n_axes && length2 > 0; axis++) {
    memcpy(directions[axis], motion, n * sizeof(double));
    tr_vector_scale(directions[axis], tr_component(moves, axis) / length2, n);
  }
}

static void measure_mobility(TrPull *pull)
{
  TrVec3 matrix[3] = {0};
  for (guint axis = 0; axis < pull->n_axes; axis++)
    matrix[axis] = tr_pull_along_tangent(pull, pull->state->tangent.direction[axis]);
  pull->mobility = tr_mobility_new(matrix, LEAST_EASE / tautness(pull));
}

static void remove_strain(const TrPull *pull, double *motion)
{
  TrWorkspace *work = &pull->state->work;
  tr_jacobian_times(pull->block, work->jacobian, motion, work->vector[1]);
  tr_jacobian_transpose_times(pull->block, work->jacobian, work->vector[1], work->vector[0]);
  tr_normal_solve(pull->block, work, work->vector[0]);
  tr_vector_add_scaled(motion, work->vector[0], -1, pull->block->n_columns);
}

void tr_pull_linearise(TrPull *pull)
{
  TrState *state = pull->state;
  const TrBlock *block = pull->block;
  tr_block_evaluate(state, block, state->at, pull->rows, state->work.residual,
                    state->work.jacobian);
  const gboolean keeps = keeps_tangent(pull);
  state->tangent.mu = tr_normal_factor(block, &state->work, TR_LEAST_DAMPING);
  state->tangent.origin = state->at[pull->anchor];
  state->tangent.is_warm = state->work.n_springs == 0;
  pull->is_stale = FALSE;
  if (keeps) {
    narrow_tangent(pull);
  } else {
    for (guint axis = 0; axis < pull->n_axes; axis++) {
      double *direction = state->tangent.direction[axis];
      memset(direction, 0, block->n_columns * sizeof(double));
      tr_anchor_chain(state->system->anchors[pull->anchor], tr_axis(axis),
                      direction + pull->column);
      tr_normal_project(block, &state->work, state->tangent.mu, direction);
    }
  }
  measure_mobility(pull);
  /* Damping lets a slender figure seem to give a little where it is rigid. */
  for (guint pass = 0; pass < 2 && !keeps &&
                       (state->work.n_springs > 0 || tr_mobility_evenness(&pull->mobility) < 0.03);
       pass++) {
    for (guint axis = 0; axis < pull->n_axes; axis++)
      remove_strain(pull, state->tangent.direction[axis]);
    measure_mobility(pull);
  }
  pull->linearised = TRUE;
}

void tr_pull_resume(TrPull *pull)
{
  const TrTangent *tangent = &pull->state->tangent;
  pull->is_stale =
      tangent->is_warm && tangent->anchor == pull->anchor &&
      pull->block->n_columns > TR_MOST_COLUMNS_TO_WATCH &&
      tr_distance(tangent->origin, pull->state->at[pull->anchor]) < 0.2 * pull->scale->shortest;
  pull->linearised = pull->is_stale;
  if (pull->is_stale)
    measure_mobility(pull);
}

void tr_pull_forget_tangent(TrPull *pull)
{
  pull->linearised = FALSE;
  pull->state->tangent.anchor = TR_NONE;
}

/* The links' tensions are the least that balance the pull of the goal: J (J'J + mu W)^-1 P' e. */
static void take_up_tension(const TrPull *pull)
{
  TrWorkspace *work = &pull->state->work;
  memset(work->vector[0], 0, pull->block->n_columns * sizeof(double));
  tr_anchor_chain(pull->state->system->anchors[pull->anchor], tr_pull_miss(pull),
                  work->vector[0] + pull->column);
  tr_normal_solve(pull->block, work, work->vector[0]);
  tr_jacobian_times(pull->block, work->jacobian, work->vector[0], work->vector[1]);
  tr_springs_from_tension(pull->state, pull->block, work->vector[1]);
}

void tr_pull_slacken(TrPull *pull)
{
  pull->linearised &= pull->state->work.n_springs == 0;
  pull->state->work.n_springs = 0;
  pull->curvature = 0;
}

gboolean tr_pull_learn_curvature(TrPull *pull, TrVec3 old_miss)
{
  TrState *state = pull->state;
  const guint n = pull->block->n_columns;
  const TrVec3 stiffest = tr_mobility_stiffest(&pull->mobility);
  double *bending = state->work.vector[3];
  memset(bending, 0, n * sizeof(double));
  tr_pull_add_tangent(pull, stiffest, bending);

  double *step = state->work.vector[2];
  tr_block_difference(state->system, pull->block, state->before, state->at, step);
  const double old_slope = -tr_dot(old_miss, tr_pull_along_tangent(pull, step));
  if (pull->curvature > 0 && !state->tangent.is_reused)
    take_up_tension(pull);

  tr_pull_linearise(pull);
  const double slope = -tr_dot(tr_pull_miss(pull), tr_pull_along_tangent(pull, step));
  const double length2 = tr_springs_dot(&state->work, step, step, n);
  const TrVec3 moved = tr_sub(old_miss, tr_pull_miss(pull));
  if (length2 > 0)
    pull->curvature = UNDERSHOOT * fmax(0, (slope - old_slope - tr_dot(moved, moved)) / length2);
  /* Tongs that are pulled dead straight could fold back in many ways, so they stop just short. */
  if (state->tangent.is_reused && state->work.n_springs > 0 &&
      pull->mobility.ease[0] < 1e-2 / TR_TAUTEST)
    return FALSE;
  return tr_dot(stiffest, tr_pull_along_tangent(pull, bending)) >= 0;
}

gboolean tr_pull_is_at_dead_centre(const TrPull *pull)
{
  const double least = 1e-4 / tautness(pull);
  const TrMobility *mobility = &pull->mobility;
  return mobility->ease[0] < least ||
         (pull->state->tangent.n_loose > 1 && mobility->ease[pull->n_axes - 1] < least);
}
