/* Vectors in space. Planar work uses the same type with z = 0. */
#pragma once

#include <glib.h>
#include <math.h>

#define TR_DEGREE (G_PI / 180)

/* The index that stands for "no such thing". */
#define TR_NONE G_MAXUINT

typedef struct {
  double x, y, z;
} TrVec3;

static inline TrVec3 tr_vec(double x, double y, double z)
{
  return (TrVec3){x, y, z};
}

static inline TrVec3 tr_add(TrVec3 a, TrVec3 b)
{
  return tr_vec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline TrVec3 tr_sub(TrVec3 a, TrVec3 b)
{
  return tr_vec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline TrVec3 tr_scale(TrVec3 a, double k)
{
  return tr_vec(a.x * k, a.y * k, a.z * k);
}

static inline TrVec3 tr_neg(TrVec3 a)
{
  return tr_scale(a, -1);
}

/* a + k b */
static inline TrVec3 tr_add_scaled(TrVec3 a, TrVec3 b, double k)
{
  return tr_add(a, tr_scale(b, k));
}

/* From 0 to 1 as `u` is, and level at both ends. */
static inline double tr_ease(double u)
{
  u = u < 0 ? 0 : u > 1 ? 1 : u;
  return u * u * (3 - 2 * u);
}

static inline TrVec3 tr_lerp(TrVec3 a, TrVec3 b, double t)
{
  return tr_add_scaled(a, tr_sub(b, a), t);
}

static inline double tr_dot(TrVec3 a, TrVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline TrVec3 tr_cross(TrVec3 a, TrVec3 b)
{
  return tr_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Positive when b points to the left of a, seen from +z. */
static inline double tr_cross_z(TrVec3 a, TrVec3 b)
{
  return a.x * b.y - a.y * b.x;
}

static inline double tr_length(TrVec3 a)
{
  return sqrt(tr_dot(a, a));
}

static inline double tr_distance(TrVec3 a, TrVec3 b)
{
  return tr_length(tr_sub(a, b));
}

/* A null vector gives +x, so that points drawn on top of each other can still part. */
static inline TrVec3 tr_unit(TrVec3 a)
{
  const double length = tr_length(a);
  return length > 0 ? tr_scale(a, 1 / length) : tr_vec(1, 0, 0);
}

/* The shadow on the plane z = 0. */
static inline TrVec3 tr_flat(TrVec3 a)
{
  return tr_vec(a.x, a.y, 0);
}

/* The shadow on the plane z = 0, turned a quarter counter-clockwise. */
static inline TrVec3 tr_left(TrVec3 a)
{
  return tr_vec(-a.y, a.x, 0);
}

/* Radians from +x, counter-clockwise. */
static inline double tr_heading(TrVec3 a)
{
  return atan2(a.y, a.x);
}

static inline TrVec3 tr_polar(double radius, double radians)
{
  return tr_vec(radius * cos(radians), radius * sin(radians), 0);
}

static inline TrVec3 tr_axis(guint axis)
{
  return tr_vec(axis == 0, axis == 1, axis == 2);
}

static inline double tr_component(TrVec3 a, guint axis)
{
  if (axis == 0)
    return a.x;
  return axis == 1 ? a.y : a.z;
}

/* The same angle within half a turn of zero. */
static inline double tr_wrap(double radians)
{
  return radians - 2 * G_PI * rint(radians / (2 * G_PI));
}

/* The part of a that is square to a unit axis. */
static inline TrVec3 tr_reject(TrVec3 a, TrVec3 axis)
{
  return tr_add_scaled(a, axis, -tr_dot(a, axis));
}

/* Some unit vector that is square to a: +z if that is. */
static inline TrVec3 tr_square_to(TrVec3 a)
{
  const TrVec3 along = tr_unit(a);
  return tr_unit(tr_reject(tr_axis(fabs(along.z) < 0.9 ? 2 : 1), along));
}

/* From 0 to half a turn. */
static inline double tr_angle_between(TrVec3 a, TrVec3 b)
{
  return atan2(tr_length(tr_cross(a, b)), tr_dot(a, b));
}

/* From a to b, counter-clockwise as seen from the tip of a unit axis. */
static inline double tr_angle_about(TrVec3 axis, TrVec3 a, TrVec3 b)
{
  return atan2(tr_dot(axis, tr_cross(a, b)), tr_dot(tr_reject(a, axis), b));
}

static inline double tr_distance_to_segment(TrVec3 at, TrVec3 a, TrVec3 b)
{
  const TrVec3 span = tr_sub(b, a);
  const double along =
      tr_dot(span, span) > 0 ? tr_dot(tr_sub(at, a), span) / tr_dot(span, span) : 0;
  return tr_distance(at, tr_lerp(a, b, CLAMP(along, 0, 1)));
}
