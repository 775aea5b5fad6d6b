/* The glyphs of machine parts, as a textbook draws them. */
#include "solvers/hull.h"
#include "src/draw/crowd.h"
#include "src/draw/glyph.h"

#define OUTLINE 1.3

static void paint_capsule(const TrBrush *brush, TrVec3 a, TrVec3 b, double width, TrColour fill)
{
  tr_paint_capsule(brush->cr, a, b, width, tr_brush_fill(brush, fill), brush->ink, OUTLINE);
}

static void paint_link(const TrBrush *brush)
{
  const TrVec3 a = tr_brush_point(brush, 0);
  const TrVec3 b = tr_brush_point(brush, 1);
  const TrColour fill = brush->picture->palette->link;
  if (brush->mark->mode != TR_MODE_ON) {
    tr_path_segment(brush->cr, a, b);
    tr_stroke_dashed(brush->cr, brush->ink, OUTLINE);
  } else if (tr_record_has_range(tr_mark_record(brush->picture->figure, brush->mark))) {
    /* Telescopic */
    paint_capsule(brush, a, b, 0.5 * brush->width, fill);
    paint_capsule(brush, a, tr_lerp(a, b, 0.55), brush->width, fill);
  } else {
    paint_capsule(brush, a, b, brush->width, fill);
  }
}

static double link_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_brush_segment_distance(brush, pixel) - brush->width / 2;
}

static TrVec3 link_label(const TrBrush *brush)
{
  return tr_lerp(tr_brush_point(brush, 0), tr_brush_point(brush, 1), 0.5);
}

const TrGlyphPainter tr_glyph_link = {paint_link, link_distance, link_label, FALSE};

static void paint_ram(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  const TrVec3 a = tr_brush_point(brush, 0);
  const TrVec3 b = tr_brush_point(brush, 1);
  paint_capsule(brush, a, b, 0.55 * brush->width, palette->link);
  cairo_set_line_cap(brush->cr, CAIRO_LINE_CAP_SQUARE);
  paint_capsule(brush, tr_lerp(a, b, 0.15), tr_lerp(a, b, 0.55), 1.3 * brush->width,
                tr_colour_mix(palette->link, palette->accent, 0.35));
  cairo_set_line_cap(brush->cr, CAIRO_LINE_CAP_ROUND);
}

const TrGlyphPainter tr_glyph_ram = {paint_ram, link_distance, link_label, FALSE};

static TrKnot knot_at(const TrBrush *brush, guint point)
{
  const TrFigure *figure = brush->picture->figure;
  return figure->knots[tr_mark_anchor(figure, brush->mark, point)];
}

/* A cam paints its own edge, so the plate that carries one is painted round its other points. */
static guint find_hull(const TrBrush *brush, gboolean with_cams, TrVec3 *corners)
{
  guint n = 0;
  for (guint i = 0; i < brush->mark->n_points; i++)
    if (with_cams || knot_at(brush, i) != TR_KNOT_OF_CAM)
      corners[n++] = tr_brush_point(brush, i);
  return n > 1 ? tr_convex_hull(corners, n) : n;
}

static void paint_plate(const TrBrush *brush)
{
  cairo_t *cr = brush->cr;
  g_autofree TrVec3 *corners = g_new(TrVec3, brush->mark->n_points);
  const guint n = find_hull(brush, brush->tint > 0, corners);
  const double radius = 0.75 * brush->width;
  if (n == 1)
    tr_path_circle(cr, corners[0], radius);
  /* The hull runs clockwise on the screen; each corner is an arc between its edges' normals. */
  for (guint i = 0; n > 1 && i < n; i++) {
    const TrVec3 at = corners[i];
    const double from = tr_heading(tr_sub(at, corners[(i + n - 1) % n])) - G_PI_2;
    const double to = tr_heading(tr_sub(corners[(i + 1) % n], at)) - G_PI_2;
    cairo_arc(cr, CLAMP(at.x, -TR_FARTHEST_PIXEL, TR_FARTHEST_PIXEL),
              CLAMP(at.y, -TR_FARTHEST_PIXEL, TR_FARTHEST_PIXEL), radius, from, to);
  }
  cairo_close_path(cr);
  if (brush->mark->mode == TR_MODE_ON)
    tr_fill_and_stroke(cr,
                       tr_colour_fade(tr_brush_fill(brush, brush->picture->palette->plate),
                                      brush->picture->skins ? 0.2 : 0.8),
                       brush->ink, OUTLINE);
  else
    tr_stroke_dashed(cr, brush->ink, OUTLINE);
}

