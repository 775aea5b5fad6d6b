#include "src/design/convex.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

/* As a fraction of the distance between a corner's neighbours. */
#define STRAIGHT 1e-6

static GEOSGeometry *line_through(GEOSContextHandle_t geos, const GArray *points)
{
  /* A line has two points at least, so it goes back to the first. */
  GEOSCoordSequence *places = GEOSCoordSeq_create_r(geos, points->len + 1, 2);
  for (guint i = 0; i <= points->len; i++) {
    const TrVec3 at = g_array_index(points, TrVec3, i < points->len ? i : 0);
    GEOSCoordSeq_setXY_r(geos, places, i, at.x, at.y);
  }
  return GEOSGeom_createLineString_r(geos, places);
}

static void read_corners(GEOSContextHandle_t geos, const GEOSGeometry *hull, GArray *corners)
{
  const gboolean is_ring = GEOSGeomTypeId_r(geos, hull) == GEOS_POLYGON;
  const GEOSCoordSequence *places =
      GEOSGeom_getCoordSeq_r(geos, is_ring ? GEOSGetExteriorRing_r(geos, hull) : hull);
  guint n = 0;
  GEOSCoordSeq_getSize_r(geos, places, &n);
  /* The ring of a hull runs clockwise, and ends where it starts. */
  for (guint i = is_ring ? n - 1 : n; i-- > 0;) {
    TrVec3 at = {0};
    GEOSCoordSeq_getXY_r(geos, places, i, &at.x, &at.y);
    g_array_append_val(corners, at);
  }
}

static void drop_straight_corners(GArray *corners)
{
  for (guint i = corners->len; i-- > 0 && corners->len > 2;) {
    const TrConvex hull = tr_convex_of(corners);
    const TrVec3 before = hull.corners[(i + hull.n - 1) % hull.n];
    const TrVec3 after = hull.corners[(i + 1) % hull.n];
    if (tr_distance_to_segment(hull.corners[i], before, after) <=
        STRAIGHT * tr_distance(before, after))
      g_array_remove_index(corners, i);
  }
}

GArray *tr_convex_around(const GArray *points)
{
  GArray *corners = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  GEOSContextHandle_t geos = GEOS_init_r();
  GEOSGeometry *line = line_through(geos, points);
  GEOSGeometry *hull = GEOSConvexHull_r(geos, line);
  read_corners(geos, hull, corners);
  GEOSGeom_destroy_r(geos, hull);
  GEOSGeom_destroy_r(geos, line);
  GEOS_finish_r(geos);
  drop_straight_corners(corners);
  return corners;
}

static guint count_sides(TrConvex convex)
{
  return convex.n == 2 ? 1 : convex.n;
}

static TrVec3 corner_after(TrConvex convex, guint i)
{
  return convex.corners[i + 1 < convex.n ? i + 1 : 0];
}

/* Positive if `at` is to the left of a side. */
static double leftness(TrConvex convex, guint side, TrVec3 at)
{
  const TrVec3 from = convex.corners[side];
  return tr_cross_z(tr_sub(corner_after(convex, side), from), tr_sub(at, from));
}

/* Whether a side of `a` has its ends on both sides of the line through a side of `b`. */
static gboolean straddles(TrConvex a, guint a_side, TrConvex b, guint b_side)
{
  return leftness(b, b_side, a.corners[a_side]) * leftness(b, b_side, corner_after(a, a_side)) < 0;
}

static gboolean sides_cross(TrConvex one, TrConvex other)
{
  for (guint i = 0; i < count_sides(one); i++)
    for (guint k = 0; k < count_sides(other); k++)
      if (straddles(one, i, other, k) && straddles(other, k, one, i))
        return TRUE;
  return FALSE;
}

static gboolean holds(TrConvex convex, TrVec3 at)
{
  for (guint i = 0; i < convex.n; i++)
    if (leftness(convex, i, at) <= 0)
      return FALSE;
  return convex.n > 2;
}

static double corners_to_sides(TrConvex from, TrConvex to)
{
  double least = INFINITY;
  for (guint i = 0; i < from.n; i++)
    for (guint k = 0; k < count_sides(to); k++) {
      const double distance =
          tr_distance_to_segment(from.corners[i], to.corners[k], corner_after(to, k));
      least = MIN(least, distance);
    }
  return least;
}

/* GEOS would allocate for each of the millions of poses that this is asked about. */
double tr_convex_distance(TrConvex one, TrConvex other)
{
  if (holds(one, other.corners[0]) || holds(other, one.corners[0]) || sides_cross(one, other))
    return 0;
  return fmin(corners_to_sides(one, other), corners_to_sides(other, one));
}

TrVec3 tr_convex_flattest(TrConvex convex)
{
  TrVec3 best = tr_axis(0);
  double lowest = INFINITY;
  for (guint i = 0; i < count_sides(convex); i++) {
    const TrLocation side = tr_location_toward(convex.corners[i], corner_after(convex, i));
    double height = 0;
    for (guint k = 0; k < convex.n; k++)
      height = fmax(height, tr_unplaced(side, convex.corners[k]).y);
    if (height < lowest) {
      lowest = height;
      best = side.along;
    }
  }
  return best;
}

TrExtent tr_convex_extent(TrConvex convex, double radius)
{
  TrExtent extent = TR_NO_EXTENT;
  for (guint i = 0; i < convex.n; i++)
    tr_extent_add(&extent, convex.corners[i], radius);
  return extent;
}
