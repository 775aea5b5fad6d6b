/* A trust-region search over the poses that hold.
 *
 * Z, the tangent, has a column for each axis: the least motion of the island that the constraints
 * allow when the anchor is pushed along it. A step is Z y, and M = Z'Z is the anchor's mobility, so
 * the step toward a goal e away has (M + lambda I) y = e. Chord iterations, which reuse the
 * factorisation, then bring the pose back onto the constraints. They converge only while the
 * Jacobian changes by less than its distance from singular, which keeps the branch. */
#include "solvers/drag.h"

#include "solvers/descend.h"
#include "solvers/mobility.h"
#include "solvers/normal.h"

#include <string.h>

enum {
  MOST_WAYPOINTS = 256,
  CROWDING = 100,
  STEPS_TO_WAYPOINT = 40,
  STEPS_TO_GOAL = 300,
  MOST_CHORDS = 40,
  MOST_TANGENT_REUSES = 8,
  MOST_COLUMNS_FOR_PIVOT_COUNT = 256,
};

/* A step below this many shortest links may cross a singular pose. */
#define LEAP 5e-4

typedef struct {
  TrState *state;
  guint island, anchor, n_axes;
  const TrBlock *block;
  const TrIslandState *scale;
  TrVec3 goal;
  TrMobility mobility;
  gboolean linearised; /* the factor and the tangent are those of the present pose and stops */
  double mu;
  double radius;    /* the longest step to try */
  double curvature; /* of the distance to the goal, beyond what M accounts for */
  guint new_stop;   /* a range that the step being tried has just met, or TR_NONE */
} Drag;

typedef enum { STEP_TAKEN, STEP_AGAIN, STEP_ARRIVED } StepResult;

static TrVec3 miss(const Drag *drag)
{
  return tr_sub(drag->goal, drag->state->at[drag->anchor]);
}

/* Z' x */
static TrVec3 along_tangent(const Drag *drag, const double *x)
{
  double parts[3] = {0};
  for (guint axis = 0; axis < drag->n_axes; axis++)
    parts[axis] = tr_vector_dot(drag->state->tangent.direction[axis], x, drag->block->n_columns);
  return tr_vec(parts[0], parts[1], parts[2]);
}

/* x += Z y */
static void add_tangent(const Drag *drag, TrVec3 y, double *x)
{
  for (guint axis = 0; axis < drag->n_axes; axis++)
    tr_vector_add_scaled(x, drag->state->tangent.direction[axis], tr_component(y, axis),
                         drag->block->n_columns);
}

static guint first_column(const Drag *drag)
{
  guint column = 0;
  for (guint i = 0; drag->block->anchors[i] != drag->anchor; i++)
    column += drag->state->system->anchors[drag->block->anchors[i]].freedoms;
  return column;
}

/* Where branches cross, the rank drops and the tangent is ambiguous: keep the one we came by. */
static gboolean keeps_tangent(const Drag *drag)
{
  TrTangent *tangent = &drag->state->tangent;
  guint weak = 0;
  if (drag->block->n_columns <= MOST_COLUMNS_FOR_PIVOT_COUNT)
    for (guint i = 0; i < drag->block->n_columns; i++)
      weak += drag->state->work.pivots[i] < 1e-8;
  if (tangent->anchor == drag->anchor && weak > tangent->weak_pivots &&
      tangent->reuses++ < MOST_TANGENT_REUSES)
    return TRUE;
  tangent->anchor = drag->anchor;
  tangent->weak_pivots = weak;
  tangent->reuses = 0;
  return FALSE;
}

