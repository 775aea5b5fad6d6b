/* The glyphs of what moving things run into: hatched, as the ground is. */
#include "src/draw/glyph.h"

#define HATCH_GAP 8.0
#define HATCH_DEPTH 9.0

enum { FLOOR_POINTS = 48 };

/* Fills the path with slanting lines that keep their place in the scene. */
static void hatch(const TrBrush *brush)
{
  const TrCamera *camera = &brush->picture->camera;
  cairo_t *cr = brush->cr;
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
  cairo_save(cr);
  tr_set_colour(cr, tr_colour_fade(brush->ink, 0.07 + 0.3 * brush->tint));
  cairo_fill_preserve(cr);
  cairo_clip(cr);
  cairo_clip_extents(cr, &left, &top, &right, &bottom);
  const TrVec3 origin = tr_camera_to_screen(camera, tr_vec(0, 0, 0));
  const double first = left + top - fmod(left + top - origin.x - origin.y, HATCH_GAP) - HATCH_GAP;
  const guint n = (guint)fmin((right - left + bottom - top) / HATCH_GAP + 3, 2000);
  for (guint i = 0; i < n; i++)
    tr_path_segment(cr, tr_vec(first + i * HATCH_GAP - top, top, 0),
                    tr_vec(first + i * HATCH_GAP - bottom, bottom, 0));
  tr_stroke(cr, tr_colour_fade(brush->ink, 0.4), 1);
  cairo_restore(cr);
}

static double floor_height(const TrBrush *brush)
{
  return tr_record_number(tr_mark_record(brush->picture->figure, brush->mark), 0);
}

/* Whether it is seen edge on, as a line. */
static gboolean is_level(const TrCamera *camera)
{
  return fabs(camera->pitch) < 1e-9;
}

static double floor_pixel(const TrBrush *brush)
{
  const TrCamera *camera = &brush->picture->camera;
  return tr_brush_pixel(brush, tr_vec(camera->centre.x, floor_height(brush), camera->centre.z)).y;
}

/* From above it is a pale disc under the middle of the view. */
static void paint_floor(const TrBrush *brush)
{
  const TrCamera *camera = &brush->picture->camera;
  if (is_level(camera)) {
    const double y = CLAMP(floor_pixel(brush), -2 * HATCH_DEPTH, camera->height + 2);
    cairo_rectangle(brush->cr, 0, y, camera->width, HATCH_DEPTH);
    hatch(brush);
    tr_path_segment(brush->cr, tr_vec(0, y, 0), tr_vec(camera->width, y, 0));
    tr_stroke(brush->cr, brush->ink, 1.5);
    return;
  }
  TrVec3 rim[FLOOR_POINTS];
  for (guint i = 0; i < FLOOR_POINTS; i++) {
    const TrVec3 arm = tr_polar(0.4 * camera->width / camera->scale, 2 * G_PI * i / FLOOR_POINTS);
    rim[i] = tr_brush_pixel(
        brush, tr_vec(camera->centre.x + arm.x, floor_height(brush), camera->centre.z + arm.y));
  }
  tr_path_points(brush->cr, rim, FLOOR_POINTS, TRUE);
  tr_fill(brush->cr, tr_colour_fade(brush->ink, 0.06 + 0.2 * brush->tint));
}

static double floor_distance(const TrBrush *brush, TrVec3 pixel)
{
  return is_level(&brush->picture->camera)
             ? fmax(fabs(pixel.y - floor_pixel(brush) - HATCH_DEPTH / 2) - HATCH_DEPTH / 2, 1)
             : INFINITY;
}

const TrGlyphPainter tr_glyph_floor = {paint_floor, floor_distance, NULL, FALSE};

static gboolean is_round(const TrBrush *brush)
{
  return brush->mark->kind->slots[0] == TR_SLOT_ROUND;
}

static double wall_radius(const TrBrush *brush)
{
  return fmax(tr_record_number(tr_mark_record(brush->picture->figure, brush->mark), 0) *
                  brush->picture->camera.scale / 2,
              3);
}

static void path_obstacle(const TrBrush *brush)
{
  const guint n = brush->mark->n_points;
  g_autofree TrVec3 *corners = g_new0(TrVec3, MAX(n, 4));
  for (guint i = 0; i < n; i++)
    corners[i] = tr_brush_point(brush, i);
  if (is_round(brush)) {
    tr_path_circle(brush->cr, corners[0],
                   tr_distance(tr_brush_place(brush, 0), tr_brush_place(brush, 1)) *
                       tr_camera_scale_at(&brush->picture->camera, tr_brush_place(brush, 0)));
  } else if (n == 2) {
    const TrVec3 across =
        tr_scale(tr_left(tr_unit(tr_sub(corners[1], corners[0]))), wall_radius(brush));
    tr_path_points(brush->cr,
                   (TrVec3[]){tr_add(corners[0], across), tr_add(corners[1], across),
                              tr_sub(corners[1], across), tr_sub(corners[0], across)},
                   4, TRUE);
  } else {
    tr_path_points(brush->cr, corners, n, TRUE);
  }
}

static void paint_obstacle(const TrBrush *brush)
{
  path_obstacle(brush);
  hatch(brush);
  path_obstacle(brush);
  tr_stroke(brush->cr, brush->ink, 1.3);
}

/* A circle or a line under it is picked at its very edge, and the obstacle beside that. */
static double obstacle_distance(const TrBrush *brush, TrVec3 pixel)
{
  const guint n = brush->mark->n_points;
  if (is_round(brush))
    return fmax(tr_distance(pixel, tr_brush_point(brush, 0)) -
                    tr_distance(tr_brush_point(brush, 0), tr_brush_point(brush, 1)),
                2);
  double least = INFINITY;
  for (guint i = 0; i < n; i++)
    least = fmin(least, tr_distance_to_segment(pixel, tr_brush_point(brush, i),
                                               tr_brush_point(brush, (i + 1) % n)));
  return fmax(least - (n == 2 ? wall_radius(brush) : 0), 2);
}

const TrGlyphPainter tr_glyph_obstacle = {paint_obstacle, obstacle_distance, NULL, FALSE};
