/* The figures that a designer judges a mechanism by, over the whole of its travel. */
#pragma once

#include "src/design/excursion.h"

typedef struct {
  const TrGauge *gauge; /* of the transmission angle at its output joint */
  const TrChoice *class;
} TrFourBar;

typedef struct {
  const TrGauge *gauge;
  /* Not numbers if it is indeterminate throughout, and infinite if it has no bound at a toggle. */
  double least, greatest;
} TrBand;

typedef struct {
  const TrGauge *gauge; /* of its x */
  TrExcursion excursion;
} TrTracing;

typedef struct {
  TrStudy *study;
  GArray *four_bars; /* TrFourBar */

  /* Once it has run. */
  GArray *transmissions; /* TrBand, the worst first; none for a joint that never bends */
  GArray *forces;        /* TrBand, the greatest first; none in a scene without loads or masses */
  GArray *tracings;      /* TrTracing */
} TrReport;

/* For the gang of a driver: see tr_gang_of(). It can then run on any thread. */
TrReport *tr_report_new(const TrAssembly *assembly, TrId driver);
void tr_report_run(TrReport *self, const gint *cancelled);
void tr_report_free(TrReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrReport, tr_report_free)

/* Adds the forces that a record has, of those that a report or a sweep lists. */
void tr_gauges_add_forces(GPtrArray *gauges, const TrAssembly *assembly, const TrRecord *record);