static void linearise(Drag *drag)
{
  TrState *state = drag->state;
  const TrBlock *block = drag->block;
  tr_block_evaluate(state, block, state->at, TR_ROWS_DRAGGED, state->work.residual,
                    state->work.jacobian);
  drag->mu = tr_normal_factor(block, &state->work, TR_LEAST_DAMPING);
  if (!keeps_tangent(drag)) {
    const guint column = first_column(drag);
    for (guint axis = 0; axis < drag->n_axes; axis++) {
      double *direction = state->tangent.direction[axis];
      memset(direction, 0, block->n_columns * sizeof(double));
      tr_anchor_chain(state->system->anchors[drag->anchor], tr_axis(axis), direction + column);
      tr_normal_project(block, &state->work, drag->mu, direction);
    }
  }
  TrVec3 matrix[3] = {0};
  for (guint axis = 0; axis < drag->n_axes; axis++)
    matrix[axis] = along_tangent(drag, state->tangent.direction[axis]);
  drag->mobility = tr_mobility_new(matrix);
  drag->linearised = TRUE;
}

/* Takes the step Z y from `before`, and corrects y as the pose comes back to the constraints. */
static gboolean step_by_chords(Drag *drag, TrVec3 y, double lambda)
{
  TrState *state = drag->state;
  TrWorkspace *work = &state->work;
  const TrBlock *block = drag->block;
  double *step = work->vector[0];
  memset(step, 0, block->n_columns * sizeof(double));
  add_tangent(drag, y, step);
  double last_error = INFINITY;
  for (guint i = 0; i < MOST_CHORDS; i++) {
    tr_block_displace(state->system, block, state->at, step, 1, state->at);
    const double error =
        tr_block_evaluate(state, block, state->at, TR_ROWS_DRAGGED, work->residual, NULL).largest;
    if (error <= 10 * drag->scale->tolerance)
      return TRUE;
    if (!(error < last_error / 2))
      return error <= drag->scale->hair / 50;
    last_error = error;

    tr_jacobian_transpose_times(block, work->jacobian, work->residual, step);
    tr_vector_scale(step, -1, block->n_columns);
    tr_normal_solve(block, work, step);
    const TrVec3 moved =
        tr_anchor_motion(state->system->anchors[drag->anchor], step + first_column(drag));
    const TrVec3 more = tr_mobility_solve(
        &drag->mobility, tr_add_scaled(tr_sub(miss(drag), moved), y, -lambda), lambda);
    add_tangent(drag, more, step);
    y = tr_add(y, more);
  }
  return FALSE;
}

/* Takes the step in vector 2 from `before` by full Newton iterations, which guard no branch. */
static gboolean leap(Drag *drag, double scale)
{
  TrState *state = drag->state;
  tr_block_displace(state->system, drag->block, state->before, state->work.vector[2], scale,
                    state->at);
  drag->linearised = FALSE;
  return tr_descend(state, drag->island, drag->block, TR_ROWS_DRAGGED);
}

