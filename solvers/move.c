#include "solvers/move.h"

#include "solvers/descend.h"
#include "solvers/elbow.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/stride.h"

#define LONGEST_STRIDE 0.2
/* A limit is found to this. */
#define SHORTEST_STRIDE 1e-13
/* A loose joint can stay by its stop however far the rest moves, so strides shrink only to this. */
#define JOINT_STOP_STRIDE 0.005
/* In sizes of an island. Striding further would take minutes, or years for a bar of 1e-9. */
#define FURTHEST_CARRY 1e5
/* So many tiny strides in a row are a limit being crept up to, or a figure that has collapsed. */
enum { MOST_CREEPING_STRIDES = 1500 };
/* A rough move stops once this many short strides have been refused. */
enum { MOST_ROUGH_REFUSALS = 12 };

typedef struct {
  TrState *state;
  const TrMove *move;
  guint n_moving;     /* islands, listed in the state's `moving` */
  guint lead;         /* the change that velocities are measured by */
  gboolean resizes;   /* something other than an angle changes */
  gboolean has_pins;  /* a pinned anchor moves */
  gboolean iterates;  /* some island that holds has more than closed-form steps */
  gboolean unplanned; /* solve each island as a whole */
  guint refusals;
  double fraction;
} Walk;

static const TrConstraint *constraint_of(const TrState *state, const TrChange *change)
{
  return &state->system->constraints[state->system->value_constraint[change->value]];
}

static guint island_of(const TrState *state, const TrChange *change)
{
  return state->system->constraint_island[state->system->value_constraint[change->value]];
}

static const TrIsland *moving_island(const Walk *walk, guint i)
{
  return &walk->state->system->islands[walk->state->moving[i]];
}

void tr_move_set_values(TrState *state, const TrMove *move, const double *from, double fraction)
{
  const gboolean curved = move->path && fraction > 0 && fraction < 1;
  if (curved)
    move->path(fraction, state->values, move->user_data);
  for (guint i = 0; i < move->n_changes; i++) {
    const TrChange *change = &move->changes[i];
    if (!curved)
      state->values[change->value] =
          fraction == 1 ? change->to : from[i] + fraction * (change->to - from[i]);
    if (island_of(state, change) == TR_NONE)
      tr_state_place_pin(state, constraint_of(state, change)->anchors[0]);
  }
}

/* The size of the smallest island that a pinned anchor borders. */
static double size_around_pin(const TrState *state, guint anchor)
{
  const TrIndices on = tr_lists_get(&state->system->anchor_constraints, anchor);
  double size = INFINITY;
  for (guint i = 0; i < on.n; i++)
    if (state->system->constraint_island[on.items[i]] != TR_NONE)
      size = fmin(size, state->islands[state->system->constraint_island[on.items[i]]].size);
  return size;
}

/* What a change of this value is large or small against, at present. */
static double yardstick(const TrState *state, const TrChange *change, double from)
{
  const TrConstraint *constraint = constraint_of(state, change);
  const guint island = island_of(state, change);
  const double value = fabs(state->values[change->value]);
  switch (constraint->relation->quantity) {
  case TR_QUANTITY_ANGLE:
    return 1;
  case TR_QUANTITY_RATIO:
    return MAX(value, 1e-2);
  case TR_QUANTITY_NUMBER:
    return change->to == from ? 1 : MAX(value, 0.1 * fabs(change->to - from));
  case TR_QUANTITY_LENGTH:
    return MAX(value, 1e-2 * state->islands[island].size);
  case TR_QUANTITY_POSITION:
    break;
  }
  return island == TR_NONE ? size_around_pin(state, constraint->anchors[0])
                           : state->islands[island].size;
}

double tr_move_size(const TrState *state, const TrMove *move, const double *from)
{
  double size = 0;
  for (guint i = 0; i < move->n_changes; i++) {
    const double part =
        fabs(move->changes[i].to - from[i]) / yardstick(state, &move->changes[i], from[i]);
    size = MAX(size, part);
  }
  return size;
}

