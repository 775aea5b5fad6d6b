#include "solvers/bone.h"

#include "solvers/joint.h"
#include "solvers/lists.h"

#include <string.h>

typedef struct {
  TrProblem *problem;
  TrBone *bone;
  TrTripod parent; /* with no anchors for the scene */
  TrQuat *turns;   /* by bone, as drawn */
  guint *carrier;  /* by anchor: the bone that last took it along, or TR_NONE */
  double size;     /* the longest bone, which stands in for a length of 0 */
} Adder;

static TrBone *bone_at(const Adder *adder, guint index)
{
  return &g_array_index(adder->problem->bones, TrBone, index);
}

static TrVec3 *place_of(const Adder *adder, guint anchor)
{
  return &g_array_index(adder->problem->at, TrVec3, anchor);
}

static gboolean is_planar(const Adder *adder, guint anchor)
{
  return tr_anchor_is_planar(g_array_index(adder->problem->anchors, TrAnchor, anchor));
}

static guint add(const Adder *adder, const TrRelation *relation, TrRole role, const guint *anchors,
                 const double *values)
{
  const guint index =
      tr_problem_add(adder->problem, relation, role, anchors, values, adder->bone->owner);
  g_array_index(adder->problem->constraints, TrConstraint, index).bone =
      adder->problem->bones->len - 1;
  return index;
}

/* `anchors` starts with those that the relation takes before the parent's. */
static guint add_against_parent(const Adder *adder, const TrRelation *relation, TrRole role,
                                const guint *first, TrJointValues values)
{
  guint anchors[TR_MAX_ANCHORS];
  const guint n_first = relation->n_anchors - TR_TRIPOD_ANCHORS;
  memcpy(anchors, first, n_first * sizeof(guint));
  memcpy(anchors + n_first, adder->parent.anchors, sizeof adder->parent.anchors);
  values.rest = adder->bone->tripod.rest;
  values.n_anchors = adder->bone->tripod.n_anchors;
  values.parent_rest = adder->parent.rest;
  values.n_anchors_of_parent = adder->parent.n_anchors;
  double numbers[sizeof values / sizeof(double)];
  memcpy(numbers, &values, sizeof values);
  return add(adder, relation, role, anchors, numbers);
}

/* Keeps an anchor at an offset from another, in the parent's axes; but not along `slack`, if that
 * is given. */
static void add_offset(const Adder *adder, guint anchor, guint from, TrVec3 offset,
                       const TrVec3 *slack)
{
  const TrVec3 first = slack ? *slack : tr_axis(0);
  const TrVec3 axes[] = {first, tr_cross(tr_square_to(first), first), tr_square_to(first)};
  const gboolean flat = is_planar(adder, anchor) && is_planar(adder, from) && offset.z == 0 &&
                        first.z == 0 && adder->parent.n_anchors < 3;
  for (guint i = slack != NULL; i < (flat ? 2U : 3U); i++)
    add_against_parent(adder, &tr_relation_offset, TR_ROLE_REQUIRED, (guint[]){anchor, from},
                       (TrJointValues){.value = tr_dot(offset, axes[i]), .parents = axes[i]});
}

static void add_distance(const Adder *adder, guint a, guint b, TrVec3 span)
{
  add(adder, &tr_relation_distance, TR_ROLE_REQUIRED, (guint[]){a, b}, (double[]){tr_length(span)});
}

/* The first bone to come to an anchor places it. */
static void move_anchor(const Adder *adder, guint anchor, guint bone, TrVec3 to)
{
  if (adder->carrier[anchor] == TR_NONE)
    *place_of(adder, anchor) = is_planar(adder, anchor) ? tr_flat(to) : to;
  adder->carrier[anchor] = bone;
}

