#include "src/skin/cutout-trace.h"

#include "solvers/lists.h"
#include "src/skin/cutout-mask.h"

enum { FAINTEST_ALPHA = 4, CELLS_IN_A_SPACING = 20, MOST_CELLS_ACROSS = 2000 };

/* In cells. The traced line is at least MARGIN - sqrt(1/2) from any cell that shows, so it can be
 * straightened by TOLERANCE and cut nothing off. */
enum { MARGIN = 3, PADDING = MARGIN + 1 };
static const double TOLERANCE = MARGIN - 0.75;

/* As a fraction of the figure's longer side. */
static const double WIDEST_SPECK = 0.005;

/* In pixels, from the top left. */
typedef struct {
  guint left, top, right, bottom;
  double cell; /* the side of one */
} Window;

static gboolean shows(guint32 pixel)
{
  return pixel >> 24 >= FAINTEST_ALPHA;
}

static Window find_window(TrPixels pixels)
{
  Window window = {.left = pixels.width, .top = pixels.height};
  for (guint y = 0; y < pixels.height; y++) {
    const guint32 *row = pixels.pixels + (gsize)y * pixels.width;
    guint first = 0, end = pixels.width;
    while (first < end && !shows(row[first]))
      first++;
    while (end > first && !shows(row[end - 1]))
      end--;
    if (first < end)
      window =
          (Window){MIN(window.left, first), MIN(window.top, y), MAX(window.right, end), y + 1, 0};
  }
  return window;
}

static guint cell_from(const Window *window, guint pixels)
{
  return PADDING + (guint)floor(pixels / window->cell);
}

static guint cell_up_to(const Window *window, guint pixels)
{
  return PADDING + (guint)ceil(pixels / window->cell);
}

/* Sets every cell that a pixel which shows overlaps. */
static TrMask reduce(TrPixels pixels, const Window *window)
{
  const guint width = window->right - window->left, height = window->bottom - window->top;
  const TrMask mask =
      tr_mask_new(cell_up_to(window, width) + PADDING, cell_up_to(window, height) + PADDING);
  g_autofree guint32 *merged = g_new(guint32, width);
  for (guint row = PADDING; row < mask.height - PADDING; row++) {
    memset(merged, 0, width * sizeof(guint32));
    const guint end = MIN((guint)ceil((row - PADDING + 1) * window->cell), height);
    for (gsize y = (gsize)((row - PADDING) * window->cell); y < end; y++)
      for (gsize x = 0; x < width; x++)
        merged[x] =
            MAX(merged[x], pixels.pixels[(window->top + y) * pixels.width + window->left + x]);
    for (guint x = 0; x < width; x++)
      if (shows(merged[x]))
        memset(mask.cells + (gsize)row * mask.width + cell_from(window, x), 1,
               cell_up_to(window, x + 1) - cell_from(window, x));
  }
  return mask;
}

typedef struct {
  const TrShape *shape;
  const TrMask *mask;
  TrVec3 origin;    /* the centre of the first cell */
  double cell;      /* the side of one */
  guint8 *is_drawn; /* for each cell, whether a ring has passed its upper side */
} Tracer;

/* Goes clockwise round set cells, through the middles of their sides, so no two rings touch. */
static GEOSGeometry *trace_ring(const Tracer *tracer, guint start)
{
  enum { UP = 3 };
  static const TrVec3 outward[] = {{1, 0, 0}, {0, -1, 0}, {-1, 0, 0}, {0, 1, 0}};
  const TrMask *mask = tracer->mask;
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  guint cell = start, side = UP;
  do {
    tracer->is_drawn[cell] |= side == UP;
    const guint row = cell / mask->width;
    const TrVec3 place =
        tr_add_scaled(tr_vec(cell % mask->width, -1.0 * row, 0), outward[side], 0.5);
    const TrVec3 corner = tr_add_scaled(tracer->origin, place, tracer->cell);
    g_array_append_val(corners, corner);
    const guint ahead = tr_mask_beside(mask, cell, (side + 1) % 4);
    if (!mask->cells[ahead]) {
      side = (side + 1) % 4;
    } else if (mask->cells[tr_mask_beside(mask, ahead, side)]) {
      cell = tr_mask_beside(mask, ahead, side);
      side = (side + 3) % 4;
    } else {
      cell = ahead;
    }
  } while (cell != start || side != UP);
  return tr_shape_ring(tracer->shape, &g_array_index(corners, TrVec3, 0), corners->len);
}

