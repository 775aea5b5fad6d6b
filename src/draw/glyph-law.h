/* The glyph of equations and terminals. */
#pragma once

#include "src/draw/glyph.h"

extern const TrGlyphPainter tr_glyph_law;

/* Gives a record with no point of its own the first that it is about, for its badge. */
void tr_law_find_point(const TrDocument *document, const TrRecord *record, GArray *points);
/* The pixels that its text covers; empty for a badge. */
TrBounds tr_law_extent(const TrBrush *brush);
