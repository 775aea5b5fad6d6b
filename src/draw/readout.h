/* Lays out how a variable is shown, in pixels, for painting it and for dragging it. */
#pragma once

#include "src/draw/glyph.h"
#include "src/kinds/variable.h"

/* A dial's needle swings this far to either side of upright, in radians. */
#define TR_DIAL_SWING 2.2

typedef struct {
  const TrRecord *record;
  TrShow show;
  double value, least, greatest;
  TrVec3 start, end; /* of a bar; a dial's centre is both */
  double radius;     /* of a dial, or of a bar's ends */
  char text[256];    /* empty if there is no room for it */
  TrBounds plate;    /* behind the text */
} TrReadout;

extern const TrGlyphPainter tr_glyph_readout;

TrReadout tr_readout_of(const TrBrush *brush);
TrBounds tr_readout_extent(const TrReadout *readout);
/* Where a value is on its scale, from 0 to 1. */
double tr_readout_fraction(const TrReadout *readout, double value);
/* The distance between the marks of its scale. */
double tr_readout_step(const TrReadout *readout);
/* The value that a drag from one pixel to another asks for, with no more digits than it can tell.
 */
double tr_readout_dragged(const TrReadout *readout, TrVec3 from, TrVec3 to);
