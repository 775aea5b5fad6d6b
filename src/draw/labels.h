/* Writes dimensions and the names of points where they do not collide, or leaves them out. */
#pragma once

#include "src/draw/picture.h"

void tr_paint_labels(const TrPicture *picture, cairo_t *cr);

/* A value on a small rounded plate. */
void tr_paint_pill(const TrPicture *picture, cairo_t *cr, const char *text, TrVec3 centre,
                   TrColour ink);
