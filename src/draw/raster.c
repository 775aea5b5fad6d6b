/* Lays panels on the pixels of a Cairo surface. raster-panel.h tells how one is painted. */
#include "src/draw/raster-panel.h"

/* Pixels to a point in a drawing that has none of its own. */
#define PRINT_RESOLUTION 2.0
/* Pixels along a side, beyond which Cairo's own coordinates fail. */
#define LARGEST_SIDE 4e6

struct TrRaster {
  TrPanel panel;
  GArray *pixels;
};

TrRaster *tr_raster_new(void)
{
  TrRaster *raster = g_new(TrRaster, 1);
  *raster = (TrRaster){.panel = {.spots = g_array_new(FALSE, FALSE, sizeof(TrSpot)),
                                 .shares = g_array_new(FALSE, FALSE, sizeof(TrFloat3)),
                                 .brushes = g_array_new(FALSE, FALSE, sizeof(TrRasterBrush)),
                                 .facets = g_array_new(FALSE, FALSE, sizeof(TrFacet)),
                                 .listed = g_array_new(FALSE, FALSE, sizeof(guint32)),
                                 .starts = g_array_new(FALSE, FALSE, sizeof(guint))},
                       .pixels = g_array_new(FALSE, FALSE, sizeof(guint32))};
  return raster;
}

void tr_raster_free(TrRaster *raster)
{
  if (!raster)
    return;
  g_array_unref(raster->panel.spots);
  g_array_unref(raster->panel.shares);
  g_array_unref(raster->panel.brushes);
  g_array_unref(raster->panel.facets);
  g_array_unref(raster->panel.listed);
  g_array_unref(raster->panel.starts);
  g_array_unref(raster->pixels);
  g_free(raster);
}

/* The pixels to be painted. */
typedef struct {
  TrVec3 origin;       /* where one of them has its corner, in the camera's pixels */
  TrVec3 density;      /* how many there are to one of the camera's */
  gboolean is_aligned; /* with the surface's own */
} Lattice;

static gboolean is_drawing(cairo_surface_t *surface)
{
  const cairo_surface_type_t type = cairo_surface_get_type(surface);
  return type == CAIRO_SURFACE_TYPE_PDF || type == CAIRO_SURFACE_TYPE_SVG;
}

static Lattice lattice_of(cairo_t *cr)
{
  cairo_matrix_t device = {0};
  cairo_surface_get_device_scale(cairo_get_group_target(cr), &device.xx, &device.yy);
  cairo_surface_get_device_offset(cairo_get_group_target(cr), &device.x0, &device.y0);
  cairo_matrix_t map;
  cairo_get_matrix(cr, &map);
  cairo_matrix_multiply(&map, &map, &device);
  const gboolean has_pixels = !is_drawing(cairo_get_target(cr));
  Lattice lattice = {.origin = {round(map.x0), round(map.y0), 0},
                     .density = tr_scale(tr_vec(hypot(map.xx, map.yx), hypot(map.xy, map.yy), 0),
                                         has_pixels ? 1 : PRINT_RESOLUTION),
                     .is_aligned = has_pixels && map.xy == 0 && map.yx == 0};
  cairo_matrix_invert(&map);
  cairo_matrix_transform_point(&map, &lattice.origin.x, &lattice.origin.y);
  return lattice;
}

static TrVec3 on_lattice(const Lattice *lattice, double x, double y)
{
  return tr_vec((x - lattice->origin.x) * lattice->density.x,
                (y - lattice->origin.y) * lattice->density.y, 0);
}

static cairo_rectangle_int_t visible_pixels(cairo_t *cr, const Lattice *lattice,
                                            const TrCamera *camera)
{
  TrBounds clip = {0};
  cairo_clip_extents(cr, &clip.least.x, &clip.least.y, &clip.greatest.x, &clip.greatest.y);
  const TrVec3 from = on_lattice(lattice, fmax(clip.least.x, 0), fmax(clip.least.y, 0));
  const TrVec3 to = on_lattice(lattice, fmin(clip.greatest.x, camera->width),
                               fmin(clip.greatest.y, camera->height));
  if (!(tr_length(from) < LARGEST_SIDE && tr_length(to) < LARGEST_SIDE))
    return (cairo_rectangle_int_t){0};
  const int x = (int)floor(from.x + 1e-6);
  const int y = (int)floor(from.y + 1e-6);
  return (cairo_rectangle_int_t){x, y, (int)ceil(to.x - 1e-6) - x, (int)ceil(to.y - 1e-6) - y};
}

