/* The glyph of a record that brings its own strokes. */
#include "src/draw/glyph.h"
#include "src/draw/icon.h"

/* Where its box is, in pixels. */
typedef struct {
  TrVec3 centre, along;
  double size;
} Box;

static const char *strokes_of(const TrBrush *brush)
{
  return tr_mark_record(brush->picture->figure, brush->mark)->values[0].text;
}

static Box box_of(const TrBrush *brush)
{
  const TrVec3 first = tr_brush_point(brush, 0);
  const double size = TR_SYMBOL_WIDTHS * brush->width;
  if (brush->mark->n_points == 1)
    return (Box){tr_add(first, tr_vec(0, size / 2, 0)), tr_axis(0), size};
  const TrVec3 span = tr_sub(tr_brush_point(brush, 1), first);
  return (Box){tr_add_scaled(first, span, 0.5), tr_unit(span), fmin(size, 0.8 * tr_length(span))};
}

/* The pen is left unscaled. */
static void trace(const TrBrush *brush, Box box, gboolean dots)
{
  if (!strokes_of(brush) || box.size < 1 || tr_length(box.centre) > TR_FARTHEST_PIXEL)
    return;
  cairo_save(brush->cr);
  cairo_translate(brush->cr, box.centre.x, box.centre.y);
  cairo_rotate(brush->cr, tr_heading(box.along));
  cairo_scale(brush->cr, box.size / 16, box.size / 16);
  cairo_translate(brush->cr, -8, -8);
  cairo_new_sub_path(brush->cr);
  tr_icon_trace(brush->cr, strokes_of(brush), dots);
  cairo_restore(brush->cr);
}

static void paint(const TrBrush *brush)
{
  const Box box = box_of(brush);
  const double gap = strokes_of(brush) ? box.size / 2 : 0;
  for (guint end = 0; brush->mark->n_points == 2 && end < 2; end++)
    tr_path_segment(brush->cr, tr_brush_point(brush, end),
                    tr_add_scaled(box.centre, box.along, end ? gap : -gap));
  trace(brush, box, FALSE);
  tr_stroke(brush->cr, brush->ink, brush->tint > 0 ? 3 : 1.7);
  trace(brush, box, TRUE);
  tr_fill(brush->cr, brush->ink);
}

static double distance(const TrBrush *brush, TrVec3 pixel)
{
  const Box box = box_of(brush);
  const double to_box =
      strokes_of(brush) ? tr_distance(pixel, box.centre) - 0.4 * box.size : INFINITY;
  return fmin(to_box, tr_distance_to_segment(pixel, tr_brush_point(brush, 0),
                                             brush->mark->n_points == 2 ? tr_brush_point(brush, 1)
                                                                        : box.centre));
}

const TrGlyphPainter tr_glyph_symbol = {paint, distance, NULL, FALSE};
