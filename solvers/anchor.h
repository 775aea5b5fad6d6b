/* An anchor is a place that constraints act on. Relations see only its position; how that position
 * depends on the unknowns is known here and nowhere else. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  guint8 freedoms;  /* 1 for a number, which is its x; 2 in the plane z = 0; 3 in space */
  guint8 is_hidden; /* it is a number, or only tells how a bone is turned */
  gint16 unit;      /* a state counts a number in this power of two: see scaling.h */
} TrAnchor;

static inline gboolean tr_anchor_is_number(TrAnchor anchor)
{
  return anchor.freedoms == 1;
}

/* What a position in a state is multiplied by, to give the one that a problem would have. */
static inline double tr_anchor_unit(TrAnchor anchor)
{
  return anchor.unit == 0 ? 1 : ldexp(1, anchor.unit);
}

static inline gboolean tr_anchor_is_planar(TrAnchor anchor)
{
  return anchor.freedoms == 2;
}

/* The chain rule: adds a gradient by position to the anchor's columns of a Jacobian row. */
static inline void tr_anchor_chain(TrAnchor anchor, TrVec3 gradient, double *columns)
{
  columns[0] += gradient.x;
  if (anchor.freedoms > 1)
    columns[1] += gradient.y;
  if (anchor.freedoms > 2)
    columns[2] += gradient.z;
}

/* How far the anchor moves when its unknowns change by `step`. */
static inline TrVec3 tr_anchor_motion(TrAnchor anchor, const double *step)
{
  return tr_vec(step[0], anchor.freedoms > 1 ? step[1] : 0, anchor.freedoms > 2 ? step[2] : 0);
}
