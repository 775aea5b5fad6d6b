/* A plan solves an island as a sequence of steps, each of which needs only those before it. */
#pragma once

#include "solvers/system.h"

typedef enum {
  TR_STEP_CARRY, /* from[0] + factor[0] base + factor[1] left(base), base = from[1] - from[0] */
  TR_STEP_CRANK, /* radius 0 from from[0], in the direction value[1], times the sign factor[1] */
  TR_STEP_DYAD,  /* radius 0 from from[0] and radius 1 from from[1] */
  TR_STEP_SLIDE, /* radius 0 from from[0], value[1] to the left of the line from[1], from[2] */
  TR_STEP_BLOCK, /* coupled equations, solved by iteration */
  TR_STEP_CHECK, /* a redundant constraint or a range on anchors that are already placed */
} TrStepType;

/* Radius i is values[value[i]] * factor[i]. */
struct TrStep {
  TrStepType type;
  guint target; /* the anchor placed, or the index of the block or constraint */
  guint from[3];
  guint value[2];
  double factor[2];
};

/* Fills in the steps of a system whose islands are known. */
void tr_plan_system(TrSystem *system, const double *values);