static double plate_distance(const TrBrush *brush, TrVec3 pixel)
{
  g_autofree TrVec3 *corners = g_new(TrVec3, brush->mark->n_points);
  const guint n = find_hull(brush, TRUE, corners);
  double distance = INFINITY;
  gboolean inside = n > 2;
  for (guint i = 0; i < n; i++) {
    const TrVec3 next = corners[(i + 1) % n];
    distance = fmin(distance, tr_distance_to_segment(pixel, corners[i], next));
    inside &= tr_cross_z(tr_sub(next, corners[i]), tr_sub(pixel, corners[i])) >= 0;
  }
  return inside ? 0 : distance - 0.75 * brush->width;
}

const TrGlyphPainter tr_glyph_plate = {paint_plate, plate_distance, NULL, FALSE};

static double ground_size(const TrBrush *brush)
{
  return 1.1 * brush->width + 7;
}

static void paint_ground(const TrBrush *brush)
{
  cairo_t *cr = brush->cr;
  const TrVec3 at = tr_brush_point(brush, 0);
  const double size = ground_size(brush);
  const double floor_y = round(at.y + size) + 0.5;
  const TrVec3 corners[] = {at, {at.x - 0.6 * size, floor_y, 0}, {at.x + 0.6 * size, floor_y, 0}};
  tr_path_points(cr, corners, 3, TRUE);
  tr_fill_and_stroke(cr, tr_brush_fill(brush, brush->picture->palette->paper), brush->ink, OUTLINE);
  tr_path_segment(cr, tr_vec(at.x - size, floor_y, 0), tr_vec(at.x + size, floor_y, 0));
  for (int i = -2; i <= 3; i++) {
    const TrVec3 top = tr_vec(at.x + (i - 0.2) * size / 3, floor_y, 0);
    tr_path_segment(cr, top, tr_add_scaled(top, tr_vec(-1, 1, 0), 0.28 * size));
  }
  tr_stroke(cr, brush->ink, 1);
}

static double ground_distance(const TrBrush *brush, TrVec3 pixel)
{
  const double size = ground_size(brush);
  return tr_distance(pixel, tr_add(tr_brush_point(brush, 0), tr_vec(0, 0.8 * size, 0))) -
         0.6 * size;
}

const TrGlyphPainter tr_glyph_ground = {paint_ground, ground_distance, NULL, FALSE};

static void paint_stop(const TrBrush *brush, TrFieldFlags end, TrVec3 origin, TrVec3 along,
                       double *reach)
{
  const TrRecord *record = tr_mark_record(brush->picture->figure, brush->mark);
  const TrValue *value = &record->values[tr_kind_flagged_field(record->kind, end)];
  if (!value->is_set)
    return;
  const double half_block = (end == TR_FIELD_LEAST ? -1 : 1) * (1.5 * brush->width + 4);
  *reach = value->number * brush->picture->camera.scale + half_block;
  const TrVec3 at = tr_add_scaled(origin, along, *reach);
  const TrVec3 across = tr_scale(tr_left(along), brush->width);
  tr_path_segment(brush->cr, tr_sub(at, across), tr_add(at, across));
  tr_stroke(brush->cr, brush->ink, 3);
}

static void paint_guide(const TrBrush *brush)
{
  cairo_t *cr = brush->cr;
  const TrVec3 block = tr_brush_point(brush, 0);
  const TrVec3 a = tr_brush_point(brush, 1);
  const TrVec3 along = tr_unit(tr_sub(tr_brush_point(brush, 2), a));
  const TrRecord *record = tr_mark_record(brush->picture->figure, brush->mark);
  const double offset = tr_record_number(record, 0) * brush->picture->camera.scale;
  const TrVec3 origin = tr_add_scaled(a, tr_left(along), -offset);
  const double travel = tr_dot(tr_sub(block, a), along);
  const double overhang = 3 * brush->width + 8;
  double from = fmin(0, travel - overhang);
  double to = fmax(tr_distance(a, tr_brush_point(brush, 2)), travel + overhang);
  paint_stop(brush, TR_FIELD_LEAST, origin, along, &from);
  paint_stop(brush, TR_FIELD_GREATEST, origin, along, &to);
  for (int side = -1; side <= 1; side += 2) {
    const TrVec3 rail = tr_add_scaled(origin, tr_left(along), side * 0.22 * brush->width);
    tr_path_segment(cr, tr_add_scaled(rail, along, from), tr_add_scaled(rail, along, to));
  }
  tr_stroke(cr, tr_colour_fade(brush->ink, 0.55), 1);

  cairo_save(cr);
  cairo_translate(cr, block.x, block.y);
  cairo_rotate(cr, tr_heading(along));
  tr_path_rounded_box(cr, tr_vec(0, 0, 0), tr_vec(3 * brush->width + 4, 1.7 * brush->width + 4, 0),
                      2);
  tr_fill_and_stroke(cr, tr_brush_fill(brush, brush->picture->palette->link), brush->ink, OUTLINE);
  cairo_restore(cr);
}

