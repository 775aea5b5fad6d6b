#include "src/skin/cutout-shape.h"

#include "solvers/lists.h"
#include "src/model/surface.h"

/* In spacings: the longest edge of the rim, and how near the rim the grid may come. */
static const double LONGEST_EDGE = 1.2, CLEARANCE = 0.6;
/* Floats lose digits not far below this. */
static const double LEAST_REACH = 1e-30;

TrShape tr_shape_new(void)
{
  return (TrShape){GEOS_init_r(), NULL};
}

void tr_shape_clear(TrShape *shape)
{
  tr_shape_replace(shape, NULL);
  GEOS_finish_r(shape->geos);
}

gboolean tr_shape_replace(TrShape *shape, GEOSGeometry *area)
{
  if (shape->area)
    GEOSGeom_destroy_r(shape->geos, shape->area);
  shape->area = area;
  return area != NULL;
}

GEOSGeometry *tr_shape_ring(const TrShape *shape, const TrVec3 *corners, guint n_corners)
{
  GEOSCoordSequence *places = GEOSCoordSeq_create_r(shape->geos, n_corners + 1, 2);
  for (guint i = 0; i <= n_corners; i++) {
    const TrVec3 corner = corners[i < n_corners ? i : 0];
    GEOSCoordSeq_setXY_r(shape->geos, places, i, corner.x, corner.y);
  }
  return GEOSGeom_createLinearRing_r(shape->geos, places);
}

/* Floats hold every multiple of this, up to `reach` from the origin. */
static double grain_within(double reach)
{
  return ldexp(1, ilogb(fmax(reach, LEAST_REACH)) - 22);
}

/* Without a fixed precision, GEOS may fail to unite slivers, and leaks as it tries again. */
void tr_shape_enclose(TrShape *shape, const TrVec3 *corners, guint n_corners)
{
  double reach = 0;
  for (guint i = 0; i < n_corners; i++)
    reach = fmax(reach, tr_length(tr_flat(corners[i])));
  const double precision = grain_within(reach) / 256;
  GEOSContextHandle_t geos = shape->geos;
  if (tr_shape_replace(shape, tr_shape_ring(shape, corners, n_corners)) &&
      tr_shape_replace(shape, GEOSUnaryUnionPrec_r(geos, shape->area, precision)) &&
      tr_shape_replace(shape, GEOSPolygonize_r(geos, (const GEOSGeometry *[]){shape->area}, 1)))
    tr_shape_replace(shape, GEOSUnaryUnionPrec_r(geos, shape->area, precision));
}

static void sow_ring(GEOSContextHandle_t geos, const GEOSGeometry *ring, TrSeeds *seeds)
{
  const GEOSCoordSequence *places = GEOSGeom_getCoordSeq_r(geos, ring);
  guint n = 0;
  GEOSCoordSeq_getSize_r(geos, places, &n);
  const guint first = seeds->points->len;
  for (guint i = 0; i + 1 < n; i++) {
    TrVec3 at = {0};
    GEOSCoordSeq_getXY_r(geos, places, i, &at.x, &at.y);
    /* GEOS gives zero either sign from run to run, and this makes it positive. */
    at = tr_add(at, tr_vec(0, 0, 0));
    g_array_append_val(seeds->points, at);
    tr_indices_add(seeds->edges, first + i);
    tr_indices_add(seeds->edges, first + (i + 1) % (n - 1));
  }
}

/* Rings may touch at a point. */
static void merge_repeats(TrSeeds *seeds)
{
  const guint n = seeds->points->len;
  g_autofree TrFloat3 *places = g_new0(TrFloat3, n + 1);
  for (guint i = 0; i < n; i++)
    places[i] = tr_narrow(g_array_index(seeds->points, TrVec3, i));
  g_autofree guint *merged = tr_weld(places, n);
  guint n_kept = 0;
  for (guint i = 0; i < n; i++) {
    merged[i] = merged[i] == i ? n_kept++ : merged[merged[i]];
    g_array_index(seeds->points, TrVec3, merged[i]) = tr_widen(places[i]);
  }
  g_array_set_size(seeds->points, n_kept);
  for (guint i = 0; i < seeds->edges->len; i++)
    g_array_index(seeds->edges, guint, i) = merged[g_array_index(seeds->edges, guint, i)];
}

static void sow_rim(const TrShape *shape, TrSeeds *seeds)
{
  GEOSContextHandle_t geos = shape->geos;
  for (int i = 0; i < GEOSGetNumGeometries_r(geos, shape->area); i++) {
    const GEOSGeometry *island = GEOSGetGeometryN_r(geos, shape->area, i);
    if (GEOSGeomTypeId_r(geos, island) != GEOS_POLYGON)
      continue;
    sow_ring(geos, GEOSGetExteriorRing_r(geos, island), seeds);
    for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, island); hole++)
      sow_ring(geos, GEOSGetInteriorRingN_r(geos, island, hole), seeds);
  }
  merge_repeats(seeds);
}