static void enlist(Walk *walk, guint island)
{
  TrState *state = walk->state;
  if (island == TR_NONE || state->is_moving[island] || !tr_island_can_run(state, island))
    return;
  state->is_moving[island] = TRUE;
  walk->iterates |= !state->system->islands[island].closed_form && state->islands[island].holds;
  state->moving[walk->n_moving++] = island;
}

static void begin(Walk *walk)
{
  TrState *state = walk->state;
  for (guint i = 0; i < walk->move->n_changes; i++) {
    const TrChange *change = &walk->move->changes[i];
    const TrConstraint *constraint = constraint_of(state, change);
    state->from[i] = state->values[change->value];
    if (change->to == state->from[i])
      continue;
    walk->lead = MIN(walk->lead, i);
    walk->resizes |= constraint->relation->quantity != TR_QUANTITY_ANGLE;
    enlist(walk, island_of(state, change));
    if (island_of(state, change) != TR_NONE)
      continue;
    walk->has_pins = TRUE;
    const TrIndices on = tr_lists_get(&state->system->anchor_constraints, constraint->anchors[0]);
    for (guint k = 0; k < on.n; k++)
      enlist(walk, state->system->constraint_island[on.items[k]]);
  }
  for (guint i = 0; i < walk->n_moving; i++)
    state->is_moving[state->moving[i]] = FALSE;
}

/* Between strides, a pinned anchor is where it was before. */
static void rest_pins(const Walk *walk)
{
  TrState *state = walk->state;
  for (guint i = 0; walk->has_pins && i < walk->move->n_changes; i++)
    if (island_of(state, &walk->move->changes[i]) == TR_NONE) {
      const guint anchor = constraint_of(state, &walk->move->changes[i])->anchors[0];
      state->before[anchor] = state->at[anchor];
    }
}

static void go_to(Walk *walk, double fraction)
{
  walk->fraction = fraction;
  tr_move_set_values(walk->state, walk->move, walk->state->from, fraction);
  rest_pins(walk);
}

static void save(const Walk *walk, const TrVec3 *pose, TrCheckpoint *checkpoint)
{
  for (guint i = 0; i < walk->n_moving; i++) {
    tr_pose_copy(checkpoint->at, pose, moving_island(walk, i)->anchors);
    tr_pose_copy(checkpoint->velocity, walk->state->velocity, moving_island(walk, i)->anchors);
  }
}

static void restore(Walk *walk, const TrCheckpoint *checkpoint, double fraction)
{
  for (guint i = 0; i < walk->n_moving; i++) {
    tr_pose_copy(walk->state->at, checkpoint->at, moving_island(walk, i)->anchors);
    tr_pose_copy(walk->state->velocity, checkpoint->velocity, moving_island(walk, i)->anchors);
  }
  go_to(walk, fraction);
}

/* A range could be left and entered again within one stride, by about its square. */
static gboolean may_have_skipped_a_stop(const TrState *state, guint island, double size)
{
  const TrIndices slack = state->system->islands[island].slack;
  const TrIslandState *scale = &state->islands[island];
  for (guint i = 0; i < slack.n && size * size * scale->size > scale->hair; i++) {
    const TrConstraint *range = &state->system->constraints[slack.items[i]];
    if (range->role != TR_ROLE_RANGE || (range->bone != TR_NONE && size <= JOINT_STOP_STRIDE))
      continue;
    const double *values = state->values + range->value;
    const double now = tr_constraint_measure(state, slack.items[i]);
    const double margin = fmin(now - values[1], values[2] - now) * state->arm[slack.items[i]];
    const double old_margin =
        fmin(values[0] - values[1], values[2] - values[0]) * state->arm[slack.items[i]];
    const gboolean rests = margin <= scale->hair && old_margin <= scale->hair;
    if (!rests && margin < size * size * scale->size)
      return TRUE;
  }
  return FALSE;
}

