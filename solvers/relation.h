/* A relation is the maths of a constraint: residuals over positions, with exact gradients. */
#pragma once

#include "solvers/vec.h"

/* The most anchors are those of a curve and its follower. */
enum { TR_MAX_ANCHORS = 37, TR_MAX_ROWS = 3, TR_MAX_TALLIES = 4 };

/* What a relation's values are. It tells a continuation how large a change is. */
typedef enum {
  TR_QUANTITY_POSITION,
  TR_QUANTITY_LENGTH,
  TR_QUANTITY_RATIO,
  TR_QUANTITY_NUMBER, /* of any size; it has terms instead of a function: see equation.h */
  TR_QUANTITY_ANGLE, /* radians; the residual is an angle too, and its first anchors pair up as arms
                      */
} TrQuantity;

/* Residuals are lengths, with gradients near 1, unless the quantity is an angle. */
typedef struct {
  double residual[TR_MAX_ROWS];
  double tallies[TR_MAX_TALLIES]; /* as they are at these positions */
  TrVec3 gradient[TR_MAX_ROWS][TR_MAX_ANCHORS];
} TrLinearisation;

/* A relation that serves as a driver or a range has one row: what it measures, less values[0]. */
typedef struct {
  guint n_anchors;
  guint n_values;
  guint n_rows; /* with 3, the last is along z and is dropped where every anchor is planar */
  TrQuantity quantity;
  void (*evaluate)(const TrVec3 *at, const double *values, TrLinearisation *out);
  /* Positions do not tell how many turns a wheel has made, or which part and side of a curve is
   * touched. This many of the last values are tallies of such things. No move sets them: they
   * follow the pose step by step, and only choose the branch on which the residual is smooth. */
  guint n_tallies;
} TrRelation;

/* The relations that the planner can solve in closed form. */
extern const TrRelation tr_relation_pin;       /* P; x, y, z */
extern const TrRelation tr_relation_coincide;  /* P Q */
extern const TrRelation tr_relation_distance;  /* P Q; length */
extern const TrRelation tr_relation_direction; /* A B; angle from +x */
extern const TrRelation tr_relation_on_line;   /* P A B; offset to the left */
/* P A B; u, v, which never change: P = A + u AB + v left(AB) */
extern const TrRelation tr_relation_carry;

/* Other relations that several kinds share. */
extern const TrRelation tr_relation_angle;     /* A B C D; from AB to CD */
extern const TrRelation tr_relation_alignment; /* the same, but half a turn counts as none */
extern const TrRelation tr_relation_ratio;     /* A B C D; length CD over length AB */

/* The gradient of a vector's heading: left(v) / |v|^2. */
static inline TrVec3 tr_turning(TrVec3 arm)
{
  const double square = arm.x * arm.x + arm.y * arm.y;
  return tr_scale(tr_left(arm), square > 1e-200 ? 1 / square : 0);
}

/* Writes the row of "P is `offset` to the left of line AB" into the first three gradients. */
void tr_line_offset(TrVec3 p, TrVec3 a, TrVec3 b, double *offset, TrVec3 *gradient);
