/* A trial is one start of the search: a linkage, in the units of a course, on its way to a fit. */
#pragma once

#include "src/design/linkage.h"

#include <gsl/gsl_rng.h>

/* What a linkage must keep to, in the units of its course. */
typedef struct {
  double shortest, longest; /* of its sides */
  double cosine;            /* of its least transmission angle */
  double floor;             /* no pin goes below this y, which may be -INFINITY */
} TrLinkageBounds;

typedef struct {
  TrLinkage linkage;
  TrPacing *pacing;
  double cost; /* its sum of squares, with penalties */
} TrTrial;

enum { TR_MOST_PENALTIES = TR_MOST_LINKAGE_SIDES + 5 };

/* Writes by how much it comes too near each bound, or 0, and returns how many they are. */
guint tr_linkage_excess(const TrLinkage *linkage, const TrLinkageBounds *bounds, double *excess);

/* Makes it the likeliest of many random linkages of its chain. */
void tr_trial_draw(TrTrial *trial, const TrLinkageBounds *bounds, gsl_rng *random);
/* Makes it the likeliest of many that are somewhat like another. */
void tr_trial_vary(TrTrial *trial, const TrTrial *parent, const TrLinkageBounds *bounds,
                   gsl_rng *random);

/* `strictness` is the weight of the bounds against the targets. */
void tr_trial_improve(TrTrial *trial, const TrLinkageBounds *bounds, double strictness,
                      guint most_steps);
