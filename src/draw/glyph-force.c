/* The glyphs of what loads a mechanism. */
#include "src/draw/glyph.h"

enum { ZIGZAGS = 12 };

static gboolean is_cord(const TrBrush *brush)
{
  return tr_record_number(tr_mark_record(brush->picture->figure, brush->mark),
                          tr_kind_find_field(brush->mark->kind, "type")) != 0;
}

static double coil_radius(const TrBrush *brush)
{
  return 0.6 * brush->width + 2;
}

static void paint_spring(const TrBrush *brush)
{
  const TrVec3 a = tr_brush_point(brush, 0);
  const TrVec3 b = tr_brush_point(brush, 1);
  if (is_cord(brush)) {
    tr_path_segment(brush->cr, a, b);
    tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 2.4 : 1.3);
    return;
  }
  const TrVec3 across = tr_scale(tr_left(tr_unit(tr_sub(b, a))), coil_radius(brush));
  const double lead = fmin(0.2, (brush->width + 6) / fmax(tr_distance(a, b), 1));
  const TrVec3 from = tr_lerp(a, b, lead);
  const TrVec3 to = tr_lerp(b, a, lead);
  TrVec3 wire[ZIGZAGS + 4] = {a, from, [ZIGZAGS + 2] = to, b};
  for (guint i = 0; i < ZIGZAGS; i++)
    wire[i + 2] = tr_add_scaled(tr_lerp(from, to, (i + 0.5) / ZIGZAGS), across, i % 2 ? 1 : -1);
  tr_path_points(brush->cr, wire, G_N_ELEMENTS(wire), FALSE);
  tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 2.4 : 1.6);
}

static double spring_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_brush_segment_distance(brush, pixel) - (is_cord(brush) ? 0 : coil_radius(brush));
}

const TrGlyphPainter tr_glyph_spring = {paint_spring, spring_distance, NULL, FALSE};

/* A piston in an open pot. */
static void paint_damper(const TrBrush *brush)
{
  const TrVec3 a = tr_brush_point(brush, 0);
  const TrVec3 b = tr_brush_point(brush, 1);
  const TrVec3 across = tr_scale(tr_left(tr_unit(tr_sub(b, a))), coil_radius(brush));
  const TrVec3 bottom = tr_lerp(a, b, 0.35);
  const TrVec3 piston = tr_lerp(a, b, 0.5);
  const TrVec3 mouth = tr_lerp(a, b, 0.65);
  tr_path_points(brush->cr,
                 (TrVec3[]){tr_add(mouth, across), tr_add(bottom, across), tr_sub(bottom, across),
                            tr_sub(mouth, across)},
                 4, FALSE);
  tr_path_segment(brush->cr, a, bottom);
  tr_path_segment(brush->cr, piston, b);
  tr_path_segment(brush->cr, tr_add_scaled(piston, across, 0.6),
                  tr_add_scaled(piston, across, -0.6));
  tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 2.4 : 1.6);
}

static double damper_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_brush_segment_distance(brush, pixel) - coil_radius(brush);
}

const TrGlyphPainter tr_glyph_damper = {paint_damper, damper_distance, NULL, FALSE};

static TrVec3 force_of(const TrBrush *brush)
{
  const TrRecord *record = tr_mark_record(brush->picture->figure, brush->mark);
  return tr_vec(tr_record_number(record, 0), tr_record_number(record, 1),
                tr_record_number(record, 2));
}

/* A place on the arrow, which leaves the point and is equally long for any force. */
static TrVec3 along_load(const TrBrush *brush, double fraction)
{
  const TrCamera *camera = &brush->picture->camera;
  const double pixels = tr_joint_radius(brush->width) + 2 + fraction * (2 * brush->width + 26);
  const TrVec3 way = tr_length(force_of(brush)) > 0 ? tr_unit(force_of(brush)) : tr_vec(0, -1, 0);
  return tr_camera_to_screen(camera,
                             tr_add_scaled(tr_brush_place(brush, 0), way, pixels / camera->scale));
}

static void paint_load(const TrBrush *brush)
{
  const gboolean acts = brush->mark->mode == TR_MODE_ON && tr_length(force_of(brush)) > 0;
  tr_paint_arrow(brush->cr, along_load(brush, 0), along_load(brush, 1),
                 tr_colour_fade(brush->ink, acts ? 1 : 0.5), 2.6);
}

static double load_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance_to_segment(pixel, along_load(brush, 0.2), along_load(brush, 1)) - 3;
}

const TrGlyphPainter tr_glyph_load = {paint_load, load_distance, NULL, FALSE};

static double weight_radius(const TrBrush *brush)
{
  return 0.7 * brush->width + 6;
}

/* The draughtsman's sign for a centre of mass: a disc with two dark quarters. */
static void paint_weight(const TrBrush *brush)
{
  const TrVec3 at = tr_brush_point(brush, 0);
  tr_path_circle(brush->cr, at, weight_radius(brush));
  tr_fill_and_stroke(brush->cr, tr_brush_fill(brush, brush->picture->palette->paper), brush->ink,
                     1.3);
  for (guint half = 0; half < 2; half++) {
    cairo_move_to(brush->cr, at.x, at.y);
    cairo_arc(brush->cr, at.x, at.y, weight_radius(brush), half * G_PI, half * G_PI + G_PI_2);
    cairo_close_path(brush->cr);
  }
  tr_fill(brush->cr, brush->ink);
}

static double weight_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance(pixel, tr_brush_point(brush, 0)) - weight_radius(brush);
}

const TrGlyphPainter tr_glyph_weight = {paint_weight, weight_distance, NULL, FALSE};
