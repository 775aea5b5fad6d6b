#include "solvers/joint.h"

#include <string.h>

enum { N_VALUES = sizeof(TrJointValues) / sizeof(double) };

typedef struct {
  TrJointValues values;
  const TrVec3 *at;
  TrTripod tripod, parent;
  TrQuat turn, parent_turn;
} Joint;

static Joint joint_of(const TrVec3 *at, const double *values)
{
  Joint joint = {.at = at};
  memcpy(&joint.values, values, sizeof joint.values);
  joint.tripod = (TrTripod){.n_anchors = (guint)joint.values.n_anchors, .rest = joint.values.rest};
  joint.parent = (TrTripod){.n_anchors = (guint)joint.values.n_anchors_of_parent,
                            .rest = joint.values.parent_rest};
  return joint;
}

static Joint joint_between_tripods(const TrVec3 *at, const double *values)
{
  Joint joint = joint_of(at, values);
  joint.turn = tr_tripod_turn(&joint.tripod, at);
  joint.parent_turn = tr_tripod_turn(&joint.parent, at + TR_TRIPOD_ANCHORS);
  return joint;
}

/* Turning both together changes nothing, so the parent's gradient is the opposite of the bone's. */
static void chain(const Joint *joint, TrVec3 by_turn, TrVec3 *gradient)
{
  tr_tripod_chain(&joint->tripod, joint->at, by_turn, gradient);
  tr_tripod_chain(&joint->parent, joint->at + TR_TRIPOD_ANCHORS, tr_neg(by_turn),
                  gradient + TR_TRIPOD_ANCHORS);
}

static void twist(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const Joint joint = joint_between_tripods(at, values);
  const TrQuat local = tr_quat_against(joint.turn, joint.parent_turn);
  out->residual[0] = tr_wrap(tr_quat_twist(local, joint.values.own) - values[0]);
  chain(&joint, tr_rotate(joint.parent_turn, tr_quat_twist_gradient(local, joint.values.own)),
        out->gradient[0]);
}

static void swing(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const Joint joint = joint_between_tripods(at, values);
  const TrVec3 own = tr_rotate(joint.turn, joint.values.own);
  const TrVec3 middle = tr_rotate(joint.parent_turn, joint.values.parents);
  out->residual[0] = tr_angle_between(middle, own) - values[0];
  chain(&joint, tr_unit(tr_cross(middle, own)), out->gradient[0]);
}

/* The stereographic projection of one axis about the other, which has no false root where they are
 * opposed. */
static void hinge(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const Joint joint = joint_between_tripods(at, values);
  const TrVec3 own = tr_rotate(joint.turn, joint.values.own);
  const TrVec3 parents = tr_rotate(joint.parent_turn, joint.values.parents);
  const double nearness = fmax(1 + tr_dot(own, parents), 1e-9);
  TrVec3 across = tr_rotate(joint.turn, tr_square_to(joint.values.own));
  for (guint row = 0; row < 2; row++, across = tr_cross(own, across)) {
    const double tilt = tr_dot(across, parents) / nearness;
    out->residual[row] = 2 * tilt;
    chain(&joint, tr_scale(tr_cross(tr_add_scaled(across, own, -tilt), parents), 2 / nearness),
          out->gradient[row]);
  }
}

static void offset(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const Joint joint = joint_of(at, values);
  const TrVec3 along = tr_rotate(tr_tripod_turn(&joint.parent, at + 2), joint.values.parents);
  const TrVec3 span = tr_sub(at[0], at[1]);
  out->residual[0] = tr_dot(span, along) - values[0];
  out->gradient[0][0] = along;
  out->gradient[0][1] = tr_neg(along);
  tr_tripod_chain(&joint.parent, at + 2, tr_cross(along, span), out->gradient[0] + 2);
}

const TrRelation tr_relation_twist = {6, N_VALUES, 1, TR_QUANTITY_ANGLE, .evaluate = twist};
const TrRelation tr_relation_swing = {6, N_VALUES, 1, TR_QUANTITY_ANGLE, .evaluate = swing};
const TrRelation tr_relation_hinge = {6, N_VALUES, 2, TR_QUANTITY_ANGLE, .evaluate = hinge};
const TrRelation tr_relation_offset = {5, N_VALUES, 1, TR_QUANTITY_POSITION, .evaluate = offset};
