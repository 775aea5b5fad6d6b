/* What is asked of a mechanism, besides its targets. */
#pragma once

#include "src/kinds/target.h"

typedef enum { TR_SYNTH_FOUR_BAR, TR_SYNTH_SLIDER_CRANK, TR_SYNTH_SIX_BAR } TrSynthType;

/* In that order, and ends with an empty one. */
extern const TrChoice tr_synth_types[];

enum { TR_USUAL_TRANSMISSION = 30, TR_GREATEST_TRANSMISSION = 80 };

#define TR_SHORTEST_BOUND 1e-9

typedef struct {
  TrSynthType type;
  double longest;      /* of any link, the ground and any plate's sides; 0 for tr_usual_longest() */
  double transmission; /* the least angle, in degrees */
  gboolean is_above;   /* every pin stays higher than the targets, as a leg's must */
  guint seed;
} TrBrief;

double tr_usual_longest(const TrTargets *targets);
