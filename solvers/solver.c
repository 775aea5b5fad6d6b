#include "solvers/solver.h"

#include "solvers/residual.h"

#include <string.h>

const TrSolver *const tr_solvers[] = {&tr_solver_auto, &tr_solver_lm, &tr_solver_relax, NULL};

gboolean tr_solver_fits(const TrSolver *solver, const TrSystem *system)
{
  for (guint i = 0; i < system->n_islands; i++)
    if (system->islands[i].whole->n_columns > solver->most_unknowns)
      return FALSE;
  return TRUE;
}

void tr_shake(TrState *state, guint island, double amount, guint seed)
{
  const TrBlock *whole = state->system->islands[island].whole;
  double *step = state->work.vector[0];
  for (guint i = 0; i < whole->n_columns; i++)
    step[i] = tr_noise(seed * whole->n_columns + i);
  tr_block_displace(state->system, whole, state->at, step, amount, state->at);
}

static void solve_island(TrState *state, const TrSolver *solver, guint island)
{
  TrIslandState *scale = &state->islands[island];
  tr_state_measure_island(state, island);
  /* A pose that holds to the digits of a saved file is left alone, so that it saves the same. */
  if (tr_island_error(state, island).largest > scale->hair / 40) {
    scale->lead = TR_NONE;
    solver->settle(state, island);
  }
  scale->holds = tr_island_error(state, island).largest <= 2 * scale->hair;
  if (scale->holds) {
    tr_island_follow_pose(state, island, FALSE);
    tr_state_measure_island(state, island);
  }
}

gboolean tr_solve(TrState *state, const TrSolver *solver)
{
  const TrSystem *system = state->system;
  for (guint a = 0; a < system->n_anchors; a++)
    if (system->anchor_pin[a] != TR_NONE) {
      tr_state_place_pin(state, a);
      state->before[a] = state->at[a];
    }
  state->tangent.anchor = TR_NONE;
  for (guint i = 0; i < system->n_islands; i++)
    solve_island(state, solver, i);
  return tr_state_holds(state);
}

TrMoveResult tr_solver_move(TrState *state, const TrSolver *solver, const TrMove *move)
{
  if (solver == &tr_solver_auto)
    return tr_move(state, move);

  /* These solvers cannot tell a limit from slow progress, so the continuation scouts ahead. */
  g_autoptr(TrState) scout = tr_state_copy(state);
  const TrMoveResult result = tr_move(scout, move);

  const guint n_anchors = state->system->n_anchors;
  g_autofree double *from = g_new(double, move->n_changes + 1);
  g_autofree TrVec3 *earlier = g_memdup2(state->at, (n_anchors + 1) * sizeof(TrVec3));
  for (guint i = 0; i < move->n_changes; i++)
    from[i] = state->values[move->changes[i].value];
  const double size = result.fraction * tr_move_size(state, move, from);
  const guint n_strides = (guint)CLAMP(ceil(size / 0.05), 1, 10000);
  for (guint stride = 1; stride <= n_strides; stride++) {
    for (guint a = 0; a < n_anchors; a++) {
      const TrVec3 now = state->at[a];
      state->at[a] = tr_lerp(earlier[a], now, 2);
      earlier[a] = now;
    }
    tr_move_set_values(state, move, from, result.fraction * ((double)stride / n_strides));
    tr_solve(state, solver);
  }
  return result;
}
