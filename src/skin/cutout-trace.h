/* Draws an outline round what shows of a picture, close to it but never through it. */
#pragma once

#include "src/model/image.h"
#include "src/model/progress.h"
#include "src/skin/cutout-shape.h"

typedef enum {
  TR_TRACED_ALL,
  TR_TRACED_BUT_FOR_SPECKS,
  TR_TRACED_NOTHING, /* nothing shows, or it is cancelled */
} TrTraced;

/* The shape has y upward, from the picture's lower left. Progress goes from 0.5 to 0.6. */
TrTraced tr_trace_pixels(TrShape *shape, TrPixels pixels, double density, TrProgress *progress);
