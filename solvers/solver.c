#include "solvers/solver.h"

#include "solvers/normal.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/residual.h"
#include "solvers/rig.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum { MOST_LEGS = 1000 };

#define LEG_SIZE 0.1

const TrSolver *const tr_solvers[] = {
    &tr_solver_auto,   &tr_solver_lm, &tr_solver_relax, &tr_solver_dls, &tr_solver_ccd,
    &tr_solver_fabrik, NULL};

const char *tr_solver_objection(const TrSolver *solver, const TrSystem *system)
{
  if (!solver->search && system->n_goals > 0)
    return _("it makes constraints hold, but knows no goals");
  return solver->objection ? solver->objection(system) : NULL;
}

void tr_shake(TrState *state, guint island, double amount, guint seed)
{
  const TrBlock *whole = state->system->islands[island].whole;
  double *step = state->work.vector[0];
  tr_vector_fill_noise(step, seed, whole->n_columns);
  tr_block_displace(state->system, whole, state->at, step, amount, state->at);
}

void tr_settle_with_shake(TrState *state, guint island, gboolean (*method)(TrState *, guint))
{
  if (state->system->islands[island].anchors.n == 0 || method(state, island) ||
      tr_state_interrupted(state))
    return;
  tr_shake(state, island, 0.02 * state->islands[island].size, 0);
  method(state, island);
}

static void solve_island(TrState *state, const TrSolver *solver, guint island)
{
  TrIslandState *scale = &state->islands[island];
  tr_state_measure_island(state, island);
  scale->limps = FALSE;
  /* A pose that holds to the digits of a saved file is left alone, so that it saves the same. */
  const double rounding = scale->hair / (tr_island_rig(state->system, island) ? 10 : 40);
  if (tr_island_error(state, island).largest > rounding) {
    scale->lead = TR_NONE;
    (solver->settle ? solver : &tr_solver_auto)->settle(state, island);
  }
  scale->holds = tr_island_error(state, island).largest <= 2 * scale->hair;
  if (scale->holds) {
    scale->limps = FALSE;
    tr_island_follow_pose(state, island, FALSE);
    tr_state_measure_island(state, island);
  }
}

/* Angles that are typed into a loop turn it from its drawing, which so picks the branch. */
static void turn_from_drawing(TrState *state, const TrSolver *solver, guint island)
{
  const TrRig *rig = tr_island_rig(state->system, island);
  if (!tr_rig_fits(rig) || !rig->is_typed || rig->n_hard_rows == 0 ||
      tr_island_error(state, island).largest <= state->islands[island].hair)
    return;
  tr_scatter_joints(state, island, 0, 0);
  solve_island(state, solver, island);
  tr_pose_joints(state, island, state->system->bones, TR_ROWS_SAME_STOPS);
}

gboolean tr_settle(TrState *state)
{
  for (guint i = 0; i < state->system->n_islands; i++)
    solve_island(state, state->solver, i);
  return tr_state_holds(state);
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
  state->solver = solver;
  const gboolean is_first = !state->pursues;
  state->pursues = FALSE;
  for (guint i = 0; i < system->n_islands; i++) {
    if (is_first)
      turn_from_drawing(state, solver, i);
    solve_island(state, solver, i);
  }
  tr_pursue_cold(state);
  return tr_state_holds(state);
}

/* Takes the solver's pose for each island where it agrees with the continuation's. */
static void adopt_where_on_branch(TrState *state, const TrState *solved, const TrVec3 *start)
{
  for (guint i = 0; i < state->system->n_islands; i++) {
    const TrIndices anchors = state->system->islands[i].anchors;
    double moved = 0;
    double astray = 0;
    for (guint k = 0; k < anchors.n; k++) {
      const guint a = anchors.items[k];
      moved = fmax(moved, tr_distance(state->at[a], start[a]));
      astray = fmax(astray, tr_distance(state->at[a], solved->at[a]));
    }
    const TrBlock *whole = state->system->islands[i].whole;
    const double allowed = whole->n_rows < whole->n_columns ? moved : state->islands[i].hair;
    if (solved->islands[i].holds && astray <= allowed)
      tr_pose_copy(state->at, solved->at, anchors);
  }
}

/* A part of a move, from one fraction of it to the next. */
typedef struct {
  const TrMove *move;
  double start, span;
} Leg;

static void follow_leg(double fraction, double *values, gpointer user_data)
{
  const Leg *leg = user_data;
  leg->move->path(leg->start + fraction * leg->span, values, leg->move->user_data);
}

/* `lm` and `relax` can tell neither a limit nor a branch, so the continuation escorts them. */
TrMoveResult tr_solver_move(TrState *state, const TrSolver *solver, const TrMove *move)
{
  if (solver->search)
    return tr_move(state, move);

  g_autoptr(TrState) trial = tr_state_fork(state);
  g_autofree double *from = g_new(double, move->n_changes + 1);
  g_autofree TrChange *changes = g_new(TrChange, move->n_changes + 1);
  g_autofree TrVec3 *start = g_new(TrVec3, state->system->n_anchors + 1);
  for (guint i = 0; i < move->n_changes; i++)
    from[i] = state->values[move->changes[i].value];
  const guint n_legs = (guint)CLAMP(ceil(tr_move_size(state, move, from) / LEG_SIZE), 1, MOST_LEGS);
  trial->film = state->film;
  for (guint i = 0; i < n_legs; i++) {
    Leg leg = {move, (double)i / n_legs, 1.0 / n_legs};
    tr_state_assign(trial, state);
    memcpy(start, state->at, state->system->n_anchors * sizeof(TrVec3));
    tr_move_set_values(trial, move, from, (double)(i + 1) / n_legs);
    for (guint k = 0; k < move->n_changes; k++)
      changes[k] = (TrChange){move->changes[k].value, trial->values[move->changes[k].value]};
    const TrMoveResult result = tr_move(
        state, &(TrMove){changes, move->n_changes, move->path ? follow_leg : NULL, &leg, FALSE});
    if (result.outcome != TR_MOVE_ARRIVED)
      return (TrMoveResult){result.outcome, leg.start + result.fraction * leg.span};
    tr_solve(trial, solver);
    adopt_where_on_branch(state, trial, start);
  }
  return (TrMoveResult){TR_MOVE_ARRIVED, 1};
}
