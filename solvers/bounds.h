/* Boxes that are square to the axes. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  TrVec3 least, greatest;
} TrBounds;

TrBounds tr_bounds_empty(void);
/* `radius` is in x and y. */
void tr_bounds_add(TrBounds *bounds, TrVec3 at, double radius);
TrBounds tr_bounds_union(TrBounds bounds, TrBounds other);
/* In x and y. */
gboolean tr_bounds_contain(const TrBounds *bounds, TrVec3 at);
TrVec3 tr_bounds_middle_or(TrBounds bounds, TrVec3 if_empty);
/* All empty. */
TrBounds *tr_bounds_new_array(guint n);
