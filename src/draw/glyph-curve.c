/* The glyphs of a path, and of the slots and cams that are cut along one. */
#include "src/draw/glyph.h"
#include "src/kinds/path.h"

#define OUTLINE 1.3

/* The mark is the path itself, or has a follower and then the path for its operands. */
static const TrRecord *path_of(const TrBrush *brush)
{
  const TrFigure *figure = brush->picture->figure;
  const TrRecord *record = tr_mark_record(figure, brush->mark);
  return record->kind->provides == TR_SLOT_PATH
             ? record
             : tr_document_get(figure->assembly->document, record->operands[1]);
}

/* An array of TrVec3. */
static GArray *path_pixels(const TrBrush *brush)
{
  const TrRecord *path = path_of(brush);
  g_autofree TrVec3 *points = g_new(TrVec3, path->n_operands);
  for (guint i = 0; i < path->n_operands; i++)
    points[i] = tr_brush_place(brush, brush->mark->n_points - path->n_operands + i);
  GArray *trace = tr_path_trace(path, points);
  for (guint i = 0; i < trace->len; i++)
    g_array_index(trace, TrVec3, i) = tr_brush_pixel(brush, g_array_index(trace, TrVec3, i));
  return trace;
}

static void follow(const TrBrush *brush, const GArray *pixels)
{
  tr_path_points(brush->cr, &g_array_index(pixels, TrVec3, 0), pixels->len, FALSE);
}

static void paint_path(const TrBrush *brush)
{
  const TrFigure *figure = brush->picture->figure;
  const TrKnot knot = figure->knots[tr_mark_anchor(figure, brush->mark, 0)];
  if (knot == TR_KNOT_OF_CAM && brush->tint == 0)
    return;
  g_autoptr(GArray) pixels = path_pixels(brush);
  follow(brush, pixels);
  if (brush->tint > 0)
    tr_stroke_dashed(brush->cr, brush->ink, 2.2);
  else
    tr_stroke_dashed(brush->cr, brush->ink, knot == TR_KNOT_NONE ? 1.4 : 0.6);
}

/* The index of its first end. */
static guint nearest_line(const GArray *pixels, TrVec3 pixel)
{
  const TrVec3 *ends = &g_array_index(pixels, TrVec3, 0);
  guint nearest = 0;
  double least = INFINITY;
  for (guint i = 0; i + 1 < pixels->len; i++) {
    const double distance = tr_distance_to_segment(pixel, ends[i], ends[i + 1]);
    nearest = distance < least ? i : nearest;
    least = fmin(least, distance);
  }
  return nearest;
}

static double curve_distance(const TrBrush *brush, TrVec3 pixel)
{
  g_autoptr(GArray) pixels = path_pixels(brush);
  const TrVec3 *line = &g_array_index(pixels, TrVec3, nearest_line(pixels, pixel));
  return tr_distance_to_segment(pixel, line[0], line[1]);
}

/* It has some width, or the plate that carries it would always be nearer. */
static double path_distance(const TrBrush *brush, TrVec3 pixel)
{
  return curve_distance(brush, pixel) - 4;
}

const TrGlyphPainter tr_glyph_path = {paint_path, path_distance, NULL, FALSE};

static double pin_radius(const TrBrush *brush)
{
  return 0.55 * brush->width + 2;
}

static void paint_roller(const TrBrush *brush, double radius)
{
  tr_brush_path_round(brush, tr_brush_place(brush, 0), radius);
  tr_fill_and_stroke(brush->cr, tr_brush_fill(brush, brush->picture->palette->link), brush->ink,
                     OUTLINE);
}

/* From the outside in: the edge of the metal, the metal, the edge of the slot, and the slot. */
static void paint_slot(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  const double width = 2 * pin_radius(brush);
  const double widths[] = {1.8 * width + 2 * OUTLINE, 1.8 * width, width + 2 * OUTLINE, width};
  const TrColour colours[] = {brush->ink, tr_brush_fill(brush, palette->plate), brush->ink,
                              palette->paper};
  g_autoptr(GArray) pixels = path_pixels(brush);
  for (guint i = brush->mark->mode == TR_MODE_ON ? 0 : 2; i < G_N_ELEMENTS(widths); i++) {
    follow(brush, pixels);
    tr_stroke(brush->cr, colours[i], widths[i]);
  }
  paint_roller(brush, pin_radius(brush) / brush->picture->camera.scale);
}

/* Along its middle is the path. */
static double slot_distance(const TrBrush *brush, TrVec3 pixel)
{
  return fabs(curve_distance(brush, pixel) - 1.4 * pin_radius(brush)) - 0.4 * pin_radius(brush);
}

const TrGlyphPainter tr_glyph_slot = {paint_slot, slot_distance, NULL, FALSE};

static double roller_radius(const TrBrush *brush)
{
  return tr_record_number(tr_mark_record(brush->picture->figure, brush->mark), 0);
}

/* From the tip of a knife edge to its back: square to the curve, and away from its middle. */
static TrVec3 knife_handle(const TrBrush *brush)
{
  const TrVec3 tip = tr_brush_point(brush, 0);
  g_autoptr(GArray) pixels = path_pixels(brush);
  const TrVec3 *line = &g_array_index(pixels, TrVec3, nearest_line(pixels, tip));
  const TrVec3 normal = tr_unit(tr_left(tr_sub(line[1], line[0])));
  double outward = 0;
  for (guint i = 1; i < brush->mark->n_points; i++)
    outward += tr_dot(normal, tr_sub(tip, tr_brush_point(brush, i)));
  /* On an open curve it must not change sides as it goes. */
  const gboolean turns_over = outward < 0 || !tr_path_is_closed(path_of(brush));
  return tr_scale(normal, (turns_over ? -1 : 1) * (2 * brush->width + 8));
}

static void paint_cam(const TrBrush *brush)
{
  const TrPalette *palette = brush->picture->palette;
  g_autoptr(GArray) pixels = path_pixels(brush);
  follow(brush, pixels);
  if (tr_path_is_closed(path_of(brush)))
    tr_fill_and_stroke(brush->cr, tr_colour_fade(tr_brush_fill(brush, palette->plate), 0.8),
                       brush->ink, OUTLINE);
  else
    tr_stroke(brush->cr, brush->ink, 2.5);
  if (roller_radius(brush) > 0) {
    paint_roller(brush, roller_radius(brush));
    return;
  }
  const TrVec3 tip = tr_brush_point(brush, 0);
  const TrVec3 back = tr_add(tip, knife_handle(brush));
  const TrVec3 across = tr_scale(tr_left(tr_sub(back, tip)), 0.5);
  tr_path_points(brush->cr, (TrVec3[]){tip, tr_add(back, across), tr_sub(back, across)}, 3, TRUE);
  tr_fill_and_stroke(brush->cr, tr_brush_fill(brush, palette->link), brush->ink, OUTLINE);
}

/* It is picked by its follower, as its edge is the path and its face the plate. */
static double cam_distance(const TrBrush *brush, TrVec3 pixel)
{
  const TrVec3 at = tr_brush_point(brush, 0);
  if (roller_radius(brush) > 0)
    return tr_distance(pixel, at) - roller_radius(brush) * brush->picture->camera.scale;
  const TrVec3 handle = knife_handle(brush);
  return tr_distance(pixel, tr_add_scaled(at, handle, 0.7)) - 0.45 * tr_length(handle);
}

const TrGlyphPainter tr_glyph_cam = {paint_cam, cam_distance, NULL, FALSE};
