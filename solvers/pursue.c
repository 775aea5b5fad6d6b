#include "solvers/pursue.h"

#include "solvers/approach.h"
#include "solvers/drag.h"
#include "solvers/loads.h"
#include "solvers/solver.h"

/* A target may ride on something that has goals of its own, and so move again. */
enum { MOST_ROUNDS = 16 };

/* Against the lightest goal. */
#define POINTER_WEIGHT 0.01
#define FRICTION 0.02

TrTarget tr_goal_target(const TrState *state, guint goal)
{
  const TrGoal *self = &state->system->goals[goal];
  TrTarget target = {.turn = state->wanted_turns[goal]};
  if (self->pole != TR_NONE)
    target.pole = state->at[self->pole];
  if (self->target == TR_NONE)
    return target;
  const TrAnchor *anchors = state->system->anchors;
  const gboolean is_planar =
      tr_anchor_is_planar(anchors[self->anchor]) && tr_anchor_is_planar(anchors[self->base]);
  const TrVec3 at = tr_add(state->at[self->target], state->leeway[goal]);
  target.at = is_planar ? tr_flat(at) : at;
  return target;
}

static TrQuat present_turn(const TrState *state, const TrGoal *goal)
{
  return goal->type == TR_GOAL_ORIENT
             ? tr_tripod_turn_at(&state->system->bones[goal->bone].tripod, state->at)
             : TR_NO_TURN;
}

double tr_goal_error(const TrState *state, const TrRig *rig, guint goal)
{
  const TrGoal *self = &state->system->goals[goal];
  const TrTarget target = tr_goal_target(state, goal);
  return tr_length(tr_goal_miss(self, &target, state->at, present_turn(state, self), rig->length));
}

static TrStance *take_aim(TrStance *stance)
{
  const TrState *state = stance->state;
  const TrRig *rig = stance->rig;
  double heaviest = 0;
  for (guint i = 0; i < rig->n_goals; i++)
    heaviest = MAX(heaviest, state->system->goals[rig->goals[i]].weight);
  for (guint i = 0; i < rig->n_goals; i++) {
    const TrGoal *goal = &state->system->goals[rig->goals[i]];
    const TrTarget target = tr_goal_target(state, rig->goals[i]);
    if (goal->weight > 0)
      stance->aims[stance->n_aims++] = (TrAim){goal, state->pursued[rig->goals[i]], target, target,
                                               .weight = MAX(goal->weight / heaviest, 1e-12)};
  }
  return stance;
}

static void note_pursued(TrState *state, const TrRig *rig)
{
  for (guint i = 0; i < rig->n_goals; i++)
    state->pursued[rig->goals[i]] = tr_goal_target(state, rig->goals[i]);
  state->islands[rig->island].is_astray = FALSE;
}

/* A linkage with one goal is pulled as by the pointer, which knows its branches best. One that is
 * too large for joint coordinates takes its goals that way in turn. */
static gboolean is_pulled(const TrState *state, const TrRig *rig)
{
  return !tr_rig_fits(rig) || (rig->n_links == 0 && rig->n_goals == 1 &&
                               state->system->goals[rig->goals[0]].type == TR_GOAL_REACH);
}

static gboolean pull_in_turn(TrState *state, const TrRig *rig)
{
  note_pursued(state, rig);
  gboolean finished = TRUE;
  for (guint i = 0; i < rig->n_goals && finished; i++) {
    const TrGoal *goal = &state->system->goals[rig->goals[i]];
    if (goal->type == TR_GOAL_REACH && goal->weight > 0)
      finished =
          tr_pull_toward(state, goal->anchor, state->pursued[rig->goals[i]].at, TR_ROWS_SAME_STOPS);
  }
  state->islands[rig->island].is_astray = !finished;
  return finished;
}

static gboolean follow(TrState *state, const TrRig *rig)
{
  if (is_pulled(state, rig))
    return pull_in_turn(state, rig);
  TrStance *stance = take_aim(tr_stance_read(state, rig, state->at, TR_ROWS_SAME_STOPS));
  note_pursued(state, rig);
  const gboolean finished = tr_approach_along(stance, TRUE);
  tr_stance_commit(stance);
  if (finished)
    return TRUE;
  for (guint i = 0; i < stance->n_aims; i++)
    state->pursued[stance->aims[i].goal - state->system->goals] = stance->aims[i].now;
  state->islands[rig->island].is_astray = TRUE;
  return FALSE;
}

static gboolean has_moved_on(const TrState *state, const TrRig *rig)
{
  const double noise = state->islands[rig->island].hair / 100;
  for (guint i = 0; i < rig->n_goals; i++) {
    const TrTarget now = tr_goal_target(state, rig->goals[i]);
    const TrTarget *then = &state->pursued[rig->goals[i]];
    if (tr_distance(now.at, then->at) + tr_distance(now.pole, then->pole) > noise ||
        tr_length(tr_quat_against(now.turn, then->turn).v) > 1e-12)
      return TRUE;
  }
  return state->islands[rig->island].is_astray;
}

static const TrRig *rig_with_goals(const TrState *state, guint island)
{
  const TrRig *rig = tr_island_rig(state->system, island);
  return rig && rig->n_goals > 0 && state->islands[island].holds ? rig : NULL;
}

