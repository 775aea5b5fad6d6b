/* The cubic spline through points, one unit of its parameter apart. Its curvature is continuous,
 * and it is linear in the points, so it moves rigidly when they do. */
#pragma once

#include "solvers/vec.h"

/* An open one has no curvature at its ends, and goes straight on beyond them. */
typedef struct {
  const TrVec3 *points;
  guint n; /* three at least */
  gboolean is_closed;
} TrSpline;

/* With its first and second derivatives by the parameter. */
typedef struct {
  TrVec3 place, velocity, bend;
} TrSplinePoint;

TrSplinePoint tr_spline_at(const TrSpline *spline, double u);

/* Writes the gradient, by each point, of by_place . place + by_velocity . velocity at u. */
void tr_spline_chain(const TrSpline *spline, double u, TrVec3 by_place, TrVec3 by_velocity,
                     TrVec3 *gradient);

/* The parameter at which the curve is nearest to a place as seen along z, going downhill from u. */
double tr_spline_foot(const TrSpline *spline, TrVec3 at, double u);
/* Of all such feet, the one that is most nearly `distance` from the place. */
double tr_spline_find_foot(const TrSpline *spline, TrVec3 at, double distance);
