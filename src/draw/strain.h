/* Shows how wrong each constraint is, by colour and by shape. */
#pragma once

#include "src/draw/picture.h"

/* By id, from 0 for no error to 1 for a gross one. NULL if nothing is strained. */
double *tr_strain_levels(const TrPicture *picture);

/* Gap markers, and arrows for the correction that each constraint asks of each point. */
void tr_paint_strain(const TrPicture *picture, cairo_t *cr);

/* The iterates before the picture's frame, fading with age. */
void tr_paint_ghosts(const TrPicture *picture, cairo_t *cr);
