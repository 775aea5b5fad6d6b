/* Paints the places that a mechanism is designed to pass. */
#pragma once

#include "src/draw/glyph.h"
#include "src/kinds/target.h"

#define TR_POSE_ARROW_PIXELS 40.0

extern const TrGlyphPainter tr_glyph_targets;

/* Unlike the accent, which is a trace's, to any colour vision. */
TrColour tr_targets_colour(const TrPalette *palette);
/* A curve is dashed, and a few points are crosses, numbered if there is room for detail. */
void tr_paint_targets(const TrPicture *picture, cairo_t *cr, const TrTargets *targets,
                      double line_width);
void tr_bounds_add_targets(TrBounds *bounds, const TrRecord *target);
