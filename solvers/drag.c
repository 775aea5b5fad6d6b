/* A trust-region search over the poses that hold. Each step goes along the tangent, and chord
 * iterations, which reuse the factorisation, bring the pose back onto the constraints. They
 * converge only while the Jacobian changes by less than its distance from singular, which keeps the
 * branch. */
#include "solvers/drag.h"

#include "solvers/descend.h"
#include "solvers/elbow.h"
#include "solvers/normal.h"
#include "solvers/pull.h"
#include "solvers/pursue.h"
#include "solvers/rig.h"

#include <string.h>

enum {
  MOST_WAYPOINTS = 256,
  CROWDING = 100,
  STEPS_TO_WAYPOINT = 100,
  STEPS_TO_GOAL = 300,
  MOST_CHORDS = 40,
  LONGEST_LEG = 2, /* in sizes of the island */
};

typedef enum { STEP_TAKEN, STEP_AGAIN, STEP_ARRIVED } StepResult;

/* Just past a crossing, the chords would converge on the other branch rather than fail. */
static gboolean passes_singular_pose(const TrPull *pull)
{
  TrWorkspace *work = &pull->state->work;
  if (pull->block->n_columns > TR_MOST_COLUMNS_TO_WATCH)
    return FALSE;
  TrJacobianChange change = {0};
  tr_block_evaluate(pull->state, pull->block, pull->state->at, pull->rows, work->residual,
                    work->old_jacobian);
  tr_jacobian_compare(pull->block, work, &change);
  return change.relative > 0.5;
}

/* Takes the step Z y from `before`, and corrects y as the pose comes back to the constraints. */
static gboolean step_by_chords(TrPull *pull, TrVec3 y, double lambda)
{
  TrState *state = pull->state;
  TrWorkspace *work = &state->work;
  const TrBlock *block = pull->block;
  double *step = work->vector[0];
  memset(step, 0, block->n_columns * sizeof(double));
  tr_pull_add_tangent(pull, y, step);
  double last_error = INFINITY;
  for (guint i = 0; i < MOST_CHORDS; i++) {
    tr_block_displace(state->system, block, state->at, step, 1, state->at);
    if (i == 0 && passes_singular_pose(pull))
      return FALSE;
    const double error =
        tr_block_evaluate(state, block, state->at, pull->rows, work->residual, NULL).largest;
    if (error <= (block->sparse ? pull->scale->hair / 50 : pull->scale->tolerance))
      return TRUE;
    if (!(error < last_error / 2))
      return error <= pull->scale->hair / 50;
    last_error = error;

    tr_jacobian_transpose_times(block, work->jacobian, work->residual, step);
    tr_vector_scale(step, -1, block->n_columns);
    tr_normal_solve(block, work, step);
    const TrVec3 moved =
        tr_anchor_motion(state->system->anchors[pull->anchor], step + pull->column);
    const TrVec3 more = tr_mobility_solve(
        &pull->mobility, tr_add_scaled(tr_sub(tr_pull_miss(pull), moved), y, -lambda), lambda);
    tr_pull_add_tangent(pull, more, step);
    y = tr_add(y, more);
  }
  return FALSE;
}

/* Takes the step in vector 2 from `before` by full Newton iterations, which guard no branch. */
static gboolean leap(TrPull *pull, double scale)
{
  TrState *state = pull->state;
  tr_block_displace(state->system, pull->block, state->before, state->work.vector[2], scale,
                    state->at);
  pull->linearised = FALSE;
  state->tangent.is_warm = FALSE;
  state->work.n_springs = 0;
  return tr_descend(state, pull->island, pull->block, pull->rows);
}

