/* A goal is met as nearly as the constraints and limits allow. Missing it is no error, and it never
 * pulls on its target. */
#pragma once

#include "solvers/quat.h"

typedef enum {
  TR_GOAL_REACH,  /* the anchor goes to the target */
  TR_GOAL_AIM,    /* the line from `base` through the anchor goes through the target */
  TR_GOAL_ORIENT, /* the bone from `base` to the anchor takes the turn */
} TrGoalType;

typedef struct {
  TrGoalType type;
  guint owner;
  guint anchor, base;
  guint target, pole; /* anchors, or TR_NONE */
  guint bone;         /* to orient */
  TrQuat turn;        /* from rest */
  double weight;
} TrGoal;

/* What a goal asks for at one moment. */
typedef struct {
  TrVec3 at, pole;
  TrQuat turn;
} TrTarget;

/* How far a goal is missed, as a length; `arm` makes one of an angle. `turn` is its bone's. */
static inline TrVec3 tr_goal_miss(const TrGoal *goal, const TrTarget *target, const TrVec3 *at,
                                  TrQuat turn, double arm)
{
  if (goal->type == TR_GOAL_REACH)
    return tr_sub(at[goal->anchor], target->at);
  if (goal->type == TR_GOAL_ORIENT)
    return tr_scale(tr_rotation_between(target->turn, turn), arm);
  return tr_scale(tr_sub(tr_unit(tr_sub(at[goal->anchor], at[goal->base])),
                         tr_unit(tr_sub(target->at, at[goal->base]))),
                  arm);
}
