#include "src/draw/icon.h"

#include "src/draw/shapes.h"

#include <string.h>

enum { MOST_NUMBERS = 6 };

/* Adds the dots to the path, or everything else. */
static void trace(cairo_t *cr, const char *icon, gboolean dots)
{
  while (*icon) {
    const char letter = *icon++;
    double n[MOST_NUMBERS] = {0};
    for (guint i = 0; i < MOST_NUMBERS && *icon && !g_ascii_isalpha(*icon); i++) {
      char *end = NULL;
      n[i] = g_ascii_strtod(icon, &end);
      icon = end + strspn(end, " ");
    }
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
  trace(cr, icon, FALSE);
  tr_stroke(cr, colour, 1.4);
  trace(cr, icon, TRUE);
  cairo_fill(cr);
  cairo_restore(cr);
}
