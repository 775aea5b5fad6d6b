/* Affine maps of space. */
#pragma once

#include "solvers/quat.h"

/* Where it takes the three axes, and the origin. */
typedef struct {
  TrVec3 x, y, z, origin;
} TrAffine;

#define TR_IDENTITY ((TrAffine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

/* Scales, then turns, then moves. */
typedef struct {
  TrVec3 translation;
  TrQuat rotation;
  TrVec3 scale;
} TrPlacement;

#define TR_IN_PLACE ((TrPlacement){{0, 0, 0}, {1, {0, 0, 0}}, {1, 1, 1}})

static inline TrVec3 tr_affine_direction(TrAffine map, TrVec3 a)
{
  return tr_add_scaled(tr_add_scaled(tr_scale(map.x, a.x), map.y, a.y), map.z, a.z);
}

static inline TrVec3 tr_affine_point(TrAffine map, TrVec3 a)
{
  return tr_add(tr_affine_direction(map, a), map.origin);
}

/* First b, and then a. */
static inline TrAffine tr_affine_times(TrAffine a, TrAffine b)
{
  return (TrAffine){tr_affine_direction(a, b.x), tr_affine_direction(a, b.y),
                    tr_affine_direction(a, b.z), tr_affine_point(a, b.origin)};
}

static inline double tr_affine_determinant(TrAffine map)
{
  return tr_dot(map.x, tr_cross(map.y, map.z));
}

/* Whether it moves what is within `size` of the origin by about `tolerance` of that, or less. */
static inline gboolean tr_affine_is_identity(TrAffine map, double size, double tolerance)
{
  return tr_distance(map.x, tr_axis(0)) <= tolerance &&
         tr_distance(map.y, tr_axis(1)) <= tolerance &&
         tr_distance(map.z, tr_axis(2)) <= tolerance && tr_length(map.origin) <= tolerance * size;
}

/* Whether it turns planes of constant z by more than a float's rounding. */
static inline gboolean tr_affine_tilts(TrAffine map)
{
  return fabs(map.x.z) + fabs(map.y.z) > 1e-6 * (tr_length(map.x) + tr_length(map.y));
}

/* A map that flattens space gives the identity. */
static inline TrAffine tr_affine_inverse(TrAffine map)
{
  const double k = 1 / tr_affine_determinant(map);
  if (!isfinite(k))
    return TR_IDENTITY;
  const TrVec3 a = tr_scale(tr_cross(map.y, map.z), k);
  const TrVec3 b = tr_scale(tr_cross(map.z, map.x), k);
  const TrVec3 c = tr_scale(tr_cross(map.x, map.y), k);
  return (TrAffine){{a.x, b.x, c.x},
                    {a.y, b.y, c.y},
                    {a.z, b.z, c.z},
                    {-tr_dot(a, map.origin), -tr_dot(b, map.origin), -tr_dot(c, map.origin)}};
}

static inline TrAffine tr_affine_of(TrPlacement placement)
{
  return (TrAffine){tr_rotate(placement.rotation, tr_vec(placement.scale.x, 0, 0)),
                    tr_rotate(placement.rotation, tr_vec(0, placement.scale.y, 0)),
                    tr_rotate(placement.rotation, tr_vec(0, 0, placement.scale.z)),
                    placement.translation};
}

/* Turns about `from`, and then takes that to `to`. */
static inline TrAffine tr_affine_rigid(TrQuat turn, TrVec3 from, TrVec3 to)
{
  return tr_affine_of((TrPlacement){tr_sub(to, tr_rotate(turn, from)), turn, {1, 1, 1}});
}

/* The rotation that takes +x along the one vector, and +y to the side that the other is on. */
static inline TrQuat tr_quat_facing(TrVec3 x, TrVec3 y)
{
  const TrVec3 along = tr_unit(x);
  const TrVec3 across = tr_reject(y, along);
  return tr_quat_from_axes(along, tr_length(across) > 1e-9 * tr_length(y) ? tr_unit(across)
                                                                          : tr_square_to(along));
}

/* Any shear is lost, and a mirror goes into the scale of z. */
static inline TrPlacement tr_placement_of(TrAffine map)
{
  return (TrPlacement){
      map.origin,
      tr_quat_facing(map.x, map.y),
      {tr_length(map.x), tr_length(map.y), copysign(tr_length(map.z), tr_affine_determinant(map))}};
}
