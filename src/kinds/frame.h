/* Directions square to a line in space, with their gradients, for the kinds that need them. */
#pragma once

#include "solvers/vec.h"

/* Direction 0 is level and to the line's left, and direction 1 is square to both. Neither is of
 * unit length. A nearly upright line, along z, takes +y for up. */
TrVec3 tr_across(TrVec3 line, guint which);
/* Turns a gradient by that direction into one by the line. */
TrVec3 tr_across_chain(TrVec3 line, guint which, TrVec3 gradient);

/* How far `b` goes along the direction of `a`, with its gradient by `a`. */
double tr_reach_along(TrVec3 a, TrVec3 b, TrVec3 *by_a);
/* The cosine of the angle between them, with both gradients. */
double tr_cosine(TrVec3 a, TrVec3 b, TrVec3 *by_a, TrVec3 *by_b);
