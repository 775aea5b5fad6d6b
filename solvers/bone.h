/* A bone is a rigid body on a joint. It is compiled twice over: as anchors and constraints, which
 * is all that planning, continuation and diagnosis see, and as a joint with coordinates, in which
 * goals and drags are solved. Everything at rest is in the scene's coordinates. */
#pragma once

#include "solvers/problem.h"
#include "solvers/tripod.h"

typedef enum { TR_JOINT_HINGE, TR_JOINT_BALL, TR_JOINT_SLIDE, TR_JOINT_RIGID } TrJoint;

/* From rest, against the parent. */
typedef struct {
  double amount; /* a hinge's radians, with whole turns, or how far it has slid */
  TrQuat turn;
} TrJointPose;

struct TrBone {
  guint owner;
  guint parent; /* an earlier bone, or TR_NONE for the scene */
  guint head, tail;
  TrJoint joint;
  TrVec3 span;            /* from its head to its tail, at rest */
  TrVec3 seat;            /* from its parent's tail to its head, at rest */
  TrVec3 axis;            /* of a hinge or a slide, or the middle of a ball's cone; a unit vector */
  double least, greatest; /* of the amount, or of a ball's twist */
  double cone;            /* the most that a ball swings from its axis; may be infinite */
  double stiffness;
  TrJointPose drawn;
  TrVec3 bend; /* the axis that it is to bend about when straight, at rest; or null */

  /* tr_problem_add_bones() fills in the rest. */
  TrVec3 direction; /* of its span, which a ball twists about */
  gboolean is_planar;
  gboolean is_typed;       /* it is drawn at rest, and only its joint says otherwise */
  gboolean seats_head;     /* its head is a point that nothing else of its parent's places */
  TrTripod tripod;         /* its parent's, unless it can turn */
  TrVec3 legs[2];          /* from its head to the tripod's other anchors, at rest */
  guint constraint;        /* the first of its own */
  guint range, cone_range; /* constraints, or TR_NONE */
};

/* Adds the bones, each followed by all its descendants, and moves their anchors to the pose that
 * their joints are drawn in. Call it once, after everything else is added. */
void tr_problem_add_bones(TrProblem *problem, const TrBone *bones, guint n_bones);

static inline gboolean tr_bone_turns(const TrBone *bone)
{
  return bone->joint == TR_JOINT_HINGE || bone->joint == TR_JOINT_BALL;
}

/* From its head to its tail, before it is turned. */
static inline TrVec3 tr_bone_reach(const TrBone *bone, TrJointPose pose)
{
  return tr_add_scaled(bone->span, bone->axis, bone->joint == TR_JOINT_SLIDE ? pose.amount : 0);
}

/* The pose of a hinge or a slide. */
static inline TrJointPose tr_bone_pose(const TrBone *bone, double amount)
{
  return (TrJointPose){amount, bone->joint == TR_JOINT_HINGE ? tr_quat_about(bone->axis, amount)
                                                             : TR_NO_TURN};
}

/* The joint's pose from the anchors and from the turns of the bone and its parent. A hinge is in
 * the turn nearest its range's value. */
TrJointPose tr_bone_measure(const TrBone *bone, const TrVec3 *at, double near, TrQuat turn,
                            TrQuat parent_turn);
