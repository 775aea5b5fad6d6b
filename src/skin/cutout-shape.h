/* An area of the plane, with any holes and islands, as GEOS holds it. */
#pragma once

#include "solvers/vec.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct {
  GEOSContextHandle_t geos;
  GEOSGeometry *area; /* NULL at first, and once any step has failed */
} TrShape;

TrShape tr_shape_new(void);
void tr_shape_clear(TrShape *shape);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrShape, tr_shape_clear)

/* Takes the new area, and frees the old. Returns whether there is one. */
gboolean tr_shape_replace(TrShape *shape, GEOSGeometry *area);
/* A ring needs three corners, and closes itself. */
GEOSGeometry *tr_shape_ring(const TrShape *shape, const TrVec3 *corners, guint n_corners);
/* Becomes all that a ring encloses, however it crosses itself. */
void tr_shape_enclose(TrShape *shape, const TrVec3 *corners, guint n_corners);

/* Points, and the edges between them that a mesh must have. */
typedef struct {
  GArray *points; /* TrVec3, all different, and exact as floats */
  GArray *edges;  /* guint: two points for each. They make rings, and meet only at their ends */
  double spacing;
  double grain; /* every coordinate is a multiple of this power of two */
} TrSeeds;

static inline TrVec3 tr_snap_to_grain(TrVec3 at, double grain)
{
  return tr_vec(rint(at.x / grain) * grain, rint(at.y / grain) * grain, 0);
}

/* Points round the shape, and in a hexagonal grid inside it. Returns FALSE if it has no area. */
gboolean tr_shape_sow(TrShape *shape, double density, TrSeeds *seeds);
void tr_seeds_clear(TrSeeds *seeds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSeeds, tr_seeds_clear)