/* Holds the first range that the step ran into. Returns whether there was one. */
static gboolean meet_stop(TrPull *pull)
{
  TrState *state = pull->state;
  const TrIndices slack = state->system->islands[pull->island].slack;
  double earliest = INFINITY;
  guint first = TR_NONE;
  gint8 side = 0;
  for (guint i = 0; i < slack.n; i++) {
    const guint range = slack.items[i];
    if (state->system->constraints[range].role != TR_ROLE_RANGE || state->stop[range] ||
        tr_constraint_error(state, range) <= pull->scale->hair / 50)
      continue;
    const double *values = state->values + state->system->constraints[range].value;
    const double measure = tr_constraint_measure(state, range);
    const gboolean low = measure < values[1];
    const double when = (values[low ? 1 : 2] - values[0]) / (measure - values[0]);
    if (first == TR_NONE || when < earliest) {
      earliest = when;
      first = range;
      side = low ? -1 : 1;
    }
  }
  if (first == TR_NONE)
    return FALSE;
  state->stop[first] = side;
  pull->new_stop = first;
  return TRUE;
}

static gboolean release_stops(TrPull *pull)
{
  const TrIndices slack = pull->state->system->islands[pull->island].slack;
  gboolean any = FALSE;
  for (guint i = 0; i < slack.n; i++) {
    any |= pull->state->stop[slack.items[i]] != 0;
    pull->state->stop[slack.items[i]] = 0;
  }
  if (any)
    tr_pull_forget_tangent(pull);
  return any;
}

static void go_back(const TrPull *pull)
{
  tr_pose_copy(pull->state->at, pull->state->before, tr_block_anchors(pull->block));
}

static StepResult refuse(TrPull *pull, double length)
{
  go_back(pull);
  pull->linearised &= !pull->is_stale;
  pull->radius = fmin(pull->radius, length) / 3;
  if (pull->new_stop != TR_NONE) {
    pull->state->stop[pull->new_stop] = 0;
    pull->new_stop = TR_NONE;
    tr_pull_forget_tangent(pull);
  }
  return STEP_AGAIN;
}

/* A step shorter than `precision` is not worth taking. */
static StepResult try_step(TrPull *pull, double precision)
{
  TrState *state = pull->state;
  const TrVec3 old_miss = tr_pull_miss(pull);

  if (!pull->linearised)
    tr_pull_linearise(pull);
  const double lambda =
      tr_mobility_damping(&pull->mobility, old_miss, pull->curvature, pull->radius);
  const double length = tr_mobility_step_length(&pull->mobility, old_miss, lambda);
  const double wanted = tr_mobility_step_length(&pull->mobility, old_miss, pull->curvature);
  if ((wanted <= precision || length <= fmin(precision, 1e-2 * TR_LEAP * pull->scale->shortest)) &&
      pull->new_stop == TR_NONE)
    return STEP_ARRIVED;

  const TrVec3 y = tr_mobility_solve(&pull->mobility, old_miss, lambda);
  tr_pose_copy(state->before, state->at, tr_block_anchors(pull->block));
  double *step = state->work.vector[2];
  memset(step, 0, pull->block->n_columns * sizeof(double));
  tr_pull_add_tangent(pull, y, step);
  /* Unlike `length`, this is not weighted by springs. */
  const double travel = tr_vector_length(step, pull->block->n_columns);
  const gboolean holds = step_by_chords(pull, y, lambda) ||
                         (travel <= TR_LEAP * pull->scale->shortest && leap(pull, 1));
  if (!holds || tr_length(tr_pull_miss(pull)) > tr_length(old_miss) + pull->scale->hair / 50)
    return refuse(pull, length > 0 ? length : precision);
  if (meet_stop(pull)) {
    go_back(pull);
    tr_pull_forget_tangent(pull);
    return STEP_AGAIN;
  }

  pull->linearised = FALSE;
  state->tangent.travelled += state->tangent.is_reused ? travel : 0;
  if (tr_length(tr_pull_miss(pull)) < tr_length(old_miss) / 10) {
    tr_pull_slacken(pull);
  } else if (!tr_pull_learn_curvature(pull, old_miss) && pull->new_stop == TR_NONE) {
    pull->linearised = FALSE;
    return refuse(pull, length);
  }
  pull->new_stop = TR_NONE;
  pull->radius = fmax(pull->radius, 2 * length);
  tr_island_follow_pose(state, pull->island, pull->rows == TR_ROWS_DRAGGED);
  return STEP_TAKEN;
}