/* Tries to get to `fraction`. A refused stride leaves the pose as it was. */
static TrVerdict try_stride(const Walk *walk, double fraction, double size, double advance)
{
  TrState *state = walk->state;
  const guint lead = walk->move->changes[walk->lead].value;
  tr_move_set_values(state, walk->move, state->from, fraction);
  TrVerdict worst = TR_STRIDE_SAFE;
  guint tried = 0;
  for (; tried < walk->n_moving && worst != TR_STRIDE_REFUSED; tried++) {
    const guint index = state->moving[tried];
    const TrIsland *island = moving_island(walk, tried);
    const TrStride stride = {.size = size,
                             .advance = state->islands[index].lead == lead ? advance : 0};
    tr_pose_copy(state->before, state->at, island->anchors);
    const TrVerdict verdict = walk->unplanned && !state->islands[index].limps
                                  ? tr_stride_block(state, index, island->whole, &stride)
                                  : tr_stride_planned(state, index, &stride);
    worst = MAX(worst, verdict);
    if (!island->closed_form && worst != TR_STRIDE_REFUSED &&
        may_have_skipped_a_stop(state, index, size))
      worst = TR_STRIDE_REFUSED;
  }
  for (guint i = 0; worst == TR_STRIDE_REFUSED && i < tried; i++)
    tr_pose_copy(state->at, state->before, moving_island(walk, i)->anchors);
  return worst;
}

static void accept_stride(const Walk *walk, TrVerdict verdict, double size, double advance)
{
  TrState *state = walk->state;
  for (guint i = 0; i < walk->n_moving; i++) {
    const guint index = state->moving[i];
    const TrIsland *island = moving_island(walk, i);
    if (state->stance && verdict == TR_STRIDE_SAFE)
      tr_keep_joints(state, index);
    /* A sliver of a stride, or one in a crossing, would give a velocity that is all rounding. */
    const gboolean has_history =
        state->islands[index].lead == walk->move->changes[walk->lead].value;
    if (size > 10 * SHORTEST_STRIDE && (verdict == TR_STRIDE_SAFE || !has_history)) {
      const double rate = 1 / advance;
      for (guint k = 0; k < island->anchors.n; k++) {
        const guint anchor = island->anchors.items[k];
        state->velocity[anchor] = tr_scale(tr_sub(state->at[anchor], state->before[anchor]), rate);
      }
      state->islands[index].lead = walk->move->changes[walk->lead].value;
    }
    if (!island->closed_form)
      tr_island_follow_pose(state, index, FALSE);
    state->islands[index].is_astray = TRUE;
    if (walk->resizes && (state->islands[index].growth += size) > 0.5)
      tr_state_measure_island(state, index);
  }
  rest_pins(walk);
  if (state->stance && verdict == TR_STRIDE_SAFE)
    tr_pursue(state);
}

static gboolean is_tired(const Walk *walk)
{
  return walk->move->is_rough && walk->refusals >= MOST_ROUGH_REFUSALS;
}

