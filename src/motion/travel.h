/* How far each gang can run, and the whole paths that the traced points take on the way. */
#pragma once

#include "src/motion/gang.h"

/* In the lead driver's values. */
typedef struct {
  double least, greatest;
  gboolean turns;     /* round and round; `greatest` is one cycle on from `least`, which is 0 */
  gboolean has_limit; /* otherwise it turns, or is an actuator that was followed far enough */
} TrSpan;

typedef struct {
  guint anchor;
  GArray *points; /* TrVec3 */
} TrTrace;

typedef struct {
  GArray *spans;          /* TrSpan, by gang */
  GArray *traces;         /* TrTrace */
  TrVec3 least, greatest; /* the corners of a box round all that moves, on all of its way */
} TrTravel;

/* With no spans and no traces. */
TrTravel *tr_travel_new(void);
/* Returns NULL if interrupted. */
TrTravel *tr_survey(const TrState *start, GArray *gangs, TrIndices pens);
void tr_travel_free(TrTravel *travel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrTravel, tr_travel_free)

/* Where a position is in its span, from 0 to 1, and back. A cycle stays in the turn of `near`. */
double tr_span_fraction(const TrSpan *span, double position);
double tr_span_position(const TrSpan *span, double fraction, double near);
