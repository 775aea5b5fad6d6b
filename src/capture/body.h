/* Which sticks are which parts of a person. Any part may be TR_NONE. */
#pragma once

#include "src/capture/sticks.h"

/* A leg's index is its TrBodySide, and an arm's is that much after TR_FIRST_ARM. */
enum { TR_FIRST_ARM = 2, TR_N_LIMBS = 4 };

/* One that has an upper part has a lower one too. */
typedef struct {
  guint collar, upper, lower, end, toe;
} TrBodyLimb;

#define TR_NO_LIMB ((TrBodyLimb){TR_NONE, TR_NONE, TR_NONE, TR_NONE, TR_NONE})

typedef struct {
  guint hips, chest; /* where the legs part, and the arms */
  guint head;
  TrBodyLimb limbs[TR_N_LIMBS];
} TrBody;

/* Names find the hands, the feet and the head, or else the shape does, standing along `up`. One
 * word means different bones in different rigs, so the hierarchy decides the rest. */
TrBody tr_body_find(TrSticks sticks, TrVec3 up);

static inline gboolean tr_body_has_pair(const TrBody *body, guint first)
{
  return body->limbs[first].upper != TR_NONE && body->limbs[first + 1].upper != TR_NONE;
}

/* Its wrist or ankle. */
TrSite tr_limb_end(TrSticks sticks, const TrBodyLimb *limb);
/* The ball of its foot, or else the end of the foot or of the leg. */
TrSite tr_limb_toe(TrSticks sticks, const TrBodyLimb *limb);
/* Of its two long parts together. */
double tr_limb_length(TrSticks sticks, const TrBodyLimb *limb);

/* The rest of these are for a body with two legs. */
double tr_body_leg_length(TrSticks sticks, const TrBody *body);
/* In a pose, from the right hip joint to the left. */
TrVec3 tr_body_across(const TrBody *body, const TrPlace *places);
/* The turn that takes a figure that stands along +y and faces +z to how these sticks stand. */
TrQuat tr_body_attitude(TrSticks sticks, const TrBody *body);

/* The axis, either way, that a vector is nearest to. */
TrVec3 tr_nearest_axis(TrVec3 vector);