static double miss_after_leap(TrPull *pull, double scale)
{
  const TrIslandState *island = pull->scale;
  const gboolean holds = leap(pull, scale);
  const TrIndices slack = pull->state->system->islands[pull->island].slack;
  for (guint i = 0; i < slack.n; i++)
    if (pull->state->system->constraints[slack.items[i]].role == TR_ROLE_RANGE &&
        tr_constraint_error(pull->state, slack.items[i]) > island->hair / 50)
      return INFINITY;
  return holds ? tr_length(tr_pull_miss(pull)) : INFINITY;
}

/* Keeps only the part of a motion that leaves the anchor where it is, and returns its length. */
static double without_moving_anchor(const TrPull *pull, double *motion)
{
  for (guint pass = 0; pass < 2; pass++)
    tr_pull_add_tangent(
        pull, tr_neg(tr_mobility_solve(&pull->mobility, tr_pull_along_tangent(pull, motion), 0)),
        motion);
  return tr_vector_length(motion, pull->block->n_columns);
}

/* A straight chain pushed along its length has no reason to bend. It bends the way that it still is
 * bent, however little, or else any way that helps. */
static gboolean buckle(TrPull *pull)
{
  TrState *state = pull->state;
  const guint n = pull->block->n_columns;
  tr_pull_slacken(pull);
  if (!pull->linearised)
    tr_pull_linearise(pull);
  if (state->tangent.is_reused)
    return FALSE;
  double *motion = state->work.vector[2];
  memset(motion, 0, n * sizeof(double));
  tr_pull_add_tangent(pull, tr_unit(tr_pull_miss(pull)), motion);
  double length = without_moving_anchor(pull, motion);
  if (length < 1e-9) {
    tr_vector_fill_noise(motion, 1, n);
    tr_normal_project(pull->block, &state->work, state->tangent.mu, motion);
    length = without_moving_anchor(pull, motion);
    if (length < 1e-2)
      return FALSE;
  }

  const double to_beat = tr_length(tr_pull_miss(pull)) - pull->scale->hair;
  tr_pose_copy(state->before, state->at, tr_block_anchors(pull->block));
  const double scale = 0.02 * pull->scale->shortest / length;
  if (miss_after_leap(pull, scale) >= to_beat && miss_after_leap(pull, -scale) >= to_beat) {
    go_back(pull);
    return FALSE;
  }
  state->tangent.anchor = TR_NONE;
  tr_island_follow_pose(state, pull->island, pull->rows == TR_ROWS_DRAGGED);
  return TRUE;
}

static gboolean approach(TrPull *pull, gboolean is_waypoint)
{
  const double precision = is_waypoint ? 1e-4 * pull->scale->shortest : pull->scale->hair / 10;
  double miss_at_release = INFINITY;
  double miss_at_buckle = INFINITY;
  pull->radius = INFINITY;
  pull->new_stop = TR_NONE;
  release_stops(pull);
  tr_elbows_remember(pull->state, pull->island);
  for (guint i = 0; i < (is_waypoint ? STEPS_TO_WAYPOINT : STEPS_TO_GOAL); i++) {
    if (tr_length(tr_pull_miss(pull)) <= precision)
      break;
    const StepResult result =
        try_step(pull, precision + (is_waypoint ? 1e-3 : 1e-9) * tr_length(tr_pull_miss(pull)));
    const double distance = tr_length(tr_pull_miss(pull));
    if (result == STEP_TAKEN && distance > precision && tr_state_interrupted(pull->state))
      return FALSE;
    if (result != STEP_ARRIVED)
      continue;
    if (tr_pull_is_at_dead_centre(pull) && tr_elbows_restore(pull->state, pull->island))
      tr_pull_forget_tangent(pull);
    /* Short of the goal with nowhere to go: perhaps a stop or a straight chain is in the way. */
    const gboolean released = release_stops(pull);
    if (released && distance < miss_at_release - precision)
      miss_at_release = distance;
    else if (distance < miss_at_buckle - precision && buckle(pull))
      miss_at_buckle = distance;
    else
      break;
    pull->radius = INFINITY;
    pull->curvature = 0;
  }
  return TRUE;
}

