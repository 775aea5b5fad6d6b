/* A study runs one gang of drivers through its whole travel, and reads gauges on the way. Once
 * made, it can run on any thread. */
#pragma once

#include "src/design/gauge.h"
#include "src/motion/travel.h"

typedef struct {
  GPtrArray *gauges;
  TrId driver; /* the lead, or TR_NONE: then there is one sample, of the pose as it is */
  char *driver_name, *driver_unit;
  double driver_factor; /* from that unit to the solvers' */
  TrState *state;
  TrInstant *instant;
  GArray *gang; /* has one TrGang or none */

  /* Once it has run. A cycle ends with its first sample again. */
  TrSpan span;
  guint n_samples;
  double *positions; /* of the lead, in its unit */
  double *readings;  /* a row of samples for each gauge. Angles keep whole turns */
  gboolean balances; /* at every sample between the ends */
} TrStudy;

/* Those of the gang that a driver's record is in, or of the first for TR_NONE. The array of TrGang
 * is empty if the scene has no driver. */
GArray *tr_gang_of(const TrAssembly *assembly, TrId driver);
/* NULL for an empty one. */
const TrDriver *tr_lead_of(const GArray *gang);

/* Takes the gauges. */
TrStudy *tr_study_new(const TrAssembly *assembly, TrId driver, GPtrArray *gauges);
void tr_study_free(TrStudy *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrStudy, tr_study_free)

/* Stops early once *cancelled is set; that may be NULL. */
void tr_study_run(TrStudy *self, const gint *cancelled);

static inline const double *tr_study_row(const TrStudy *self, guint gauge)
{
  return self->readings + (gsize)gauge * self->n_samples;
}

typedef struct {
  double value, sample; /* the second has a fraction */
} TrExtreme;

/* The greatest of some samples, or with a `sense` of -1 the least, found between them by a
 * parabola. Samples that are not numbers are passed over. */
TrExtreme tr_study_extreme(const TrStudy *self, const double *samples, double sense);
