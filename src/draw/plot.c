#include "src/draw/plot.h"

#include "src/draw/camera.h"
#include "src/draw/shapes.h"
#include "src/model/number.h"

enum { LEFT = 52, RIGHT = 18, TOP = 26, BOTTOM = 22, MOST_DECADES = 14 };

typedef struct {
  const TrPlot *plot;
  guint last;
  int lowest, highest; /* powers of ten */
} Axes;

static Axes find_axes(const TrPlot *plot)
{
  Axes axes = {.plot = plot, .last = 1};
  double least = INFINITY;
  double greatest = 1e-300;
  for (guint i = 0; i < plot->n_series; i++) {
    const GArray *errors = plot->series[i].errors;
    axes.last = MAX(axes.last, errors->len - 1);
    for (guint k = 0; k < errors->len; k++) {
      least = fmin(least, g_array_index(errors, double, k));
      greatest = fmax(greatest, g_array_index(errors, double, k));
    }
  }
  axes.highest = greatest > 1e-300 && isfinite(greatest) ? (int)ceil(log10(greatest)) : 0;
  axes.lowest = (int)fmax(fmin(floor(log10(least)), axes.highest - 1), axes.highest - MOST_DECADES);
  return axes;
}

static TrVec3 to_pixels(const Axes *axes, double iteration, double error)
{
  const double depth = (axes->highest - log10(error)) / (axes->highest - axes->lowest);
  return tr_vec(LEFT + (axes->plot->width - LEFT - RIGHT) * iteration / axes->last,
                TOP + (axes->plot->height - TOP - BOTTOM) * CLAMP(depth, 0, 1), 0);
}

double tr_plot_iteration_at(const TrPlot *plot, double x)
{
  return round((x - LEFT) / (plot->width - LEFT - RIGHT) * find_axes(plot).last);
}

/* Returns the x at which the text ends, or with `align` -1 starts. */
static double write_label(const TrPlot *plot, cairo_t *cr, const char *text, TrVec3 at,
                          double align)
{
  const double width = tr_text_size(plot->lettering, text, TR_TEXT_VALUE).x;
  at.x += align * width / 2;
  tr_text_paint(plot->lettering, cr, text, TR_TEXT_VALUE, at, plot->palette->faint_ink);
  return at.x + align * width / 2;
}

static void paint_axes(const Axes *axes, cairo_t *cr)
{
  const TrPlot *plot = axes->plot;
  const int decades =
      (int)ceil((axes->highest - axes->lowest) * 24 / fmax(plot->height - TOP - BOTTOM, 24));
  for (int power = axes->highest; power >= axes->lowest; power -= decades) {
    const double y = floor(to_pixels(axes, 0, pow(10, power)).y);
    cairo_rectangle(cr, LEFT, y, plot->width - LEFT - RIGHT, 1);
    tr_fill(cr, plot->palette->axis);
    write_label(plot, cr, tr_number_rounded(pow(10, power), 4).text, tr_vec(LEFT - 7, y, 0), -1);
  }
  const TrCamera ruler = {.scale = fmax(plot->width - LEFT - RIGHT, 1) / axes->last};
  const guint step = (guint)fmax(tr_camera_round_length(&ruler, 60), 1);
  for (guint iteration = 0; iteration <= axes->last; iteration += step)
    write_label(plot, cr, tr_number_exact(iteration).text,
                tr_vec(to_pixels(axes, iteration, 1).x, plot->height - BOTTOM + 11, 0), 0);
}

static void stroke_series(const TrPlot *plot, cairo_t *cr, guint index)
{
  (index == 0 ? tr_stroke
              : tr_stroke_dashed)(cr, index == 0 ? plot->palette->accent : plot->palette->ink, 1.8);
}

static void paint_series(const Axes *axes, cairo_t *cr, guint index)
{
  const TrPlot *plot = axes->plot;
  const GArray *errors = plot->series[index].errors;
  const guint stride = (guint)(axes->last / plot->width) + 1;
  for (guint k = 0; k < errors->len + stride - 1; k += stride) {
    const guint iteration = MIN(k, errors->len - 1);
    const TrVec3 at = to_pixels(axes, iteration, g_array_index(errors, double, iteration));
    cairo_line_to(cr, at.x, at.y);
  }
  stroke_series(plot, cr, index);
  const guint now = MIN(plot->iteration, errors->len - 1);
  tr_path_circle(cr, to_pixels(axes, now, g_array_index(errors, double, now)), 4);
  cairo_fill(cr);
}

void tr_plot_paint(const TrPlot *plot, cairo_t *cr)
{
  tr_path_rounded_box(cr, tr_vec(plot->width / 2, plot->height / 2, 0),
                      tr_vec(plot->width - 1, plot->height - 1, 0), 8);
  tr_fill_and_stroke(cr, plot->palette->paper, plot->palette->axis, 1);
  write_label(plot, cr, plot->title, tr_vec(LEFT, TOP / 2.0, 0), 1);
  if (plot->n_series == 0)
    return;
  const Axes axes = find_axes(plot);
  paint_axes(&axes, cr);
  cairo_rectangle(cr, floor(to_pixels(&axes, plot->iteration, 1).x), TOP, 1,
                  plot->height - TOP - BOTTOM);
  tr_fill(cr, plot->palette->faint_ink);
  double right = plot->width - RIGHT;
  for (guint i = plot->n_series; i-- > 0;) {
    paint_series(&axes, cr, i);
    right = write_label(plot, cr, plot->series[i].label, tr_vec(right, TOP / 2.0, 0), -1);
    tr_path_segment(cr, tr_vec(right - 28, TOP / 2.0, 0), tr_vec(right - 6, TOP / 2.0, 0));
    stroke_series(plot, cr, i);
    right -= 44;
  }
}
