#pragma once

#include "solvers/vec.h"

/* Sorts the corners of the convex hull of planar points to the front, and returns how many they
 * are. */
guint tr_convex_hull(TrVec3 *points, guint n);
