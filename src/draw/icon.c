#include "src/draw/icon.h"

#include "src/draw/shapes.h"
#include "src/model/strokes.h"

void tr_icon_trace(cairo_t *cr, const char *icon, gboolean dots)
{
  for (TrPenStroke stroke; tr_strokes_next(&icon, &stroke);) {
    const char letter = stroke.letter;
    const double *n = stroke.numbers;
    if ((letter == 'D') != dots)
      continue;
    if (letter == 'M' || letter == 'A')
      cairo_new_sub_path(cr);
    if (letter == 'M' || letter == 'L')
      cairo_line_to(cr, n[0], n[1]);
    else if (letter == 'C')
      cairo_curve_to(cr, n[0], n[1], n[2], n[3], n[4], n[5]);
    else if (letter == 'A')
      cairo_arc(cr, n[0], n[1], n[2], n[3] * TR_DEGREE, n[4] * TR_DEGREE);
    else if (letter == 'Z')
      cairo_close_path(cr);
    else
      tr_path_circle(cr, tr_vec(n[0], n[1], 0), n[2]);
  }
}

void tr_icon_paint(cairo_t *cr, const char *icon, TrVec3 centre, double size, TrColour colour)
{
  cairo_save(cr);
  cairo_translate(cr, centre.x - size / 2, centre.y - size / 2);
  cairo_scale(cr, size / 16, size / 16);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  tr_icon_trace(cr, icon, FALSE);
  tr_stroke(cr, colour, 1.4);
  tr_icon_trace(cr, icon, TRUE);
  cairo_fill(cr);
  cairo_restore(cr);
}