static void seat_head(const Adder *adder)
{
  TrBone *bone = adder->bone;
  if (bone->parent == TR_NONE) {
    adder->carrier[bone->head] = MIN(adder->carrier[bone->head], adder->problem->bones->len - 1);
    return;
  }
  const TrBone *parent = bone_at(adder, bone->parent);
  if (bone->head == parent->tail) {
    bone->seat = tr_vec(0, 0, 0);
  } else if (bone->head == parent->head && parent->joint != TR_JOINT_SLIDE) {
    bone->seat = tr_neg(parent->span);
  } else if (adder->carrier[bone->head] != bone->parent || bone->head == parent->head) {
    bone->seats_head = TRUE;
    add_offset(adder, bone->head, parent->tail, bone->seat, NULL);
    move_anchor(
        adder, bone->head, bone->parent,
        tr_add(*place_of(adder, parent->tail), tr_rotate(adder->turns[bone->parent], bone->seat)));
  }
}

static guint add_leg(const Adder *adder, TrQuat turn, TrVec3 leg)
{
  const guint anchor = tr_problem_add_anchor(
      adder->problem, tr_add(*place_of(adder, adder->bone->head), tr_rotate(turn, leg)),
      !adder->bone->is_planar);
  g_array_index(adder->problem->anchors, TrAnchor, anchor).is_hidden = TRUE;
  return anchor;
}

/* The tail serves as one leg, unless the bone is too short to have a direction. */
static void add_tripod(const Adder *adder, TrQuat turn)
{
  TrBone *bone = adder->bone;
  const gboolean has_length = tr_length(bone->span) > 0;
  bone->legs[0] = has_length ? bone->span : tr_vec(adder->size, 0, 0);
  bone->legs[1] = tr_cross(tr_square_to(bone->legs[0]), bone->legs[0]);
  const guint along = has_length ? bone->tail : add_leg(adder, turn, bone->legs[0]);
  const guint side = bone->is_planar ? bone->head : add_leg(adder, turn, bone->legs[1]);
  bone->tripod = (TrTripod){{bone->head, along, side},
                            bone->is_planar ? 2 : 3,
                            tr_quat_from_axes(tr_unit(bone->legs[0]), tr_unit(bone->legs[1]))};
  add_distance(adder, bone->head, along, bone->legs[0]);
  if (!has_length)
    add(adder, &tr_relation_coincide, TR_ROLE_REQUIRED, (guint[]){bone->head, bone->tail}, NULL);
  if (bone->is_planar)
    return;
  add_distance(adder, bone->head, side, bone->legs[1]);
  add_distance(adder, along, side, tr_sub(bone->legs[1], bone->legs[0]));
}

/* A hinge has a range even with no limits, because that is what counts its whole turns. */
static void add_hinge(const Adder *adder)
{
  TrBone *bone = adder->bone;
  const TrJointValues values = {bone->drawn.amount, bone->least, bone->greatest, .own = bone->axis,
                                .parents = bone->axis};
  if (!bone->is_planar)
    add_against_parent(adder, &tr_relation_hinge, TR_ROLE_REQUIRED, bone->tripod.anchors,
                       (TrJointValues){.own = bone->axis, .parents = bone->axis});
  bone->range =
      add_against_parent(adder, &tr_relation_twist, TR_ROLE_RANGE, bone->tripod.anchors, values);
}

static void add_ball(const Adder *adder)
{
  TrBone *bone = adder->bone;
  const TrVec3 own = bone->direction;
  if (isfinite(bone->least) || isfinite(bone->greatest))
    bone->range = add_against_parent(adder, &tr_relation_twist, TR_ROLE_RANGE, bone->tripod.anchors,
                                     (TrJointValues){tr_quat_twist(bone->drawn.turn, own),
                                                     bone->least, bone->greatest, .own = own});
  if (isfinite(bone->cone))
    bone->cone_range = add_against_parent(
        adder, &tr_relation_swing, TR_ROLE_RANGE, bone->tripod.anchors,
        (TrJointValues){0, -INFINITY, bone->cone, .own = own, .parents = bone->axis});
}

static void add_slide(const Adder *adder)
{
  TrBone *bone = adder->bone;
  const double start = tr_dot(bone->span, bone->axis);
  add_offset(adder, bone->tail, bone->head, bone->span, &bone->axis);
  bone->range = add_against_parent(adder, &tr_relation_offset, TR_ROLE_RANGE,
                                   (guint[]){bone->tail, bone->head},
                                   (TrJointValues){start + bone->drawn.amount, start + bone->least,
                                                   start + bone->greatest, .parents = bone->axis});
}

