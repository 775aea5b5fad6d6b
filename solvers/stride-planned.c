/* Runs a plan: the closed-form steps and their branch guards. */
#include "solvers/descend.h"
#include "solvers/elbow.h"
#include "solvers/film.h"
#include "solvers/plan.h"
#include "solvers/stride.h"

/* A joint whose two links are within this sine of a straight line is flat. */
#define FLAT (2 * TR_CROSSING_SWING)

/* The two places that a joint can take: middle + across and middle - across. */
typedef struct {
  TrVec3 middle, across;
  double sine2;    /* of the angle between the joint's links, squared */
  double old_sine; /* the same before the step, signed by the side that the joint was on */
  double swing2;   /* how far the step may have swung the links, squared */
  gboolean misses; /* it is known to pass by the singular pose, however near */
  TrVec3 carried;  /* how far what it hangs from has moved */
} Joint;

static double radius(const TrState *state, const TrStep *step, guint i)
{
  return state->values[step->value[i]] * step->factor[i];
}

static TrVec3 predict(const TrState *state, guint anchor, const TrStride *stride)
{
  return tr_add_scaled(state->before[anchor], state->velocity[anchor], stride->advance);
}

static TrVerdict judge(const Joint *joint, const TrStride *stride)
{
  if (stride->cold || joint->sine2 >= 4 * joint->swing2)
    return TR_STRIDE_SAFE;
  if (joint->misses)
    return TR_STRIDE_REFUSED;
  if (joint->swing2 <= TR_CROSSING_SWING * TR_CROSSING_SWING)
    return TR_STRIDE_CROSSING;
  /* Flat before and after: three bars in line that ride on a moving link. */
  if (joint->sine2 <= FLAT * FLAT && fabs(joint->old_sine) <= FLAT)
    return TR_STRIDE_SAFE;
  return TR_STRIDE_REFUSED;
}

/* Keeps the joint on its side, except at a flat pose, where it goes on the way it was going. */
static TrVerdict choose_side(TrState *state, guint anchor, const Joint *joint,
                             const TrStride *stride)
{
  const TrVerdict verdict = judge(joint, stride);
  double side = joint->old_sine;
  if (stride->cold && anchor == stride->flip)
    side = side < 0 ? 1 : -1;
  const gboolean was_flat = fabs(side) < 1e-7;
  if (stride->advance != 0 && (joint->sine2 < 4 * joint->swing2 || was_flat))
    side = tr_dot(tr_sub(predict(state, anchor, stride), joint->middle), joint->across);
  else if (was_flat && !stride->cold && joint->sine2 < 4 * joint->swing2)
    /* With no history, it leaves as a parallelogram would. */
    side =
        tr_dot(tr_sub(tr_add(state->before[anchor], joint->carried), joint->middle), joint->across);
  state->at[anchor] = tr_add_scaled(joint->middle, joint->across, side < 0 ? -1 : 1);
  return verdict;
}

/* Where the two circles are one, as when a kite folds, any place on it holds. */
static TrVerdict place_on_one_circle(TrState *state, const TrStep *step, double swing2,
                                     const TrStride *stride)
{
  const TrVec3 centre = state->at[step->from[0]];
  const TrVec3 toward = tr_unit(tr_sub(predict(state, step->target, stride), centre));
  state->at[step->target] = tr_add_scaled(centre, toward, radius(state, step, 0));
  const double old_gap = tr_distance(state->before[step->from[0]], state->before[step->from[1]]);
  const Joint joint = {.old_sine = old_gap / radius(state, step, 0), .swing2 = swing2};
  return judge(&joint, stride);
}

/* A dyad near a flat pose, out of reach, or with no step behind it. */
static G_GNUC_NO_INLINE TrVerdict place_dyad_with_care(TrState *state, const TrStep *step,
                                                       double hair, const TrStride *stride)
{
  const TrVec3 a = state->at[step->from[0]];
  const TrVec3 base = tr_sub(state->at[step->from[1]], a);
  const TrVec3 old_base = tr_sub(state->before[step->from[1]], state->before[step->from[0]]);
  const TrVec3 old_arm = tr_sub(state->before[step->target], state->before[step->from[0]]);
  const double ra = radius(state, step, 0);
  const double rb = radius(state, step, 1);
  const double gap = tr_length(base);
  if (gap - (ra + rb) > hair || fabs(ra - rb) - gap > hair || MIN(ra, rb) <= 0)
    return TR_STRIDE_REFUSED;

  const double swing = fmax(stride->size, tr_distance(base, old_base) / MIN(ra, rb));
  if (gap <= 4 * hair)
    return place_on_one_circle(state, step, swing * swing, stride);
  const double along = CLAMP((gap * gap + ra * ra - rb * rb) / (2 * gap), -ra, ra);
  const double height = sqrt((ra - along) * (ra + along));
  const double sine = height * gap / (ra * rb);
  /* A kite's two centres meet head on, so a miss shows in full rather than as its square. */
  const double passing = fabs(tr_cross_z(old_base, tr_unit(tr_sub(base, old_base))));
  const gboolean misses = gap < 10 * FLAT * ra && (passing > 8 * hair || fabs(ra - rb) > hair) &&
                          tr_length(old_base) > 4 * hair && tr_distance(base, old_base) > hair;
  const Joint joint = {.middle = tr_add_scaled(a, base, along / gap),
                       .across = tr_scale(tr_left(base), height / gap),
                       .sine2 = sine * sine,
                       .old_sine = tr_cross_z(old_base, old_arm) / (ra * rb),
                       .swing2 = swing * swing,
                       .misses = misses,
                       .carried =
                           tr_add(tr_sub(a, state->before[step->from[0]]),
                                  tr_sub(state->at[step->from[1]], state->before[step->from[1]]))};
  return choose_side(state, step->target, &joint, stride);
}

