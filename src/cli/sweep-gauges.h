/* The columns that --rates and --forces add to a sweep. */
#pragma once

#include "src/design/gauge.h"

typedef struct {
  gboolean rates, forces;
  GPtrArray *gauges;
  TrInstant *instant; /* NULL if neither is asked for */
  gboolean *is_open;  /* by gauge: some row had no number for it */
  gboolean is_unheld; /* some row's loads did not balance */
} TrSweepGauges;

/* For these anchors, the drivers, and with `with_links` every other named record. */
void tr_sweep_gauges_choose(TrSweepGauges *self, const TrAssembly *assembly, const TrDriver *driver,
                            TrIndices anchors, gboolean with_links);
void tr_sweep_gauges_clear(TrSweepGauges *self);

void tr_sweep_gauges_write_headings(const TrSweepGauges *self, GString *out);
void tr_sweep_gauges_write_row(TrSweepGauges *self, const TrState *state, GString *out);
/* Says why some cells had no number, if any had none. */
void tr_sweep_gauges_explain(const TrSweepGauges *self);
