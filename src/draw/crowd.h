/* Paints links and joints straight into an image's pixels. Cairo spends about ten
 * microseconds on a stroke however short, which is too long for thousands a frame. */
#pragma once

#include "solvers/vec.h"
#include "src/draw/palette.h"

typedef struct {
  cairo_t *cr;
  guint8 *pixels; /* NULL where Cairo does the work: the target is no image, or ends are square */
  int stride;
  double left, top, right, bottom; /* the clip, in the image's pixels */
  cairo_matrix_t to_device;
} TrCrowd;

/* Nothing else may draw to `cr` between these two. */
TrCrowd tr_crowd_begin(cairo_t *cr);
void tr_crowd_end(const TrCrowd *crowd);

/* A line with round ends, which is a dot if they coincide. */
void tr_crowd_line(const TrCrowd *crowd, TrVec3 a, TrVec3 b, double width, TrColour colour);

typedef struct {
  float x, y, radius;
  guint32 colour; /* 0xAARRGGBB, not premultiplied */
} TrDot;

/* Several times as fast as a line for each. They are on the canvas, or near it. */
void tr_crowd_dots(const TrCrowd *crowd, const TrDot *dots, guint n);

/* A line with round ends and an outline, on its own. */
void tr_paint_capsule(cairo_t *cr, TrVec3 a, TrVec3 b, double width, TrColour fill, TrColour line,
                      double line_width);
