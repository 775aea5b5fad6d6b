/* The Plots panel, and the arrows on the canvas. Both follow every edit; the plots on another
 * thread. */
#pragma once

#include "src/design/report.h"
#include "src/draw/arrows.h"
#include "src/draw/chart.h"
#include "src/editor/editor.h"

struct TrPlotting {
  /* These are NULL until first worked out, and then a little behind an edit. */
  TrStudy *study;
  TrReport *report;
  TrJob *job;
  gboolean is_stale; /* the scene has changed since the job began */
  TrId lead;         /* the driver that it began for */
  TrArrows *arrows;  /* NULL while none are shown */
};

TrPlotting *tr_plotting_new(void);
void tr_plotting_free(TrPlotting *plotting);

void tr_editor_open_plots(TrEditor *self, gboolean is_open);
void tr_editor_show_velocities(TrEditor *self, gboolean are_shown);
void tr_editor_show_forces(TrEditor *self, gboolean are_shown);

/* After an edit. */
void tr_editor_replot(TrEditor *self);
/* The plots are of the selected driver's gang, or else the first. */
void tr_editor_plot_selected_driver(TrEditor *self);
gboolean tr_editor_has_curves(const TrEditor *self);

typedef struct {
  TrId record;
  TrReadingType reading;
  gboolean is_plotted;
} TrPlotChoice;

/* An array of TrPlotChoice: all that the selected records have, and then whatever else is plotted.
 */
GArray *tr_editor_plot_choices(const TrEditor *self);
/* It is an edit. */
void tr_editor_toggle_plot(TrEditor *self, TrId record, TrReadingType reading);

/* Only while it has curves. */
TrChart tr_editor_chart(const TrEditor *self, double width, double height,
                        const TrPalette *palette);
/* As SVG or else CSV, by the path's ending. */
gboolean tr_editor_export_plots(const TrEditor *self, const char *path, GError **error);
void tr_editor_paint_arrows(const TrEditor *self, const TrPicture *picture, cairo_t *cr);