/* The common case of the above, well clear of flat, in one division and one square root. */
static inline gboolean place_dyad(TrState *state, const TrStep *step, double stride2)
{
  const TrVec3 *a = &state->at[step->from[0]];
  const TrVec3 *b = &state->at[step->from[1]];
  const TrVec3 *old_a = &state->before[step->from[0]];
  const TrVec3 *old_b = &state->before[step->from[1]];
  const TrVec3 *old = &state->before[step->target];
  const double x = b->x - a->x;
  const double y = b->y - a->y;
  const double old_x = old_b->x - old_a->x;
  const double old_y = old_b->y - old_a->y;
  const double ra2 = radius(state, step, 0) * radius(state, step, 0);
  const double rb2 = radius(state, step, 1) * radius(state, step, 1);
  const double gap2 = x * x + y * y;
  const double along = gap2 + ra2 - rb2;
  /* (2 ra rb sine)^2, by Heron's formula */
  const double spread = 4 * gap2 * ra2 - along * along;
  const double moved2 = (x - old_x) * (x - old_x) + (y - old_y) * (y - old_y);
  const double old_side = old_x * (old->y - old_a->y) - old_y * (old->x - old_a->x);
  if (spread <= 16 * (stride2 * ra2 * rb2 + moved2 * (ra2 + rb2)) ||
      old_side * old_side <= 1e-14 * ra2 * rb2)
    return FALSE;

  const double across = copysign(sqrt(spread), old_side);
  const double scale = 0.5 / gap2;
  state->at[step->target].x = a->x + (along * x - across * y) * scale;
  state->at[step->target].y = a->y + (along * y + across * x) * scale;
  return TRUE;
}

static TrVerdict place_slide(TrState *state, const TrStep *step, double hair,
                             const TrStride *stride)
{
  const TrVec3 *at = state->at;
  const TrVec3 *old = state->before;
  const guint centre = step->from[0];
  const TrVec3 along = tr_unit(tr_sub(at[step->from[2]], at[step->from[1]]));
  const TrVec3 old_along = tr_unit(tr_sub(old[step->from[2]], old[step->from[1]]));
  const TrVec3 lever = tr_sub(at[centre], at[step->from[1]]);
  const double r = radius(state, step, 0);
  const double to_line = state->values[step->value[1]] - tr_cross_z(along, lever);
  if (fabs(to_line) - r > hair || r <= 0)
    return TR_STRIDE_REFUSED;

  const double reach = sqrt(fmax(0, (r - to_line) * (r + to_line)));
  const double moved = tr_distance(lever, tr_sub(old[centre], old[step->from[1]])) +
                       tr_distance(along, old_along) * (r + tr_length(lever));
  const double swing = fmax(stride->size, moved / r);
  const Joint joint = {.middle = tr_add_scaled(at[centre], tr_left(along), to_line),
                       .across = tr_scale(along, reach),
                       .sine2 = reach * reach / (r * r),
                       .old_sine = tr_dot(tr_sub(old[step->target], old[centre]), old_along) / r,
                       .swing2 = swing * swing};
  return choose_side(state, step->target, &joint, stride);
}

static inline void place_carried(TrVec3 *at, const TrStep *step)
{
  const TrVec3 *a = &at[step->from[0]];
  const double x = at[step->from[1]].x - a->x;
  const double y = at[step->from[1]].y - a->y;
  at[step->target].x = a->x + step->factor[0] * x - step->factor[1] * y;
  at[step->target].y = a->y + step->factor[0] * y + step->factor[1] * x;
}

static void place_crank(TrState *state, const TrStep *step)
{
  const TrVec3 arm =
      tr_polar(radius(state, step, 0) * step->factor[1], state->values[step->value[1]]);
  state->at[step->target] = tr_add(state->at[step->from[0]], arm);
}

static TrVerdict solve_block(TrState *state, guint island, const TrStep *step,
                             const TrStride *stride)
{
  const TrBlock *block = g_ptr_array_index(state->system->blocks, step->target);
  if (!stride->cold)
    return tr_stride_block(state, island, block, stride);
  return tr_descend(state, island, block, TR_ROWS_ALL) ? TR_STRIDE_SAFE : TR_STRIDE_REFUSED;
}

