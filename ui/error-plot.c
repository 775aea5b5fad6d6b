/* The watched solvers' errors. Pressing or dragging on it goes to an iteration. */
#include "src/draw/plot.h"
#include "src/editor/watch.h"
#include "ui/panels.h"

#include <glib/gi18n.h>

struct _TrErrorPlot {
  TrPanel parent;
  GtkWidget *area;
};

G_DEFINE_FINAL_TYPE(TrErrorPlot, tr_error_plot, TR_TYPE_PANEL)

static TrPlot make_plot(TrErrorPlot *self)
{
  const TrEditor *editor = tr_panel_editor(self);
  const TrWatch *watch = editor->watch;
  TrPlot plot = {.width = gtk_widget_get_width(self->area),
                 .height = gtk_widget_get_height(self->area),
                 .palette = tr_current_palette(),
                 .lettering = editor->lettering,
                 .title = _("Total error by iteration"),
                 .iteration = watch ? (guint)watch->position : 0};
  for (guint i = 0; watch && i < tr_watch_n_panes(watch); i++)
    if (watch->panes[i].errors)
      plot.series[plot.n_series++] =
          (TrSeries){_(watch->panes[i].solver->label), watch->panes[i].errors};
  return plot;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  const TrPlot plot = make_plot(self);
  tr_plot_paint(&plot, cr);
}

static void on_drag(TrErrorPlot *self, double x, double y, GtkGesture *gesture)
{
  const TrPlot plot = make_plot(self);
  if (plot.n_series > 0 &&
      gtk_gesture_get_point(
          gesture, gtk_gesture_single_get_current_sequence(GTK_GESTURE_SINGLE(gesture)), &x, &y))
    tr_editor_seek_iteration(tr_panel_editor(self), tr_plot_iteration_at(&plot, x));
}

static void update(TrPanel *panel, TrChanged changed)
{
  gtk_widget_queue_draw(TR_ERROR_PLOT(panel)->area);
}

static void tr_error_plot_class_init(TrErrorPlotClass *class)
{
  TR_PANEL_CLASS(class)->follows = TR_CHANGED_WATCH;
  TR_PANEL_CLASS(class)->update = update;
}

static void tr_error_plot_init(TrErrorPlot *self)
{
  self->area = g_object_new(GTK_TYPE_DRAWING_AREA, "hexpand", TRUE, "content-width", 280,
                            "content-height", 136, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), draw, self, NULL);
  tr_widget_describe(self->area, _("Total error by iteration"), NULL);
  GtkGesture *drag = gtk_gesture_drag_new();
  g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag), self);
  gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(drag));
  gtk_box_append(GTK_BOX(self), self->area);
}