static TrMoveOutcome follow(Walk *walk)
{
  TrState *state = walk->state;
  const double lead_change = walk->move->changes[walk->lead].to - state->from[walk->lead];
  double rate = tr_move_size(state, walk->move, state->from);
  double longest = LONGEST_STRIDE;
  double safe_fraction = -1; /* where the crossing under way began */
  for (guint tries = 1, creeping = 0; walk->fraction < 1; tries++) {
    /* Equal strides, so that the last is never a sliver. */
    const double remaining = 1 - walk->fraction;
    const gboolean last = remaining * rate <= longest;
    const double span = last ? remaining : remaining / ceil(remaining * rate / longest);
    const double fraction = last ? 1 : walk->fraction + span;
    const double size = span * rate;
    if (fraction == walk->fraction || longest < SHORTEST_STRIDE ||
        creeping > MOST_CREEPING_STRIDES || is_tired(walk)) {
      /* At a toggle the two branches cannot be told apart. Stop just short, where they can. */
      if (safe_fraction >= 0)
        restore(walk, &state->safe, safe_fraction);
      go_to(walk, walk->fraction);
      return TR_MOVE_STOPPED;
    }
    /* Each call gets somewhere, or a slow scene would never move. */
    if (tries % 2 == 0 && walk->fraction > 0 && tr_state_interrupted(state)) {
      go_to(walk, walk->fraction);
      return TR_MOVE_INTERRUPTED;
    }

    const TrVerdict verdict = try_stride(walk, fraction, size, span * lead_change);
    if (verdict == TR_STRIDE_REFUSED) {
      longest = size / 2;
      walk->refusals += size < JOINT_STOP_STRIDE;
      continue;
    }
    if (verdict == TR_STRIDE_SAFE) {
      safe_fraction = -1;
    } else if (safe_fraction < 0) {
      save(walk, state->before, &state->safe);
      safe_fraction = walk->fraction;
    }
    accept_stride(walk, verdict, size, span * lead_change);
    walk->fraction = fraction;
    creeping = size < TR_CROSSING_SWING * (walk->iterates ? 5 : 0.01) ? creeping + 1 : 0;
    longest = MIN(1.5 * longest, LONGEST_STRIDE);
    if (walk->resizes && !last)
      rate = tr_move_size(state, walk->move, state->from);
  }
  return TR_MOVE_ARRIVED;
}

/* A plan counts equations, so a redundant one can hide a freedom that a later step needs. Solving
 * each island as a whole tells such a false limit from a true one. */
static TrMoveOutcome follow_unplanned(Walk *walk)
{
  if (!walk->iterates)
    return TR_MOVE_STOPPED;

  TrState *state = walk->state;
  const double limit = walk->fraction;
  save(walk, state->at, &state->planned);
  walk->unplanned = TRUE;
  walk->refusals = 0;
  const TrMoveOutcome outcome = follow(walk);
  const double gained = (walk->fraction - limit) * tr_move_size(state, walk->move, state->from);
  if (outcome != TR_MOVE_ARRIVED && gained < 1e-4)
    restore(walk, &state->planned, limit);
  return outcome;
}

/* The strained parts of a limping island are dragged along, and may come to hold. */
static void bring_strained_along(const Walk *walk)
{
  for (guint i = 0; i < walk->n_moving; i++) {
    TrIslandState *island = &walk->state->islands[walk->state->moving[i]];
    if (!island->limps)
      continue;
    tr_elbows_restore(walk->state, walk->state->moving[i]);
    island->holds = tr_descend(walk->state, walk->state->moving[i], moving_island(walk, i)->whole,
                               TR_ROWS_STRAINED);
    island->limps = !island->holds;
    island->lead = island->holds ? TR_NONE : island->lead;
  }
}

static gboolean goes_too_far(const Walk *walk)
{
  const TrState *state = walk->state;
  for (guint i = 0; i < walk->move->n_changes; i++) {
    const TrChange *change = &walk->move->changes[i];
    if (constraint_of(state, change)->relation->quantity == TR_QUANTITY_POSITION &&
        fabs(change->to - state->from[i]) >
            FURTHEST_CARRY * yardstick(state, change, state->from[i]))
      return TRUE;
  }
  return FALSE;
}

TrMoveResult tr_move(TrState *state, const TrMove *move)
{
  Walk walk = {.state = state, .move = move, .lead = TR_NONE};
  begin(&walk);
  if (walk.n_moving == 0) {
    go_to(&walk, 1);
    tr_pursue(state);
    return (TrMoveResult){TR_MOVE_ARRIVED, 1};
  }
  if (goes_too_far(&walk))
    return (TrMoveResult){TR_MOVE_STOPPED, 0};
  state->tangent.anchor = TR_NONE;
  TrMoveOutcome outcome = follow(&walk);
  if (outcome == TR_MOVE_STOPPED)
    outcome = follow_unplanned(&walk);
  bring_strained_along(&walk);
  if (state->stance)
    tr_pursue(state);
  return (TrMoveResult){outcome, walk.fraction};
}
