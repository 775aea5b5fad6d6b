/* Convex polygons in the plane, counter-clockwise. One corner or two also count as one. */
#pragma once

#include "src/design/contour.h"

typedef struct {
  const TrVec3 *corners;
  guint n;
} TrConvex;

static inline TrConvex tr_convex_of(const GArray *corners)
{
  return (TrConvex){(const TrVec3 *)(gconstpointer)corners->data, corners->len};
}

/* The hull of an array of TrVec3 that is not empty, without corners that are all but straight. */
GArray *tr_convex_around(const GArray *points);
/* 0 if they overlap. */
double tr_convex_distance(TrConvex one, TrConvex other);
/* The direction of the side on which it stands lowest. */
TrVec3 tr_convex_flattest(TrConvex convex);
TrExtent tr_convex_extent(TrConvex convex, double radius);
