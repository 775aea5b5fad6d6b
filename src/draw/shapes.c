#include "src/draw/shapes.h"

static gboolean is_near(TrVec3 at)
{
  return fabs(at.x) < TR_FARTHEST_PIXEL && fabs(at.y) < TR_FARTHEST_PIXEL;
}

/* Slides a far end along its segment until Cairo can hold it. */
static TrVec3 bring_near(TrVec3 end, TrVec3 other)
{
  if (is_near(end))
    return end;
  const TrVec3 along = tr_unit(tr_sub(end, other));
  const double beyond = tr_dot(end, along) - TR_FARTHEST_PIXEL;
  end = tr_add_scaled(end, along, -CLAMP(beyond, 0, tr_distance(end, other)));
  const double most = 10 * TR_FARTHEST_PIXEL;
  return tr_vec(CLAMP(end.x, -most, most), CLAMP(end.y, -most, most), 0);
}

void tr_path_segment(cairo_t *cr, TrVec3 a, TrVec3 b)
{
  tr_path_points(cr, (TrVec3[]){a, b}, 2, FALSE);
}

void tr_path_points(cairo_t *cr, const TrVec3 *points, guint n, gboolean closed)
{
  cairo_new_sub_path(cr);
  for (guint i = 0; i < n; i++) {
    if (is_near(points[i])) {
      cairo_line_to(cr, points[i].x, points[i].y);
      continue;
    }
    const TrVec3 arriving = bring_near(points[i], points[(i + n - 1) % n]);
    const TrVec3 leaving = bring_near(points[i], points[(i + 1) % n]);
    if (closed || i > 0)
      cairo_line_to(cr, arriving.x, arriving.y);
    if (closed || i + 1 < n)
      cairo_line_to(cr, leaving.x, leaving.y);
  }
  if (closed)
    cairo_close_path(cr);
}

void tr_path_circle(cairo_t *cr, TrVec3 centre, double radius)
{
  if (!is_near(centre) || radius > TR_FARTHEST_PIXEL)
    return;
  cairo_new_sub_path(cr);
  cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
  cairo_close_path(cr);
}

void tr_path_rounded_box(cairo_t *cr, TrVec3 centre, TrVec3 size, double radius)
{
  const double x = size.x / 2 - radius;
  const double y = size.y / 2 - radius;
  const TrVec3 corners[] = {{x, y, 0}, {-x, y, 0}, {-x, -y, 0}, {x, -y, 0}};
  cairo_new_sub_path(cr);
  for (guint i = 0; i < 4; i++)
    cairo_arc(cr, centre.x + corners[i].x, centre.y + corners[i].y, radius, i * G_PI_2,
              (i + 1) * G_PI_2);
  cairo_close_path(cr);
}

void tr_path_arrowhead(cairo_t *cr, TrVec3 tip, TrVec3 direction, double length)
{
  const TrVec3 base = tr_add_scaled(tip, direction, -length);
  const TrVec3 wing = tr_scale(tr_left(direction), 0.45 * length);
  tr_path_points(cr, (TrVec3[]){tip, tr_add(base, wing), tr_sub(base, wing)}, 3, TRUE);
}

void tr_stroke(cairo_t *cr, TrColour colour, double width)
{
  tr_set_colour(cr, colour);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void tr_stroke_dashed(cairo_t *cr, TrColour colour, double width)
{
  cairo_set_dash(cr, (double[]){3 + width, 3 + 2 * width}, 2, 0);
  tr_stroke(cr, colour, width);
  cairo_set_dash(cr, NULL, 0, 0);
}

void tr_fill(cairo_t *cr, TrColour colour)
{
  tr_set_colour(cr, colour);
  cairo_fill(cr);
}

void tr_fill_and_stroke(cairo_t *cr, TrColour fill, TrColour line, double width)
{
  tr_set_colour(cr, fill);
  cairo_fill_preserve(cr);
  tr_stroke(cr, line, width);
}

void tr_paint_arrow(cairo_t *cr, TrVec3 tail, TrVec3 tip, TrColour colour, double width)
{
  const TrVec3 direction = tr_unit(tr_sub(tip, tail));
  const double head = fmin(3 * width + 4, tr_distance(tail, tip));
  tr_path_segment(cr, tail, tr_add_scaled(tip, direction, -0.8 * head));
  tr_stroke(cr, colour, width);
  tr_path_arrowhead(cr, tip, direction, head);
  tr_fill(cr, colour);
}
