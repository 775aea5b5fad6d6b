/* A study's readings against its driver. Those with the same unit share a pane, and panes stand
 * side by side. */
#pragma once

#include "src/design/study.h"
#include "src/draw/lettering.h"

typedef struct {
  const TrStudy *study;
  double width, height;
  const TrPalette *palette;
  TrLettering *lettering;
  double playhead; /* in the driver's unit; NAN for none */
} TrChart;

void tr_chart_paint(const TrChart *chart, cairo_t *cr);
/* The fraction of the driver's travel at a pixel, in the pane that the pixel `in_pane` is in. */
double tr_chart_fraction_at(const TrChart *chart, TrVec3 in_pane, double x);
gboolean tr_chart_save_svg(const TrStudy *study, const char *path, GError **error);
