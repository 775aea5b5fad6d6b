/* Fits a mechanism to a course by GSL's Levenberg-Marquardt. Synthesis and tuning share this, and
 * differ only in what a mechanism is. */
#pragma once

#include "src/design/pacing.h"
#include "src/model/progress.h"

typedef struct {
  guint n_unknowns, n_penalties;
  /* Makes the mechanism that the unknowns stand for, and writes the rows that are added to its
   * misses. The lap lasts until the next call, and has no mechanism if there is none. */
  TrLap (*make)(gpointer maker, const double *unknowns, double *penalties);
  gpointer maker;
  double nudge;         /* of an unknown, for derivatives */
  gboolean holds_times; /* the pacing stays as it is */
  TrProgress *progress; /* only to be cancelled by; may be NULL */
} TrFitting;

/* Improves the unknowns, which should be of like scale, and the pacing, and returns the sum of
 * squares, penalties included. That is infinite if there is no mechanism to start from. */
double tr_fit_to_course(const TrFitting *fitting, double *unknowns, TrPacing *pacing,
                        guint most_steps);
