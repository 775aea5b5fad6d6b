/* Gauges' readings as CSV. One that is indeterminate or has no bound is written "nan". */
#pragma once

#include "src/design/study.h"

void tr_csv_gauge_heading(GString *out, const TrGauge *gauge);
void tr_csv_reading(GString *out, double reading);
/* A row for each sample. */
gboolean tr_study_save_csv(const TrStudy *study, const char *path, GError **error);
GString *tr_study_csv(const TrStudy *study);
