/* Flat geometry for parts: locations, and closed lines of straights and arcs. */
#pragma once

#include "solvers/vec.h"

/* Where a part's own origin and x axis are. It turns the part, and never mirrors it. */
typedef struct {
  TrVec3 origin, along;
} TrLocation;

static inline TrLocation tr_location_toward(TrVec3 origin, TrVec3 target)
{
  return (TrLocation){origin, tr_unit(tr_sub(target, origin))};
}

static inline TrVec3 tr_placed(TrLocation location, TrVec3 own)
{
  return tr_add_scaled(tr_add_scaled(location.origin, location.along, own.x),
                       tr_left(location.along), own.y);
}

static inline TrVec3 tr_unplaced(TrLocation location, TrVec3 at)
{
  const TrVec3 arm = tr_sub(at, location.origin);
  return tr_vec(tr_dot(location.along, arm), tr_cross_z(location.along, arm), 0);
}

typedef struct {
  TrVec3 least, greatest;
} TrExtent;

#define TR_NO_EXTENT ((TrExtent){{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}})

/* Widens it to hold a disc. */
static inline void tr_extent_add(TrExtent *extent, TrVec3 at, double radius)
{
  extent->least.x = MIN(extent->least.x, at.x - radius);
  extent->least.y = MIN(extent->least.y, at.y - radius);
  extent->greatest.x = MAX(extent->greatest.x, at.x + radius);
  extent->greatest.y = MAX(extent->greatest.y, at.y + radius);
}

static inline TrVec3 tr_extent_size(TrExtent extent)
{
  return tr_sub(extent.greatest, extent.least);
}

/* A contour is an array of these. As in DXF, the bulge is the tangent of a quarter of the angle
 * that the way to the next corner turns through, counter-clockwise: 0 is straight. */
typedef struct {
  TrVec3 at;
  double bulge;
} TrCorner;

typedef struct {
  TrVec3 centre;
  double radius;
  double start, turn; /* radians */
} TrArc;

/* The line at a distance round a convex polygon: see convex.h. */
GArray *tr_contour_around(const TrVec3 *corners, guint n, double radius);
/* Of a corner that has a bulge. */
TrArc tr_corner_arc(TrCorner corner, TrVec3 next);