/* How far the goal may go on before the anchor catches up. Waypoints crowd where it moves far more
 * readily one way than another, as when a hand passes close to its shoulder. */
static double waypoint_gap(TrPull *pull, double distance)
{
  const double widest = fmax(0.25 * pull->scale->shortest, distance / MOST_WAYPOINTS);
  if (distance < widest / CROWDING || tr_length(tr_pull_miss(pull)) > widest / CROWDING)
    return fmax(widest, 0.3 * tr_length(tr_pull_miss(pull)));
  if (!pull->linearised)
    tr_pull_linearise(pull);
  return widest * CLAMP(2 * tr_mobility_evenness(&pull->mobility), 1.0 / CROWDING, 1);
}

gboolean tr_pull_toward(TrState *state, guint anchor, TrVec3 goal, TrRows rows)
{
  const guint island = state->system->anchor_island[anchor];
  if (state->system->islands[island].constraints.n == 0) {
    state->at[anchor] = goal;
    return TRUE;
  }

  TrPull pull = {.state = state,
                 .island = island,
                 .anchor = anchor,
                 .rows = rows,
                 .n_axes = state->system->anchors[anchor].freedoms,
                 .block = state->system->islands[island].whole,
                 .scale = &state->islands[island]};
  for (guint i = 0; pull.block->anchors[i] != anchor; i++)
    pull.column += state->system->anchors[pull.block->anchors[i]].freedoms;
  state->islands[island].lead = TR_NONE;
  tr_island_follow_pose(state, island, FALSE);
  const TrVec3 start = state->at[anchor];
  const double distance = tr_distance(start, goal);
  pull.goal = start;
  tr_pull_resume(&pull);
  release_stops(&pull);
  gboolean finished = TRUE;
  double gone = waypoint_gap(&pull, distance);
  while (gone < distance && finished) {
    pull.goal = tr_lerp(start, goal, gone / distance);
    finished = approach(&pull, TRUE) && !tr_state_interrupted(state);
    gone += waypoint_gap(&pull, distance);
  }
  pull.goal = goal;
  finished = finished && approach(&pull, FALSE);
  tr_pull_slacken(&pull);
  if ((state->islands[island].growth += distance / pull.scale->size) > 0.5)
    tr_state_measure_island(state, island);
  return finished;
}

gboolean tr_drag(TrState *state, guint anchor, TrVec3 goal)
{
  const guint island = state->system->anchor_island[anchor];
  if (island == TR_NONE || !state->islands[island].holds)
    return TRUE;
  if (tr_anchor_is_planar(state->system->anchors[anchor]))
    goal.z = 0;
  const TrRig *rig = tr_island_rig(state->system, island);
  const gboolean finished = tr_rig_fits(rig) ? tr_pursue_pointer(state, rig, anchor, goal)
                                             : tr_pull_toward(state, anchor, goal, TR_ROWS_DRAGGED);
  state->islands[island].is_astray = TRUE;
  return tr_pursue(state) && finished;
}

/* It goes in legs, because the island's scale grows with its numbers. */
TrMoveOutcome tr_drag_number(TrState *state, guint anchor, double value)
{
  const guint island = state->system->anchor_island[anchor];
  TrIslandState *scale = &state->islands[island];
  const double goal = value / tr_anchor_unit(state->system->anchors[anchor]);
  const gboolean is_loose = state->system->islands[island].constraints.n == 0;
  TrMoveOutcome outcome = TR_MOVE_ARRIVED;
  for (double stop = NAN; scale->holds && stop != goal && outcome == TR_MOVE_ARRIVED;) {
    const double from = state->at[anchor].x;
    const double leg = LONGEST_LEG * fmax(scale->size, fabs(from));
    stop = is_loose ? goal : CLAMP(goal, from - leg, from + leg);
    if (!tr_pull_toward(state, anchor, tr_vec(stop, 0, 0), TR_ROWS_DRAGGED))
      outcome = TR_MOVE_INTERRUPTED;
    else if (fabs(state->at[anchor].x - stop) > 10 * scale->hair)
      outcome = TR_MOVE_STOPPED;
  }
  scale->is_astray = TRUE;
  tr_pursue(state);
  return outcome;
}
