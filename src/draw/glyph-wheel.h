/* Paints and picks the wheels of a mark, for the glyphs that have them. */
#pragma once

#include "src/draw/glyph.h"
#include "src/draw/train.h"

/* Teeth and links that are fewer pixels apart than this are left out. */
#define TR_LEAST_PITCH 5.0
#define TR_PRESSURE_ANGLE (25 * TR_DEGREE)

static inline const TrWheel *tr_brush_wheel(const TrBrush *brush, guint which)
{
  return tr_mark_wheel(brush->picture->figure, brush->mark, which);
}

void tr_paint_wheels(const TrBrush *brush);
/* To the nearest of their rims. */
double tr_wheels_distance(const TrBrush *brush, TrVec3 pixel);
/* A place for a label on a wheel's face, in a direction in the scene. */
TrVec3 tr_wheel_pixel(const TrBrush *brush, const TrWheel *wheel, double direction);
/* Fills the path as metal that what is behind shows through, and outlines it. */
void tr_paint_metal(const TrBrush *brush, TrColour colour);
