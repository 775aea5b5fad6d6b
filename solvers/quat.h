/* Rotations, as unit quaternions. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  double w;
  TrVec3 v;
} TrQuat;

#define TR_NO_TURN ((TrQuat){1, {0, 0, 0}})

/* First b, and then a. */
static inline TrQuat tr_quat_times(TrQuat a, TrQuat b)
{
  return (TrQuat){a.w * b.w - tr_dot(a.v, b.v),
                  tr_add_scaled(tr_add_scaled(tr_cross(a.v, b.v), b.v, a.w), a.v, b.w)};
}

static inline TrQuat tr_quat_inverse(TrQuat a)
{
  return (TrQuat){a.w, tr_neg(a.v)};
}

/* a, as seen from `base`: base^-1 a */
static inline TrQuat tr_quat_against(TrQuat a, TrQuat base)
{
  return tr_quat_times(tr_quat_inverse(base), a);
}

static inline TrQuat tr_quat_unit(TrQuat a)
{
  const double k = 1 / sqrt(a.w * a.w + tr_dot(a.v, a.v));
  return (TrQuat){k * a.w, tr_scale(a.v, k)};
}

/* Of the two quaternions for a rotation, the one that is nearer to another. */
static inline TrQuat tr_quat_beside(TrQuat a, TrQuat other)
{
  return a.w * other.w + tr_dot(a.v, other.v) < 0 ? (TrQuat){-a.w, tr_neg(a.v)} : a;
}

static inline TrVec3 tr_rotate(TrQuat turn, TrVec3 a)
{
  const TrVec3 twice = tr_scale(tr_cross(turn.v, a), 2);
  return tr_add(tr_add_scaled(a, twice, turn.w), tr_cross(turn.v, twice));
}

static inline TrVec3 tr_unrotate(TrQuat turn, TrVec3 a)
{
  return tr_rotate(tr_quat_inverse(turn), a);
}

/* About a unit axis, counter-clockwise as seen from its tip. */
static inline TrQuat tr_quat_about(TrVec3 axis, double radians)
{
  return (TrQuat){cos(radians / 2), tr_scale(axis, sin(radians / 2))};
}

/* A rotation vector lies along the axis, and is as long as the angle in radians. */
static inline TrQuat tr_quat_from_vector(TrVec3 vector)
{
  return tr_quat_about(tr_unit(vector), tr_length(vector));
}

/* The one of half a turn at most. */
static inline TrVec3 tr_quat_to_vector(TrQuat a)
{
  const double sine = tr_length(a.v);
  return tr_scale(a.v, sine > 0 ? copysign(2 * atan2(sine, fabs(a.w)) / sine, a.w) : 0);
}

/* The rotation vector that takes `from` to `to`, in the axes that both are given in. */
static inline TrVec3 tr_rotation_between(TrQuat from, TrQuat to)
{
  return tr_quat_to_vector(tr_quat_times(to, tr_quat_inverse(from)));
}

/* The part of a rotation that is about a unit axis, within half a turn of zero. */
static inline double tr_quat_twist(TrQuat a, TrVec3 axis)
{
  return tr_wrap(2 * atan2(tr_dot(a.v, axis), a.w));
}

/* How the twist grows as the rotation is turned further about each direction. */
static inline TrVec3 tr_quat_twist_gradient(TrQuat a, TrVec3 axis)
{
  const double along = tr_dot(a.v, axis);
  const TrVec3 sum = tr_scale(tr_add_scaled(tr_cross(a.v, axis), axis, a.w), a.w);
  return tr_scale(tr_add_scaled(sum, a.v, along), 1 / fmax(a.w * a.w + along * along, 1e-12));
}

/* The least rotation that takes one direction to another. */
static inline TrQuat tr_quat_between(TrVec3 from, TrVec3 to)
{
  const TrVec3 normal = tr_cross(tr_unit(from), tr_unit(to));
  return tr_quat_about(tr_length(normal) > 1e-14 ? tr_unit(normal) : tr_square_to(from),
                       tr_angle_between(from, to));
}

/* The rotation that takes +x and +y to these unit vectors, which are square to each other. */
static inline TrQuat tr_quat_from_axes(TrVec3 x, TrVec3 y)
{
  const TrVec3 z = tr_cross(x, y);
  /* Each form is the quaternion times one of its parts, so the largest is taken. */
  if (x.x + y.y + z.z > 0)
    return tr_quat_unit((TrQuat){1 + x.x + y.y + z.z, {y.z - z.y, z.x - x.z, x.y - y.x}});
  if (x.x > y.y && x.x > z.z)
    return tr_quat_unit((TrQuat){y.z - z.y, {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}});
  if (y.y > z.z)
    return tr_quat_unit((TrQuat){z.x - x.z, {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}});
  return tr_quat_unit((TrQuat){x.y - y.x, {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}});
}

/* A fraction of the short way from one rotation to another, at an even pace. */
static inline TrQuat tr_slerp(TrQuat from, TrQuat to, double fraction)
{
  return tr_quat_times(tr_quat_from_vector(tr_scale(tr_rotation_between(from, to), fraction)),
                       from);
}
