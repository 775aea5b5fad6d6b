/* An anchor is a place that constraints act on. Relations see only its position; how that position
 * depends on the unknowns is known here and nowhere else. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  guint8 freedoms;  /* 2 in the plane z = 0, 3 in space */
  guint8 is_hidden; /* it only tells how a bone is turned */
} TrAnchor;

static inline gboolean tr_anchor_is_planar(TrAnchor anchor)
{
  return anchor.freedoms == 2;
}

/* The chain rule: adds a gradient by position to the anchor's columns of a Jacobian row. */
static inline void tr_anchor_chain(TrAnchor anchor, TrVec3 gradient, double *columns)
{
  columns[0] += gradient.x;
  columns[1] += gradient.y;
  if (!tr_anchor_is_planar(anchor))
    columns[2] += gradient.z;
}

/* How far the anchor moves when its unknowns change by `step`. */
static inline TrVec3 tr_anchor_motion(TrAnchor anchor, const double *step)
{
  return tr_vec(step[0], step[1], tr_anchor_is_planar(anchor) ? 0 : step[2]);
}