/* Rows of points, with every other row shifted by half a step. */
typedef struct {
  TrVec3 origin, step;
  guint n_columns, n_rows;
  double grain; /* every coordinate is a multiple of this */
} Grid;

static TrVec3 grid_point(const Grid *grid, guint column, guint row)
{
  const double x = grid->origin.x + (column + row % 2 / 2.0) * grid->step.x;
  const double y = grid->origin.y + row * grid->step.y;
  return tr_snap_to_grain(tr_vec(x, y, 0), grid->grain);
}

static guint index_near(double place, guint n)
{
  return (guint)fmax(0, fmin(floor(place), n - 1));
}

static void bar_near_edge(const Grid *grid, TrVec3 a, TrVec3 b, double clearance, guint8 *is_barred)
{
  const TrVec3 middle = tr_sub(tr_lerp(a, b, 0.5), grid->origin);
  const guint x = index_near(middle.x / grid->step.x, grid->n_columns);
  const guint y = index_near(middle.y / grid->step.y, grid->n_rows);
  for (guint row = y - MIN(y, 3); row < MIN(y + 4, grid->n_rows); row++)
    for (guint column = x - MIN(x, 3); column < MIN(x + 4, grid->n_columns); column++)
      if (tr_distance_to_segment(grid_point(grid, column, row), a, b) < clearance)
        is_barred[row * grid->n_columns + column] = TRUE;
}

static void sow_inside(const TrShape *shape, const Grid *grid, TrSeeds *seeds)
{
  g_autofree guint8 *is_barred = g_new0(guint8, (gsize)grid->n_columns * grid->n_rows);
  const TrIndices ends = tr_indices_of(seeds->edges);
  for (guint i = 0; i < ends.n; i += 2)
    bar_near_edge(grid, g_array_index(seeds->points, TrVec3, ends.items[i]),
                  g_array_index(seeds->points, TrVec3, ends.items[i + 1]),
                  CLEARANCE * seeds->spacing, is_barred);
  const GEOSPreparedGeometry *area = GEOSPrepare_r(shape->geos, shape->area);
  for (guint i = 0; i < grid->n_columns * grid->n_rows; i++) {
    if (is_barred[i])
      continue;
    const TrVec3 at = grid_point(grid, i % grid->n_columns, i / grid->n_columns);
    GEOSGeometry *point = GEOSGeom_createPointFromXY_r(shape->geos, at.x, at.y);
    if (GEOSPreparedIntersects_r(shape->geos, area, point) == 1)
      g_array_append_val(seeds->points, at);
    GEOSGeom_destroy_r(shape->geos, point);
  }
  GEOSPreparedGeom_destroy_r(shape->geos, area);
}

gboolean tr_shape_sow(TrShape *shape, double density, TrSeeds *seeds)
{
  *seeds = (TrSeeds){g_array_new(FALSE, FALSE, sizeof(TrVec3)), tr_indices_new(), 0, 0};
  TrVec3 low = {0}, high = {0};
  if (!shape->area ||
      !GEOSGeom_getExtent_r(shape->geos, shape->area, &low.x, &low.y, &high.x, &high.y))
    return FALSE;
  const TrVec3 size = tr_sub(high, low);
  /* Snapping to what floats can hold leaves rings that meet only at their corners. */
  const double grain = grain_within(fmax(fmax(-low.x, high.x), fmax(-low.y, high.y)));
  seeds->grain = grain;
  seeds->spacing = fmax(fmax(size.x, size.y) / density, 16 * grain);
  if (!tr_shape_replace(shape,
                        GEOSDensify_r(shape->geos, shape->area, LONGEST_EDGE * seeds->spacing)) ||
      !tr_shape_replace(shape, GEOSGeom_setPrecision_r(shape->geos, shape->area, grain, 0)))
    return FALSE;
  sow_rim(shape, seeds);
  if (seeds->edges->len == 0)
    return FALSE;
  const double n_columns = fmax(1, rint(size.x / seeds->spacing));
  const double n_rows = fmax(1, rint(size.y / (seeds->spacing * sqrt(0.75))));
  const Grid grid = {low, tr_vec(size.x / n_columns, size.y / n_rows, 0), (guint)n_columns,
                     (guint)n_rows, grain};
  sow_inside(shape, &grid, seeds);
  return TRUE;
}

void tr_seeds_clear(TrSeeds *seeds)
{
  g_clear_pointer(&seeds->points, g_array_unref);
  g_clear_pointer(&seeds->edges, g_array_unref);
}
