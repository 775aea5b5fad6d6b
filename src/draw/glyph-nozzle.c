/* An emitter, as short rays that show where it sends its particles. */
#include "src/draw/glyph.h"
#include "src/kinds/emitter.h"

enum { MOST_RAYS = 8 };

/* In pixels. The first and the last start at the ends of a disc. */
typedef struct {
  TrVec3 from[MOST_RAYS], to[MOST_RAYS];
  guint n;
  gboolean has_disc;
} Rays;

static Rays rays_of(const TrBrush *brush)
{
  const TrPicture *picture = brush->picture;
  const TrAssembly *assembly = picture->figure->assembly;
  const TrNozzle nozzle =
      tr_emitter_read(assembly->document, tr_mark_record(picture->figure, brush->mark),
                      assembly->compiled->anchor_of, picture->state->at)
          .nozzle;
  const TrVec3 eye =
      nozzle.is_planar ? tr_axis(2) : tr_camera_toward_eye(&picture->camera, nozzle.at);
  const TrVec3 side = tr_unit(tr_cross(eye, nozzle.axis));
  const double length = (14 + 1.4 * brush->width) / tr_camera_scale_at(&picture->camera, nozzle.at);
  const gboolean is_wide = nozzle.cone > 0.9 * G_PI;
  Rays rays = {.n = is_wide ? MOST_RAYS : 3, .has_disc = nozzle.radius > 0};
  for (guint i = 0; i < rays.n; i++) {
    const double across = 2.0 * i / (rays.n - 1) - 1;
    const double slant = across * (is_wide ? G_PI - G_PI / MOST_RAYS : nozzle.cone);
    const TrVec3 way = tr_add_scaled(tr_scale(nozzle.axis, cos(slant)), side, sin(slant));
    const TrVec3 start = tr_add_scaled(nozzle.at, side, across * nozzle.radius);
    rays.from[i] =
        tr_brush_pixel(brush, tr_add_scaled(start, way, rays.has_disc ? 0 : 0.45 * length));
    rays.to[i] = tr_brush_pixel(brush, tr_add_scaled(start, way, length));
  }
  return rays;
}

static void paint(const TrBrush *brush)
{
  const Rays rays = rays_of(brush);
  for (guint i = 0; i < rays.n; i++)
    tr_path_segment(brush->cr, rays.from[i], rays.to[i]);
  if (rays.has_disc)
    tr_path_segment(brush->cr, rays.from[0], rays.from[rays.n - 1]);
  tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 2.2 : 1.5);
}

static double distance(const TrBrush *brush, TrVec3 pixel)
{
  const Rays rays = rays_of(brush);
  double nearest = INFINITY;
  for (guint i = 0; i < rays.n; i++)
    nearest = fmin(nearest, tr_distance_to_segment(pixel, rays.from[i], rays.to[i]));
  return nearest - 2;
}

const TrGlyphPainter tr_glyph_nozzle = {.paint = paint, .distance = distance, .is_detail = TRUE};