static TrVerdict check(const TrState *state, guint island, guint constraint)
{
  const TrIslandState *scale = &state->islands[island];
  const gboolean is_stop = state->system->constraints[constraint].role == TR_ROLE_RANGE;
  const double allowed = is_stop ? scale->hair / 50 : scale->hair;
  return tr_constraint_error(state, constraint) <= allowed ? TR_STRIDE_SAFE : TR_STRIDE_REFUSED;
}

static G_GNUC_NO_INLINE TrVerdict take_step(TrState *state, guint island, const TrStep *step,
                                            const TrStride *stride)
{
  switch (step->type) {
  case TR_STEP_CARRY:
    place_carried(state->at, step);
    return TR_STRIDE_SAFE;
  case TR_STEP_CRANK:
    place_crank(state, step);
    return TR_STRIDE_SAFE;
  case TR_STEP_DYAD:
    return place_dyad_with_care(state, step, state->islands[island].hair, stride);
  case TR_STEP_SLIDE:
    return place_slide(state, step, state->islands[island].hair, stride);
  case TR_STEP_BLOCK:
    return solve_block(state, island, step, stride);
  case TR_STEP_CHECK:
    return check(state, island, step->target);
  }
  return TR_STRIDE_REFUSED;
}

TrVerdict tr_stride_planned(TrState *state, guint island, const TrStride *stride)
{
  const TrStep *step = state->system->steps + state->system->islands[island].first_step;
  const TrStep *end = step + state->system->islands[island].n_steps;
  const double stride2 = stride->cold ? INFINITY : stride->size * stride->size;
  const gboolean limps = state->islands[island].limps;
  TrVerdict worst = TR_STRIDE_SAFE;
  for (; step < end && worst != TR_STRIDE_REFUSED; step++) {
    if (G_UNLIKELY(limps) && state->is_skipped[step - state->system->steps])
      continue;
    if (step->type == TR_STEP_DYAD && place_dyad(state, step, stride2))
      continue;
    const TrVerdict verdict = take_step(state, island, step, stride);
    worst = MAX(worst, verdict);
    if (state->film && stride->cold && step->type < TR_STEP_BLOCK)
      tr_film_record(state->film, state, island);
  }
  return worst;
}

static gboolean has_strained_anchor(const TrState *state, guint constraint)
{
  const TrConstraint *self = &state->system->constraints[constraint];
  for (guint k = 0; k < self->relation->n_anchors; k++)
    if (state->is_strained[self->anchors[k]])
      return TRUE;
  return FALSE;
}

static gboolean rests_on_strain(const TrState *state, const TrStep *step)
{
  static const guint n_sources[] = {
      [TR_STEP_CARRY] = 2, [TR_STEP_CRANK] = 1, [TR_STEP_DYAD] = 2, [TR_STEP_SLIDE] = 3};
  if (step->type == TR_STEP_CHECK)
    return has_strained_anchor(state, step->target);
  gboolean rests = FALSE;
  if (step->type == TR_STEP_BLOCK) {
    const TrBlock *block = g_ptr_array_index(state->system->blocks, step->target);
    for (guint i = 0; i < block->n_items; i++)
      rests |= has_strained_anchor(state, block->items[i].constraint);
    return rests;
  }
  for (guint i = 0; i < n_sources[step->type]; i++)
    rests |= state->is_strained[step->from[i]];
  return rests;
}

void tr_stride_salvage(TrState *state, guint island)
{
  const TrSystem *system = state->system;
  const TrIsland *self = &system->islands[island];
  const TrStride stride = {.cold = TRUE, .flip = TR_NONE};
  tr_pose_copy(state->before, state->at, self->anchors);
  for (guint i = 0; i < self->anchors.n; i++)
    state->is_strained[self->anchors.items[i]] = FALSE;
  tr_elbows_remember(state, island);
  for (guint i = self->first_step; i < self->first_step + self->n_steps; i++) {
    const TrStep *step = &system->steps[i];
    state->is_skipped[i] = rests_on_strain(state, step) ||
                           take_step(state, island, step, &stride) == TR_STRIDE_REFUSED;
    if (!state->is_skipped[i] || step->type == TR_STEP_CHECK)
      continue;
    const TrIndices placed = step->type == TR_STEP_BLOCK
                                 ? tr_block_anchors(g_ptr_array_index(system->blocks, step->target))
                                 : (TrIndices){&step->target, 1};
    for (guint k = 0; k < placed.n; k++)
      state->is_strained[placed.items[k]] = TRUE;
  }
  /* Only the strained need their drawn side, for when they come to hold. */
  for (guint i = 0; i < self->anchors.n; i++)
    if (!state->is_strained[self->anchors.items[i]])
      state->side[self->anchors.items[i]] = 0;
  state->islands[island].limps = TRUE;
}
