/* Error against iteration, on a log scale. */
#pragma once

#include "src/draw/lettering.h"

typedef struct {
  const char *label;
  const GArray *errors; /* double */
} TrSeries;

typedef struct {
  double width, height;
  const TrPalette *palette;
  TrLettering *lettering;
  const char *title;
  TrSeries series[2]; /* the second is dashed */
  guint n_series;
  guint iteration; /* where the playhead is */
} TrPlot;

void tr_plot_paint(const TrPlot *plot, cairo_t *cr);
/* The iteration at a pixel from the left. */
double tr_plot_iteration_at(const TrPlot *plot, double x);
