/* Small things to draw with, in pixels. */
#pragma once

#include "solvers/vec.h"
#include "src/draw/palette.h"

/* Cairo's coordinates overflow near 8 million, so what is zoomed far off the canvas is cut here. */
#define TR_FARTHEST_PIXEL 1e5

void tr_path_segment(cairo_t *cr, TrVec3 a, TrVec3 b);
void tr_path_circle(cairo_t *cr, TrVec3 centre, double radius);
/* A polygon, or with `closed` FALSE a polyline. */
void tr_path_points(cairo_t *cr, const TrVec3 *points, guint n, gboolean closed);
void tr_path_rounded_box(cairo_t *cr, TrVec3 centre, TrVec3 size, double radius);
/* A triangle with its tip at `tip`, pointing along the unit vector. */
void tr_path_arrowhead(cairo_t *cr, TrVec3 tip, TrVec3 direction, double length);

void tr_stroke(cairo_t *cr, TrColour colour, double width);
void tr_stroke_dashed(cairo_t *cr, TrColour colour, double width);
void tr_fill(cairo_t *cr, TrColour colour);
void tr_fill_and_stroke(cairo_t *cr, TrColour fill, TrColour line, double width);
void tr_paint_arrow(cairo_t *cr, TrVec3 tail, TrVec3 tip, TrColour colour, double width);
