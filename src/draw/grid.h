/* What shows where the camera is: the grid, and the axes in the corner. */
#pragma once

#include "src/draw/picture.h"

/* Square to the view along an axis, and otherwise on the ground, y = 0. */
void tr_paint_grid(const TrPicture *picture, cairo_t *cr);

void tr_paint_gizmo(const TrPicture *picture, cairo_t *cr);
gboolean tr_gizmo_contains(const TrCamera *camera, TrVec3 pixel);
/* Looks from the end of the axis that is at the pixel, if one is. */
void tr_gizmo_click(TrCamera *camera, TrVec3 pixel);
