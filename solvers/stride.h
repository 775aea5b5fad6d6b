/* One step of a continuation, and the rule that keeps it on its branch.
 *
 * Two assemblies can only meet where the Jacobian is singular, so a step is safe when it changes
 * the Jacobian by less than its distance from singular. Near such a pose steps therefore shrink,
 * until one is too small to tell a crossing from a near miss. That one goes straight on. */
#pragma once

#include "solvers/state.h"

/* The swing of a link, in radians, below which a step may cross a singular pose. A linkage whose
 * lengths are within about its square of a parallelogram's is taken for one. */
#define TR_CROSSING_SWING 2e-5

typedef struct {
  double size;    /* how much the values change: radians, or a fraction of a length */
  double advance; /* times an anchor's velocity, its predicted motion; 0 if there is no history */
  gboolean cold;  /* no step at all: `before` is a drawing, which only picks the branches */
  guint flip;     /* when cold, an anchor to put on its other branch, or TR_NONE */
} TrStride;

/* From best to worst. */
typedef enum { TR_STRIDE_SAFE, TR_STRIDE_CROSSING, TR_STRIDE_REFUSED } TrVerdict;

/* Runs the island's plan from the state's `before` pose into `at`. */
TrVerdict tr_stride_planned(TrState *state, guint island, const TrStride *stride);

/* Makes an island that cannot hold limp. From the drawing in `at`, it takes every step that does
 * hold, and marks the others as skipped and their anchors as strained. */
void tr_stride_salvage(TrState *state, guint island);

/* The same as tr_stride_planned() for one block, by prediction and Newton's method. */
TrVerdict tr_stride_block(TrState *state, guint island, const TrBlock *block,
                          const TrStride *stride);