gboolean tr_pursue(TrState *state)
{
  gboolean moved = state->pursues && state->system->n_goals > 0;
  for (guint round = 0; moved && round < MOST_ROUNDS; round++) {
    moved = FALSE;
    for (guint i = 0; i < state->system->n_islands; i++) {
      const TrRig *rig = rig_with_goals(state, i);
      if (!rig || !has_moved_on(state, rig))
        continue;
      if (!follow(state, rig))
        return FALSE;
      moved = TRUE;
    }
  }
  return TRUE;
}

gboolean tr_pursuit_lags(const TrState *state)
{
  for (guint i = 0; state->system->n_goals > 0 && i < state->system->n_islands; i++)
    if (rig_with_goals(state, i) && state->islands[i].is_astray)
      return TRUE;
  return FALSE;
}

static gboolean is_at_rest(const TrStance *stance)
{
  for (guint i = 0; i < stance->rig->n_links; i++)
    if (tr_length(stance->settings[i].pose.turn.v) > 1e-9)
      return FALSE;
  return TRUE;
}

/* `auto` leads each effector from where it is drawn, so that the drawing picks the branch. */
static double approach_from_drawing(TrStance *stance)
{
  const TrState *state = stance->state;
  if (state->solver != &tr_solver_auto)
    return tr_approach(stance, tr_stance_precision(stance));
  for (TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++) {
    aim->from = aim->to;
    if (aim->goal->type == TR_GOAL_ORIENT)
      aim->from.turn = stance->bodies[tr_stance_effector(stance, aim->goal)].turn;
    if (aim->goal->type == TR_GOAL_REACH)
      aim->from.at = state->at[aim->goal->anchor];
  }
  tr_approach_along(stance, FALSE);
  return tr_stance_evaluate(stance);
}

/* A pose that cannot be bettered nearby, and is neither typed nor at rest, is one that was saved:
 * it stays, even in a hollow. Restarts could also change the branch of a loop, so a loop has none.
 */
static void solve_cold(TrState *state, const TrRig *rig)
{
  TrStance *stance = take_aim(tr_stance_read(state, rig, state->at, TR_ROWS_SAME_STOPS));
  note_pursued(state, rig);
  const double precision = tr_stance_precision(stance);
  const double drawn = tr_stance_evaluate(stance);
  if (!tr_stance_is_met(stance, drawn, precision)) {
    const gboolean is_unsaved = rig->is_typed || is_at_rest(stance);
    const gboolean restarts =
        state->solver->search == tr_solver_dls.search && rig->n_hard_rows == 0;
    tr_stance_keep(stance, TR_KEPT_START);
    stance->is_hasty = state->solver == &tr_solver_dls && restarts;
    const double cost = approach_from_drawing(stance);
    const gboolean is_better =
        sqrt(cost) <
        sqrt(drawn) - fmax(1e-7 * fmin(sqrt(drawn), stance->extent), stance->scale->hair);
    if (!is_better && !tr_state_interrupted(state)) {
      tr_stance_recall(stance, TR_KEPT_START);
      tr_stance_note_iterate(stance);
    }
    if (restarts && (is_better || is_unsaved) && !tr_stance_is_met(stance, cost, precision))
      tr_approach_afresh(stance, cost);
    stance->is_hasty = FALSE;
  }
  tr_approach_poles(stance, precision);
  tr_stance_commit(stance);
  state->islands[rig->island].is_astray = tr_state_interrupted(state);
}

void tr_pursue_cold(TrState *state)
{
  for (guint i = 0; state->system->n_goals > 0 && i < state->system->n_islands; i++) {
    const TrRig *rig = rig_with_goals(state, i);
    if (rig && is_pulled(state, rig))
      pull_in_turn(state, rig);
    else if (rig)
      solve_cold(state, rig);
  }
  state->pursues = TRUE;
  tr_pursue(state);
}

gboolean tr_pursue_pointer(TrState *state, const TrRig *rig, guint anchor, TrVec3 to)
{
  const gboolean is_supple =
      state->grabbed && !rig->has_linkage && rig->n_columns > rig->n_hard_rows + 2;
  TrStance *stance =
      take_aim(is_supple ? tr_stance_read_with_start(state, rig, state->grabbed, TR_ROWS_DRAGGED)
                         : tr_stance_read(state, rig, state->at, TR_ROWS_DRAGGED));
  const TrGoal pointer = {TR_GOAL_REACH, .anchor = anchor, .base = anchor, .pole = TR_NONE};
  double weight = stance->n_aims > 0 ? POINTER_WEIGHT : 1;
  for (guint i = 0; i < stance->n_aims; i++)
    weight = fmin(weight, POINTER_WEIGHT * stance->aims[i].weight);
  stance->aims[stance->n_aims++] = (TrAim){&pointer,
                                           {state->at[anchor], .turn = TR_NO_TURN},
                                           {to, .turn = TR_NO_TURN},
                                           .weight = weight};
  stance->friction = is_supple ? FRICTION * sqrt(weight) : 0;
  const gboolean finished = tr_approach_along(stance, FALSE);
  stance->friction = 0;
  if (is_supple)
    tr_approach_start(stance);
  tr_stance_commit(stance);
  stance->n_aims = 0;
  state->islands[rig->island].lead = TR_NONE;
  return finished;
}