static double guide_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance(pixel, tr_brush_point(brush, 0)) - 1.5 * brush->width;
}

const TrGlyphPainter tr_glyph_guide = {paint_guide, guide_distance, NULL, FALSE};

static double motor_radius(const TrBrush *brush)
{
  return 1.3 * brush->width + 8;
}

static TrVec3 motor_centre(const TrBrush *brush)
{
  return tr_brush_point(brush, brush->mark->n_points - 2);
}

static void paint_motor(const TrBrush *brush)
{
  const TrVec3 centre = motor_centre(brush);
  const double radius = motor_radius(brush);
  const TrRecord *record = tr_mark_record(brush->picture->figure, brush->mark);
  /* Over the top, clear of a ground below. */
  const double sense = tr_record_number(record, 1) < 0 ? 1 : -1;
  const double end = -G_PI_2 + sense * 1.7;
  const gboolean plain = brush->tint == 0 && brush->mark->mode == TR_MODE_ON;
  const TrColour colour = plain ? brush->picture->palette->accent : brush->ink;
  cairo_arc(brush->cr, centre.x, centre.y, radius, -G_PI_2 - 1.7, -G_PI_2 + 1.7);
  tr_stroke(brush->cr, colour, plain ? 2 : 3);
  const TrVec3 forward = tr_polar(sense, end + G_PI_2 + sense * 0.2);
  const double head = 0.4 * brush->width + 5;
  tr_path_arrowhead(brush->cr,
                    tr_add_scaled(tr_add(centre, tr_polar(radius, end)), forward, 0.8 * head),
                    forward, head);
  tr_fill(brush->cr, colour);
}

static double motor_distance(const TrBrush *brush, TrVec3 pixel)
{
  const TrVec3 arm = tr_sub(pixel, motor_centre(brush));
  return arm.y > 0.4 * motor_radius(brush) ? INFINITY
                                           : fabs(tr_length(arm) - motor_radius(brush)) - 2;
}

static TrVec3 motor_label(const TrBrush *brush)
{
  return tr_sub(motor_centre(brush), tr_vec(0, motor_radius(brush) + 13, 0));
}

const TrGlyphPainter tr_glyph_motor = {paint_motor, motor_distance, motor_label, FALSE};

/* Open where it can move, and solid where it cannot. */
static void paint_joint(const TrBrush *brush)
{
  const TrPicture *picture = brush->picture;
  const guint anchor = tr_mark_anchor(picture->figure, brush->mark, 0);
  const gboolean open = picture->mobile ? picture->mobile[anchor]
                                        : picture->state->system->anchor_pin[anchor] == TR_NONE;
  const double radius = knot_at(brush, 0) == TR_KNOT_NONE ? tr_joint_radius(brush->width) : 2;
  if (brush->tint > 0) {
    tr_path_circle(brush->cr, tr_brush_point(brush, 0), radius + 5);
    tr_fill(brush->cr, tr_colour_fade(brush->ink, brush->tint));
  }
  tr_path_circle(brush->cr, tr_brush_point(brush, 0), radius);
  tr_fill_and_stroke(brush->cr, open ? picture->palette->paper : brush->ink, brush->ink, OUTLINE);
}

static double joint_distance(const TrBrush *brush, TrVec3 pixel)
{
  return tr_distance(pixel, tr_brush_point(brush, 0)) - tr_joint_radius(brush->width);
}

const TrGlyphPainter tr_glyph_joint = {paint_joint, joint_distance, NULL, FALSE};

static void paint_pen(const TrBrush *brush)
{
  if (brush->mark->mode != TR_MODE_ON)
    return;
  tr_path_circle(brush->cr, tr_brush_point(brush, 0), tr_joint_radius(brush->width) - OUTLINE);
  tr_fill(brush->cr, brush->picture->palette->accent);
}

/* A trace is picked by its curve. */
static double pen_distance(const TrBrush *brush, TrVec3 pixel)
{
  const TrPicture *picture = brush->picture;
  double distance = INFINITY;
  for (guint i = 0; picture->travel && i < picture->travel->traces->len; i++) {
    const TrTrace *trace = &g_array_index(picture->travel->traces, TrTrace, i);
    if (trace->anchor != tr_mark_anchor(picture->figure, brush->mark, 0))
      continue;
    for (guint k = 1; k < trace->points->len; k++)
      distance = fmin(
          distance,
          tr_distance_to_segment(
              pixel,
              tr_camera_to_screen(&picture->camera, g_array_index(trace->points, TrVec3, k - 1)),
              tr_camera_to_screen(&picture->camera, g_array_index(trace->points, TrVec3, k))));
  }
  /* Whatever it runs across comes first. */
  return distance + 1;
}

const TrGlyphPainter tr_glyph_pen = {paint_pen, pen_distance, NULL, FALSE};
