#include "src/capture/body.h"

#include "solvers/affine.h"

/* A figure that is within this of an axis was meant to be along it. */
#define ALONG_AXIS (25 * TR_DEGREE)

static TrSite tail_of(TrSticks sticks, guint stick)
{
  return (TrSite){stick, tr_sub(sticks.items[stick].tail, sticks.items[stick].head)};
}

TrSite tr_limb_end(TrSticks sticks, const TrBodyLimb *limb)
{
  return limb->end == TR_NONE ? tail_of(sticks, limb->lower) : (TrSite){.stick = limb->end};
}

TrSite tr_limb_toe(TrSticks sticks, const TrBodyLimb *limb)
{
  if (limb->toe != TR_NONE)
    return (TrSite){.stick = limb->toe};
  return tail_of(sticks, limb->end == TR_NONE ? limb->lower : limb->end);
}

double tr_limb_length(TrSticks sticks, const TrBodyLimb *limb)
{
  const TrVec3 middle = sticks.items[limb->lower].head;
  return tr_distance(sticks.items[limb->upper].head, middle) +
         tr_distance(middle, tr_site_at_rest(tr_limb_end(sticks, limb), sticks));
}

double tr_body_leg_length(TrSticks sticks, const TrBody *body)
{
  return (tr_limb_length(sticks, &body->limbs[0]) + tr_limb_length(sticks, &body->limbs[1])) / 2;
}

TrVec3 tr_body_across(const TrBody *body, const TrPlace *places)
{
  return tr_sub(places[body->limbs[0].upper].at, places[body->limbs[1].upper].at);
}

TrVec3 tr_nearest_axis(TrVec3 vector)
{
  guint best = 1;
  for (guint axis = 0; axis < 3; axis++)
    if (fabs(tr_component(vector, axis)) > fabs(tr_component(vector, best)))
      best = axis;
  return tr_scale(tr_axis(best), tr_component(vector, best) < 0 ? -1 : 1);
}

static TrVec3 snapped(TrVec3 vector)
{
  const TrVec3 axis = tr_nearest_axis(vector);
  return tr_angle_between(vector, axis) < ALONG_AXIS ? axis : vector;
}

TrQuat tr_body_attitude(TrSticks sticks, const TrBody *body)
{
  TrVec3 up = {0};
  TrVec3 left = {0};
  for (guint side = 0; side < 2; side++) {
    const TrBodyLimb *leg = &body->limbs[side];
    const TrVec3 hip = sticks.items[leg->upper].head;
    up = tr_add(up, tr_sub(hip, tr_site_at_rest(tr_limb_end(sticks, leg), sticks)));
    left = tr_add_scaled(left, hip, side == 0 ? 1 : -1);
  }
  up = tr_unit(snapped(up));
  left = tr_reject(left, up);
  left = tr_length(left) > 0 ? tr_reject(snapped(left), up) : tr_reject(tr_axis(0), up);
  return tr_quat_facing(tr_length(left) > 0 ? left : tr_square_to(up), up);
}