static gboolean stays_in_plane(const Adder *adder)
{
  const TrBone *bone = adder->bone;
  if (!is_planar(adder, bone->head) || !is_planar(adder, bone->tail) || bone->span.z != 0 ||
      (bone->parent != TR_NONE && (!bone_at(adder, bone->parent)->is_planar || bone->seat.z != 0)))
    return FALSE;
  if (bone->joint == TR_JOINT_HINGE)
    return bone->axis.x == 0 && bone->axis.y == 0;
  return bone->joint == TR_JOINT_RIGID || (bone->joint == TR_JOINT_SLIDE && bone->axis.z == 0);
}

static void add_bone(Adder *adder, guint index)
{
  TrBone *bone = adder->bone = bone_at(adder, index);
  const gboolean is_root = bone->parent == TR_NONE;
  adder->parent = is_root ? (TrTripod){{bone->head, bone->head, bone->head}, 0, TR_NO_TURN}
                          : bone_at(adder, bone->parent)->tripod;
  /* Beside others, a bone this short has a direction that is all rounding. */
  if (tr_length(bone->span) < 1e-9 * adder->size)
    bone->span = tr_vec(0, 0, 0);
  bone->direction = tr_unit(bone->span);
  bone->constraint = adder->problem->constraints->len;
  bone->range = bone->cone_range = TR_NONE;
  bone->tripod = adder->parent;
  bone->is_planar = stays_in_plane(adder);
  seat_head(adder);

  const TrQuat turn = adder->turns[index] =
      tr_quat_times(is_root ? TR_NO_TURN : adder->turns[bone->parent], bone->drawn.turn);
  move_anchor(
      adder, bone->tail, index,
      tr_add(*place_of(adder, bone->head), tr_rotate(turn, tr_bone_reach(bone, bone->drawn))));
  if (tr_bone_turns(bone))
    add_tripod(adder, turn);
  if (bone->joint == TR_JOINT_HINGE)
    add_hinge(adder);
  else if (bone->joint == TR_JOINT_BALL)
    add_ball(adder);
  else if (bone->joint == TR_JOINT_SLIDE)
    add_slide(adder);
  else
    add_offset(adder, bone->tail, bone->head, bone->span, NULL);
}

void tr_problem_add_bones(TrProblem *problem, const TrBone *bones, guint n_bones)
{
  if (n_bones == 0)
    return;
  g_autofree TrQuat *turns = g_new(TrQuat, n_bones);
  g_autofree guint *carrier = tr_index_map_new(problem->anchors->len);
  Adder adder = {.problem = problem, .turns = turns, .carrier = carrier};
  for (guint i = 0; i < n_bones; i++)
    adder.size = fmax(adder.size, tr_length(bones[i].span));
  adder.size = adder.size > 0 ? adder.size : 1;
  g_autofree TrVec3 *drawing = g_memdup2(problem->at->data, problem->at->len * sizeof(TrVec3));
  for (guint i = 0; i < n_bones; i++) {
    g_array_append_val(problem->bones, bones[i]);
    bone_at(&adder, i)->is_typed =
        (bones[i].drawn.amount != 0 || tr_length(bones[i].drawn.turn.v) > 0) &&
        tr_distance(tr_sub(drawing[bones[i].tail], drawing[bones[i].head]), bones[i].span) == 0;
    add_bone(&adder, i);
  }
}

TrJointPose tr_bone_measure(const TrBone *bone, const TrVec3 *at, double near, TrQuat turn,
                            TrQuat parent_turn)
{
  const TrQuat local = tr_quat_against(turn, parent_turn);
  if (bone->joint == TR_JOINT_BALL)
    return (TrJointPose){0, local};
  if (bone->joint == TR_JOINT_HINGE)
    return tr_bone_pose(bone, near + tr_wrap(tr_quat_twist(local, bone->axis) - near));
  const TrVec3 span = tr_unrotate(parent_turn, tr_sub(at[bone->tail], at[bone->head]));
  return tr_bone_pose(
      bone, bone->joint == TR_JOINT_SLIDE ? tr_dot(tr_sub(span, bone->span), bone->axis) : 0);
}
