#include "src/draw/glyph-targets.h"

#define CROSS_ARM 4.0 /* pixels */

TrColour tr_targets_colour(const TrPalette *palette)
{
  return tr_colour_mix(palette->strain, palette->axes[1], 0.25);
}

static TrVec3 pixel_of(const TrPicture *picture, const TrTargets *targets, guint index)
{
  return tr_camera_to_screen(&picture->camera, tr_targets_point(targets, index)->at);
}

static void paint_curve(const TrPicture *picture, cairo_t *cr, const TrTargets *targets,
                        double line_width)
{
  const guint n = targets->points->len;
  g_autofree TrVec3 *pixels = g_new0(TrVec3, n);
  for (guint i = 0; i < n; i++)
    pixels[i] = pixel_of(picture, targets, i);
  tr_path_points(cr, pixels, n, tr_targets_are_closed(targets));
  tr_stroke_dashed(cr, tr_targets_colour(picture->palette), line_width);
  if (!picture->show_badges)
    return;
  tr_path_arrowhead(cr, pixels[n / 8], tr_unit(tr_sub(pixels[n / 8], pixels[n / 8 - n / 24])), 11);
  tr_fill(cr, tr_targets_colour(picture->palette));
}

static void paint_point(const TrPicture *picture, cairo_t *cr, const TrTargets *targets,
                        guint index, double line_width)
{
  const TrTargetPoint *point = tr_targets_point(targets, index);
  const TrColour colour = tr_targets_colour(picture->palette);
  const TrVec3 pixel = pixel_of(picture, targets, index);
  const double scale = picture->show_badges ? 1 : 0.5;
  TrVec3 away = tr_vec(0.7, -0.7, 0);
  for (int side = -1; side <= 1; side += 2) {
    const TrVec3 arm = tr_scale(tr_vec(1, side, 0), scale * CROSS_ARM);
    tr_path_segment(cr, tr_sub(pixel, arm), tr_add(pixel, arm));
  }
  tr_stroke(cr, colour, line_width);
  if (targets->has_poses) {
    const TrVec3 ahead =
        tr_add(point->at, tr_polar(1 / picture->camera.scale, point->direction * TR_DEGREE));
    away = tr_unit(tr_sub(pixel, tr_camera_to_screen(&picture->camera, ahead)));
    tr_paint_arrow(cr, pixel, tr_add_scaled(pixel, away, -scale * TR_POSE_ARROW_PIXELS), colour,
                   line_width);
  }
  g_autofree char *number = g_strdup_printf("%u", index + 1);
  if (picture->show_names)
    tr_text_paint(picture->lettering, cr, number, TR_TEXT_VALUE, tr_add_scaled(pixel, away, 15),
                  colour);
}

void tr_paint_targets(const TrPicture *picture, cairo_t *cr, const TrTargets *targets,
                      double line_width)
{
  if (tr_targets_are_curve(targets))
    paint_curve(picture, cr, targets, line_width);
  else
    for (guint i = 0; i < targets->points->len; i++)
      paint_point(picture, cr, targets, i, line_width);
}

void tr_bounds_add_targets(TrBounds *bounds, const TrRecord *target)
{
  g_autoptr(TrTargets) targets = tr_targets_of(target);
  for (guint i = 0; i < targets->points->len; i++)
    tr_bounds_add(bounds, tr_targets_point(targets, i)->at, 0);
}

static void paint(const TrBrush *brush)
{
  g_autoptr(TrTargets) targets = tr_targets_of(tr_mark_record(brush->picture->figure, brush->mark));
  tr_paint_targets(brush->picture, brush->cr, targets, brush->tint > 0 ? 2.8 : 1.6);
}

static double distance(const TrBrush *brush, TrVec3 pixel)
{
  g_autoptr(TrTargets) targets = tr_targets_of(tr_mark_record(brush->picture->figure, brush->mark));
  const gboolean is_curve = tr_targets_are_curve(targets);
  double least = INFINITY;
  for (guint i = 0; i < targets->points->len; i++)
    least = fmin(
        least, tr_distance_to_segment(pixel, pixel_of(brush->picture, targets, i),
                                      pixel_of(brush->picture, targets, i - (is_curve && i > 0))));
  return least - (is_curve ? 0 : CROSS_ARM);
}

const TrGlyphPainter tr_glyph_targets = {paint, distance, NULL, FALSE};