/* From the top, an island's first ring is its coast, and any others are holes. */
static GEOSGeometry *trace_islands(const Tracer *tracer)
{
  const TrMask *mask = tracer->mask;
  g_auto(TrRegions) regions = tr_mask_regions(mask);
  g_autofree GPtrArray **rings = g_new0(GPtrArray *, regions.n);
  for (guint cell = mask->width; cell < tr_mask_size(mask); cell++)
    if (mask->cells[cell] && !mask->cells[cell - mask->width] && !tracer->is_drawn[cell]) {
      GPtrArray **own = &rings[regions.of_cell[cell]];
      *own = *own ? *own : g_ptr_array_new();
      g_ptr_array_add(*own, trace_ring(tracer, cell));
    }
  GEOSContextHandle_t geos = tracer->shape->geos;
  g_autoptr(GPtrArray) islands = g_ptr_array_new();
  for (guint i = 0; i < regions.n; i++) {
    g_autoptr(GPtrArray) own = rings[i];
    if (own)
      g_ptr_array_add(islands,
                      GEOSGeom_createPolygon_r(geos, own->pdata[0], (GEOSGeometry **)own->pdata + 1,
                                               own->len - 1));
  }
  return GEOSGeom_createCollection_r(geos, GEOS_MULTIPOLYGON, (GEOSGeometry **)islands->pdata,
                                     islands->len);
}

/* Beyond the picture, its edge would be smeared across the mesh. */
static void straighten_and_crop(TrShape *shape, double tolerance, TrPixels pixels)
{
  GEOSContextHandle_t geos = shape->geos;
  if (!shape->area ||
      !tr_shape_replace(shape, GEOSTopologyPreserveSimplify_r(geos, shape->area, tolerance)))
    return;
  if (GEOSisValid_r(geos, shape->area) != 1 &&
      !tr_shape_replace(shape, GEOSBuffer_r(geos, shape->area, 0, 1)))
    return;
  GEOSGeometry *frame = GEOSGeom_createRectangle_r(geos, 0, 0, pixels.width, pixels.height);
  tr_shape_replace(shape, GEOSIntersection_r(geos, shape->area, frame));
  GEOSGeom_destroy_r(geos, frame);
}

/* Specks are kept if they are much of what there is, as in a spray of stars. */
static gboolean drop_specks(TrMask *mask, TrMask *grown, double least)
{
  const guint n = tr_mask_size(mask);
  g_auto(TrMask) rest = {mask->width, mask->height, g_memdup2(grown->cells, n)};
  guint n_before = 0, n_after = 0;
  for (guint cell = 0; cell < n; cell++)
    n_before += mask->cells[cell];
  if (!tr_mask_drop_specks(mask, &rest, least))
    return FALSE;
  for (guint cell = 0; cell < n; cell++)
    n_after += mask->cells[cell];
  if (n_after < 0.9 * n_before)
    return FALSE;
  memcpy(grown->cells, rest.cells, n);
  return TRUE;
}

TrTraced tr_trace_pixels(TrShape *shape, TrPixels pixels, double density, TrProgress *progress)
{
  Window window = find_window(pixels);
  if (window.right == 0 || !tr_progress_report(progress, 0.5))
    return TR_TRACED_NOTHING;
  const double side = MAX(window.right - window.left, window.bottom - window.top);
  window.cell = fmax(side / fmin(density * CELLS_IN_A_SPACING, MOST_CELLS_ACROSS), 0.5);
  g_auto(TrMask) mask = reduce(pixels, &window);
  g_auto(TrMask) grown = tr_mask_grown(&mask, MARGIN);
  const gboolean had_specks = drop_specks(&mask, &grown, pow(WIDEST_SPECK * side / window.cell, 2));
  tr_mask_fill_holes(&grown, pow(CELLS_IN_A_SPACING / 2.0, 2));
  if (!tr_progress_report(progress, 0.55))
    return TR_TRACED_NOTHING;

  g_autofree guint8 *is_drawn = g_new0(guint8, tr_mask_size(&grown));
  const double inset = (PADDING - 0.5) * window.cell;
  const Tracer tracer = {shape, &grown,
                         tr_vec(window.left - inset, pixels.height - window.top + inset, 0),
                         window.cell, is_drawn};
  tr_shape_replace(shape, trace_islands(&tracer));
  straighten_and_crop(shape, TOLERANCE * window.cell, pixels);
  if (!tr_progress_report(progress, 0.6))
    return TR_TRACED_NOTHING;
  return had_specks ? TR_TRACED_BUT_FOR_SPECKS : TR_TRACED_ALL;
}
