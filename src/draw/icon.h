/* Icons are strokes in a box of 16 by 16, y down, written as a letter and its numbers:
 *
 *   M x y  move       L x y  line        Z  close       C x y x y x y  curve
 *   O x y r  ring     D x y r  dot       A x y r from to  arc, clockwise in degrees */
#pragma once

#include "solvers/vec.h"
#include "src/draw/palette.h"

void tr_icon_paint(cairo_t *cr, const char *icon, TrVec3 centre, double size, TrColour colour);