/* Holds the first range that the step ran into. Returns whether there was one. */
static gboolean meet_stop(Drag *drag)
{
  TrState *state = drag->state;
  const TrIndices slack = state->system->islands[drag->island].slack;
  double earliest = INFINITY;
  guint first = TR_NONE;
  gint8 side = 0;
  for (guint i = 0; i < slack.n; i++) {
    const guint range = slack.items[i];
    if (state->system->constraints[range].role != TR_ROLE_RANGE || state->stop[range] ||
        tr_constraint_error(state, range) <= 10 * drag->scale->tolerance)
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
  drag->new_stop = first;
  return TRUE;
}

static void stops_changed(Drag *drag)
{
  drag->linearised = FALSE;
  drag->state->tangent.anchor = TR_NONE;
}

static gboolean release_stops(Drag *drag)
{
  const TrIndices slack = drag->state->system->islands[drag->island].slack;
  gboolean any = FALSE;
  for (guint i = 0; i < slack.n; i++) {
    any |= drag->state->stop[slack.items[i]] != 0;
    drag->state->stop[slack.items[i]] = 0;
  }
  if (any)
    stops_changed(drag);
  return any;
}

static void go_back(const Drag *drag)
{
  tr_pose_copy(drag->state->at, drag->state->before, tr_block_anchors(drag->block));
}

/* A goal out of reach curves the distance to it more than M says, and steps would overshoot. The
 * change of slope over the last step measures by how much. Returns FALSE if the step did overshoot
 * full reach, which would leave a limb bent the other way. */
static gboolean learn_curvature(Drag *drag, TrVec3 old_miss)
{
  TrState *state = drag->state;
  const TrVec3 stiffest = tr_mobility_stiffest(&drag->mobility);
  double *bending = state->work.vector[3];
  memset(bending, 0, drag->block->n_columns * sizeof(double));
  add_tangent(drag, stiffest, bending);

  double *step = state->work.vector[2];
  tr_block_difference(state->system, drag->block, state->before, state->at, step);
  const double length2 = tr_vector_dot(step, step, drag->block->n_columns);
  const double old_slope = -tr_dot(old_miss, along_tangent(drag, step));
  linearise(drag);
  const double slope = -tr_dot(miss(drag), along_tangent(drag, step));
  const TrVec3 moved = tr_sub(old_miss, miss(drag));
  if (length2 > 0)
    drag->curvature = fmax(0, (slope - old_slope - tr_dot(moved, moved)) / length2);
  return tr_dot(stiffest, along_tangent(drag, bending)) >= 0;
}

static StepResult refuse(Drag *drag, double length)
{
  go_back(drag);
  drag->radius = fmin(drag->radius, length) / 3;
  if (drag->new_stop != TR_NONE) {
    drag->state->stop[drag->new_stop] = 0;
    drag->new_stop = TR_NONE;
    stops_changed(drag);
  }
  return STEP_AGAIN;
}

static StepResult try_step(Drag *drag, double precision)
{
  TrState *state = drag->state;
  const TrVec3 old_miss = miss(drag);
  if (tr_length(old_miss) <= precision)
    return STEP_ARRIVED;
  if (!drag->linearised)
    linearise(drag);
  const double lambda =
      tr_mobility_damping(&drag->mobility, old_miss, drag->curvature, drag->radius);
  const double length = tr_mobility_step_length(&drag->mobility, old_miss, lambda);
  if (length <= precision && drag->new_stop == TR_NONE)
    return STEP_ARRIVED;

  const TrVec3 y = tr_mobility_solve(&drag->mobility, old_miss, lambda);
  tr_pose_copy(state->before, state->at, tr_block_anchors(drag->block));
  gboolean holds = step_by_chords(drag, y, lambda);
  if (!holds && length <= LEAP * drag->scale->shortest) {
    memset(state->work.vector[2], 0, drag->block->n_columns * sizeof(double));
    add_tangent(drag, y, state->work.vector[2]);
    holds = leap(drag, 1);
  }
  if (!holds || tr_length(miss(drag)) > tr_length(old_miss) + 20 * drag->scale->tolerance)
    return refuse(drag, fmax(length, precision));
  if (meet_stop(drag)) {
    go_back(drag);
    stops_changed(drag);
    return STEP_AGAIN;
  }

  drag->linearised = FALSE;
  if (tr_length(miss(drag)) < tr_length(old_miss) / 10) {
    drag->curvature = 0;
  } else if (!learn_curvature(drag, old_miss) && drag->new_stop == TR_NONE) {
    drag->linearised = FALSE;
    return refuse(drag, length);
  }
  drag->new_stop = TR_NONE;
  drag->radius = fmax(drag->radius, 2 * length);
  tr_island_follow_pose(state, drag->island, TRUE);
  return STEP_TAKEN;
}

static double miss_after_leap(Drag *drag, double scale)
{
  const TrIslandState *island = drag->scale;
  const gboolean holds = leap(drag, scale);
  const TrIndices slack = drag->state->system->islands[drag->island].slack;
  for (guint i = 0; i < slack.n; i++)
    if (drag->state->system->constraints[slack.items[i]].role == TR_ROLE_RANGE &&
        tr_constraint_error(drag->state, slack.items[i]) > island->hair / 50)
      return INFINITY;
  return holds ? tr_length(miss(drag)) : INFINITY;
}

/* A straight chain pushed along its length has no reason to bend either way. Tries a motion that
 * leaves the anchor where it is, in both senses, and keeps the better if it helps. */
static gboolean buckle(Drag *drag)
{
  TrState *state = drag->state;
  const guint n = drag->block->n_columns;
  if (!drag->linearised)
    linearise(drag);
  double *motion = state->work.vector[2];
  tr_vector_fill_noise(motion, 1, n);
  tr_normal_project(drag->block, &state->work, drag->mu, motion);
  add_tangent(drag, tr_neg(tr_mobility_solve(&drag->mobility, along_tangent(drag, motion), 0)),
              motion);
  const double length = tr_vector_length(motion, n);
  if (length < 1e-2)
    return FALSE;

  const double scale = 0.02 * drag->scale->shortest / length;
  const double to_beat = tr_length(miss(drag)) - drag->scale->hair;
  tr_pose_copy(state->before, state->at, tr_block_anchors(drag->block));
  const double backward = miss_after_leap(drag, -scale);
  double forward = miss_after_leap(drag, scale);
  if (backward < forward && backward < to_beat)
    forward = miss_after_leap(drag, -scale);
  if (forward >= to_beat) {
    go_back(drag);
    return FALSE;
  }
  tr_island_follow_pose(state, drag->island, TRUE);
  return TRUE;
}

static gboolean approach(Drag *drag, double precision, guint most_steps)
{
  double last_miss = INFINITY;
  drag->radius = INFINITY;
  drag->new_stop = TR_NONE;
  release_stops(drag);
  for (guint i = 0; i < most_steps; i++) {
    const StepResult result = try_step(drag, precision);
    const double distance = tr_length(miss(drag));
    if (distance <= precision)
      break;
    if (result == STEP_TAKEN && tr_state_interrupted(drag->state))
      return FALSE;
    if (result != STEP_ARRIVED)
      continue;
    /* Short of the goal with nowhere to go: perhaps a stop or a straight chain is in the way. */
    if (distance > last_miss - precision || !(release_stops(drag) || buckle(drag)))
      break;
    last_miss = distance;
    drag->radius = INFINITY;
    drag->curvature = 0;
  }
  return TRUE;
}

/* How far the goal may go on before the anchor catches up. Waypoints crowd where it moves far more
 * readily one way than another, as when a hand passes close to its shoulder. */
static double waypoint_gap(Drag *drag, double distance)
{
  const double widest = fmax(0.25 * drag->scale->shortest, distance / MOST_WAYPOINTS);
  if (distance < widest / CROWDING || tr_length(miss(drag)) > widest / CROWDING)
    return widest;
  if (!drag->linearised)
    linearise(drag);
  return widest * CLAMP(2 * tr_mobility_evenness(&drag->mobility), 1.0 / CROWDING, 1);
}

gboolean tr_drag(TrState *state, guint anchor, TrVec3 goal)
{
  const guint island = state->system->anchor_island[anchor];
  if (island == TR_NONE || !state->islands[island].holds)
    return TRUE;
  if (tr_anchor_is_planar(state->system->anchors[anchor]))
    goal.z = 0;
  if (state->system->islands[island].constraints.n == 0) {
    state->at[anchor] = goal;
    return TRUE;
  }

  Drag drag = {.state = state,
               .island = island,
               .anchor = anchor,
               .n_axes = state->system->anchors[anchor].freedoms,
               .block = state->system->islands[island].whole,
               .scale = &state->islands[island]};
  state->islands[island].lead = TR_NONE;
  tr_island_follow_pose(state, island, FALSE);
  const TrVec3 start = state->at[anchor];
  const double distance = tr_distance(start, goal);
  drag.goal = start;
  release_stops(&drag);
  gboolean finished = TRUE;
  double gone = waypoint_gap(&drag, distance);
  while (gone < distance && finished) {
    drag.goal = tr_lerp(start, goal, gone / distance);
    finished = approach(&drag, 1e-4 * drag.scale->shortest, STEPS_TO_WAYPOINT) &&
               !tr_state_interrupted(state);
    gone += waypoint_gap(&drag, distance);
  }
  drag.goal = goal;
  finished = finished && approach(&drag, drag.scale->hair / 10, STEPS_TO_GOAL);
  if ((state->islands[island].growth += distance / drag.scale->size) > 0.5)
    tr_state_measure_island(state, island);
  return finished;
}
