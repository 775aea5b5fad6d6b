#include "src/draw/skins.h"

/* How much of a skin's own colour the heat map covers. */
#define HEAT_COVER 0.72

TrSkinPainter *tr_skin_painter_new(TrStage *stage)
{
  TrSkinPainter *painter = g_new(TrSkinPainter, 1);
  *painter = (TrSkinPainter){.stage = stage,
                             .cue = TR_NO_CUE,
                             .heated = TR_NONE,
                             .raster = tr_raster_new(),
                             .heat = g_ptr_array_new_with_free_func(g_free)};
  return painter;
}

void tr_skin_painter_free(TrSkinPainter *painter)
{
  tr_raster_free(painter->raster);
  g_ptr_array_unref(painter->heat);
  cairo_surface_destroy(painter->kept);
  g_free(painter);
}

void tr_skin_painter_forget(TrSkinPainter *painter)
{
  g_ptr_array_set_size(painter->heat, 0);
  painter->palette = NULL;
}

TrStage *tr_skin_painter_stage(const TrSkinPainter *painter, const TrState *state)
{
  tr_stage_pose(painter->stage, state, painter->cue);
  tr_stage_deform(painter->stage);
  return painter->stage;
}

TrColour tr_heat_colour(double weight)
{
  static const TrColour steps[] = {{0.17, 0.22, 0.48, 1},
                                   {0.50, 0.24, 0.62, 1},
                                   {0.86, 0.33, 0.42, 1},
                                   {0.99, 0.62, 0.22, 1},
                                   {1.00, 0.95, 0.45, 1}};
  const double at = CLAMP(weight, 0, 1) * (G_N_ELEMENTS(steps) - 1);
  const gsize step = MIN((gsize)at, G_N_ELEMENTS(steps) - 2);
  return tr_colour_mix(steps[step], steps[step + 1], at - (double)step);
}

static guint32 packed(TrColour colour)
{
  return (guint32)(255 * colour.alpha) << 24 | (guint32)(255 * colour.red) << 16 |
         (guint32)(255 * colour.green) << 8 | (guint32)(255 * colour.blue);
}

static guint32 *heat_map(const TrStage *stage, const TrPiece *piece, TrId body)
{
  g_autofree float *shares = tr_piece_shares(stage, piece, tr_stage_find_carrier(stage, body));
  guint32 *colours = g_new(guint32, piece->surface->n_vertices + 1);
  for (guint v = 0; v < piece->surface->n_vertices; v++)
    colours[v] = packed(tr_colour_fade(tr_heat_colour(shares[v]), HEAT_COVER));
  return colours;
}

static void rasterise(const TrSkinPainter *painter, cairo_t *cr)
{
  const TrStage *stage = painter->stage;
  g_autofree TrRasterItem *items = g_new(TrRasterItem, stage->pieces->len + 1);
  guint n_items = 0;
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    if (painter->heated != TR_NONE && painter->heat->len == i)
      g_ptr_array_add(painter->heat, heat_map(stage, piece, painter->heated));
    if (piece->is_hidden)
      continue;
    items[n_items++] =
        (TrRasterItem){.surface = piece->surface,
                       .asset = stage->asset,
                       .positions = piece->positions,
                       .normals = piece->normals,
                       .tint = {1, 1, 1, 1},
                       .is_flat = piece->is_flat,
                       .overlay = i < painter->heat->len ? painter->heat->pdata[i] : NULL};
  }
  const TrRasterView view = {
      .camera = painter->camera,
      .look = painter->look,
      .shows_edges = painter->shows_edges,
      .ink = tr_colour_fade(
          (painter->look == TR_LOOK_SOLID ? &tr_palette_light : painter->palette)->ink, 0.7),
      .is_smooth = painter->is_polished || painter->is_always_polished};
  tr_raster_paint(painter->raster, cr, &view, items, n_items);
}

static gboolean same_view(const TrCamera *a, const TrCamera *b)
{
  return tr_distance(a->centre, b->centre) == 0 && a->scale == b->scale && a->width == b->width &&
         a->height == b->height && a->yaw == b->yaw && a->pitch == b->pitch &&
         a->is_orthographic == b->is_orthographic;
}

static void keep(TrSkinPainter *painter, double grain)
{
  painter->kept =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)ceil(grain * painter->camera.width),
                                 (int)ceil(grain * painter->camera.height));
  cairo_t *cr = cairo_create(painter->kept);
  cairo_scale(cr, grain, grain);
  rasterise(painter, cr);
  cairo_destroy(cr);
  cairo_surface_set_device_scale(painter->kept, grain, grain);
}

void tr_skin_painter_paint(TrSkinPainter *painter, cairo_t *cr, const TrState *state,
                           const TrCamera *camera, const TrPalette *palette)
{
  const guint revision = tr_skin_painter_stage(painter, state)->revision;
  if (revision != painter->revision || palette != painter->palette ||
      !same_view(camera, &painter->camera)) {
    g_clear_pointer(&painter->kept, cairo_surface_destroy);
    painter->is_polished = FALSE;
  }
  painter->revision = revision;
  painter->palette = palette;
  painter->camera = *camera;
  if (!painter->is_polished) {
    rasterise(painter, cr);
    return;
  }
  TrVec3 pixel = tr_axis(0);
  cairo_user_to_device_distance(cr, &pixel.x, &pixel.y);
  if (!painter->kept)
    keep(painter, tr_length(pixel));
  cairo_set_source_surface(cr, painter->kept, 0, 0);
  cairo_paint(cr);
}

const char *tr_look_keyword(TrLook look)
{
  static const char *const keywords[] = {"solid", "wireframe", "x-ray"};
  return keywords[look];
}

gboolean tr_look_find(const char *keyword, TrLook *look)
{
  for (TrLook each = TR_LOOK_SOLID; each <= TR_LOOK_XRAY; each++)
    if (g_ascii_strcasecmp(keyword, tr_look_keyword(each)) == 0) {
      *look = each;
      return TRUE;
    }
  return FALSE;
}

TrBounds tr_stage_bounds(const TrStage *stage, TrId skin)
{
  TrBounds bounds = tr_bounds_empty();
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    for (guint v = 0; tr_piece_shows(piece, skin) && v < piece->surface->n_vertices; v++)
      if (isfinite(piece->positions[v].x + piece->positions[v].y + piece->positions[v].z))
        tr_bounds_add(&bounds, tr_widen(piece->positions[v]), 0);
  }
  return bounds;
}
