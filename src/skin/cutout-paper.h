/* The plain background of an opaque picture, whose colour may drift across it as a scan's does. */
#pragma once

#include "src/model/image.h"
#include "src/model/progress.h"

#include "solvers/vec.h"

enum { TR_PAPER_TERMS = 6 };

/* Colours are red, green and blue, from 0 to 255. */
typedef struct {
  TrVec3 terms[TR_PAPER_TERMS]; /* of a quadratic in the place */
  double grain;                 /* a pixel whose contrast with it is no more than this is paper */
} TrPaper;

static inline TrVec3 tr_pixel_colour(guint32 pixel)
{
  return tr_vec(pixel >> 16 & 0xFF, pixel >> 8 & 0xFF, pixel & 0xFF);
}

/* The root mean square over the channels. */
static inline double tr_contrast(TrVec3 a, TrVec3 b)
{
  return tr_distance(a, b) * (1 / sqrt(3));
}

/* Returns FALSE unless most of the picture's border is plain. */
gboolean tr_paper_find(TrPaper *paper, TrPixels pixels);
/* u and v go from 0 to 1 across the picture. */
TrVec3 tr_paper_colour(const TrPaper *paper, double u, double v);

/* The picture with the paper that its border leads to made transparent. Returns no pixels if it is
 * cancelled. Progress goes from 0 to 0.3. */
TrPixels tr_paper_remove(const TrPaper *paper, TrPixels pixels, TrProgress *progress);