static TrFloat3 in_scene(TrLens lens, double right, double up, double back)
{
  const TrAffine axes = {lens.right, lens.up, lens.back, {0, 0, 0}};
  return tr_narrow(tr_affine_direction(axes, tr_unit(tr_vec(right, up, back))));
}

static void set_view(TrPanel *panel, const TrRasterView *view, const Lattice *lattice)
{
  const TrLens lens = tr_camera_lens(&view->camera);
  panel->view = view;
  panel->lens = lens;
  panel->lights = (TrLights){.key = in_scene(lens, -0.5, 0.6, 0.65),
                             .fill = in_scene(lens, 0.8, -0.1, 0.5),
                             .sky = in_scene(lens, 0, 1, 0),
                             .eye = in_scene(lens, 0, 0, 1)};
  panel->ink = (TrQuad){(float)view->ink.red, (float)view->ink.green, (float)view->ink.blue,
                        (float)view->ink.alpha};
  panel->samples = view->is_smooth ? 2 : 1;
  panel->zoom = tr_scale(lattice->density, panel->samples);
}

static void place_panel(TrPanel *panel, const Lattice *lattice, cairo_rectangle_int_t place)
{
  const TrCamera *camera = &panel->view->camera;
  const TrVec3 middle = on_lattice(lattice, camera->width / 2, camera->height / 2);
  panel->middle = tr_scale(tr_sub(middle, tr_vec(place.x, place.y, 0)), panel->samples);
  panel->width = place.width * panel->samples;
  panel->height = place.height * panel->samples;
}

static void composite(cairo_t *cr, const Lattice *lattice, cairo_rectangle_int_t place,
                      guint32 *pixels)
{
  cairo_surface_t *image = cairo_image_surface_create_for_data(
      (guint8 *)pixels, CAIRO_FORMAT_ARGB32, place.width, place.height, 4 * place.width);
  cairo_save(cr);
  cairo_translate(cr, lattice->origin.x, lattice->origin.y);
  cairo_scale(cr, 1 / lattice->density.x, 1 / lattice->density.y);
  cairo_set_source_surface(cr, image, place.x, place.y);
  if (lattice->is_aligned)
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_paint(cr);
  cairo_restore(cr);
  /* A surface that only recorded the painting now takes a copy, so the pixels can be used again. */
  cairo_surface_finish(image);
  cairo_surface_destroy(image);
}

static void paint_panel(TrRaster *raster, cairo_t *cr, const Lattice *lattice, int x, int y)
{
  const TrSampleBox box = raster->panel.covered;
  const int n = raster->panel.samples;
  const cairo_rectangle_int_t place = {x + box.left / n, y + box.top / n,
                                       (box.right - box.left) / n, (box.bottom - box.top) / n};
  g_array_set_size(raster->pixels, (guint)(place.width * place.height));
  guint32 *pixels = &g_array_index(raster->pixels, guint32, 0);
  tr_panel_paint(&raster->panel, pixels);
  composite(cr, lattice, place, pixels);
}

void tr_raster_paint(TrRaster *raster, cairo_t *cr, const TrRasterView *view,
                     const TrRasterItem *items, guint n_items)
{
  const Lattice lattice = lattice_of(cr);
  const cairo_rectangle_int_t all = visible_pixels(cr, &lattice, &view->camera);
  set_view(&raster->panel, view, &lattice);
  for (int y = 0; y < all.height; y += TR_PANEL_SIDE)
    for (int x = 0; x < all.width; x += TR_PANEL_SIDE) {
      const cairo_rectangle_int_t place = {all.x + x, all.y + y, MIN(all.width - x, TR_PANEL_SIDE),
                                           MIN(all.height - y, TR_PANEL_SIDE)};
      place_panel(&raster->panel, &lattice, place);
      tr_panel_gather(&raster->panel, items, n_items);
      if (raster->panel.n_facets > 0)
        paint_panel(raster, cr, &lattice, place.x, place.y);
    }
}
