/* Paints strokes: see model/strokes.h. */
#pragma once

#include "solvers/vec.h"
#include "src/draw/palette.h"

/* Adds the dots to the path, or everything else. */
void tr_icon_trace(cairo_t *cr, const char *icon, gboolean dots);
void tr_icon_paint(cairo_t *cr, const char *icon, TrVec3 centre, double size, TrColour colour);
