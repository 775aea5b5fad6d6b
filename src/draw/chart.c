#include "src/draw/chart.h"

#include "src/design/wording.h"
#include "src/draw/camera.h"
#include "src/draw/shapes.h"
#include "src/formats/text.h"
#include "src/model/error.h"
#include "src/model/number.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <gsl/gsl_sort.h>

enum { LEFT = 54, RIGHT = 16, BOTTOM = 36, LINE = 16, GAP = 6 };
enum { FAIR_PANE_WIDTH = 210, FAIR_PANE_HEIGHT = 160 };
enum { SVG_WIDTH = 720, SVG_PANE_HEIGHT = 300 };

typedef struct {
  const TrChart *chart;
  GArray *gauges; /* indices */
  TrVec3 corner, size;
  double top;             /* of the axes, below the legend */
  double least, greatest; /* readings */
} Pane;

static const TrGauge *gauge_at(const TrChart *chart, guint index)
{
  return chart->study->gauges->pdata[index];
}

/* Each is an array of indices. A transmission angle has a scale of its own. */
static GPtrArray *group_by_unit(const TrStudy *study)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  for (guint i = 0; i < study->gauges->len; i++) {
    const TrGauge *gauge = study->gauges->pdata[i];
    guint group = 0;
    for (; group < groups->len; group++) {
      const TrGauge *other =
          study->gauges->pdata[g_array_index((GArray *)groups->pdata[group], guint, 0)];
      if (g_str_equal(gauge->unit, other->unit) && (gauge->reading == TR_READING_TRANSMISSION) ==
                                                       (other->reading == TR_READING_TRANSMISSION))
        break;
    }
    if (group == groups->len)
      g_ptr_array_add(groups, tr_indices_new());
    tr_indices_add(groups->pdata[group], i);
  }
  return groups;
}

/* As many as leave the panes the most room in the direction that they lack it. */
static guint count_rows(const TrChart *chart, guint n_panes)
{
  guint best = 1;
  double most_room = 0;
  for (guint rows = 1; rows <= n_panes; rows++) {
    const guint columns = (n_panes + rows - 1) / rows;
    const double room =
        fmin(chart->width / columns / FAIR_PANE_WIDTH, chart->height / rows / FAIR_PANE_HEIGHT);
    if (room > most_room) {
      most_room = room;
      best = rows;
    }
  }
  return best;
}

static Pane place_pane(const TrChart *chart, const GPtrArray *groups, guint index)
{
  const guint rows = count_rows(chart, groups->len);
  const guint columns = (groups->len + rows - 1) / rows;
  const guint row = index / columns;
  const TrVec3 pitch =
      tr_vec(floor((chart->width + GAP) / columns), floor((chart->height + GAP) / rows), 0);
  Pane pane = {.chart = chart,
               .gauges = groups->pdata[index],
               .corner = tr_vec(pitch.x * (index % columns), pitch.y * row, 0),
               .size = tr_sub(pitch, tr_vec(GAP, GAP, 0))};
  pane.top = 12 + LINE * fmin(pane.gauges->len, fmax(floor((pane.size.y - BOTTOM) / 2 / LINE), 1));
  return pane;
}

/* Near a toggle a reading has no bound, and would flatten the rest. So the scale goes no farther
 * beyond the middle four fifths of the readings than twice their spread. */
static void choose_scale(Pane *pane)
{
  const TrStudy *study = pane->chart->study;
  pane->least = INFINITY;
  pane->greatest = -INFINITY;
  g_autofree double *sorted = g_new(double, study->n_samples);
  for (guint i = 0; i < pane->gauges->len; i++) {
    const guint index = g_array_index(pane->gauges, guint, i);
    gsize n = 0;
    for (guint k = 0; k < study->n_samples; k++)
      if (isfinite(sorted[n] = tr_study_row(study, index)[k]))
        n++;
    if (n == 0)
      continue;
    gsl_sort(sorted, 1, n);
    const double low = sorted[n / 10];
    const double high = sorted[n - 1 - n / 10];
    const gboolean is_bounded =
        gauge_at(pane->chart, index)->reading != TR_READING_ADVANTAGE &&
        (!study->span.has_limit || gauge_at(pane->chart, index)->depth == TR_DEPTH_POSE);
    const double room = is_bounded ? INFINITY : 2 * (high - low);
    pane->least = fmin(pane->least, fmax(sorted[0], low - room));
    pane->greatest = fmax(pane->greatest, fmin(sorted[n - 1], high + room));
  }
  if (pane->least > pane->greatest)
    pane->least = pane->greatest = 0;
  const double size = fmax(fabs(pane->least), fabs(pane->greatest));
  const gboolean is_level = pane->greatest - pane->least <= 1e-6 * size || size < 1e-7;
  const double margin =
      is_level ? (size < 1e-7 ? 1 : size / 10) : (pane->greatest - pane->least) / 20;
  pane->least -= margin;
  pane->greatest += margin;
}

static double travel_of(const TrStudy *study)
{
  return study->positions[study->n_samples - 1] - study->positions[0];
}

static TrVec3 to_pixels(const Pane *pane, double position, double reading)
{
  const TrStudy *study = pane->chart->study;
  const double depth =
      CLAMP((pane->greatest - reading) / (pane->greatest - pane->least), -100, 100);
  return tr_vec(LEFT + (pane->size.x - LEFT - RIGHT) * (position - study->positions[0]) /
                           travel_of(study),
                pane->top + (pane->size.y - pane->top - BOTTOM) * depth, 0);
}

/* `align` is 1 for a text that starts at the place, and -1 for one that ends there. Returns its
 * width. */
static double write_text(const Pane *pane, cairo_t *cr, const char *text, TrVec3 at, double align,
                         TrColour ink)
{
  const double width = tr_text_size(pane->chart->lettering, text, TR_TEXT_VALUE).x;
  at.x += align * width / 2;
  tr_text_paint(pane->chart->lettering, cr, text, TR_TEXT_VALUE, at, ink);
  return width;
}

static double tick_step(double range, double pixels, double apart, gboolean in_degrees)
{
  const double step = tr_camera_round_length(&(TrCamera){.scale = fmax(pixels, 1) / range}, apart);
  if (!in_degrees || step < 20)
    return step;
  const double least = apart * range / fmax(pixels, 1);
  return least <= 30 ? 15 * ceil(least / 15) : 45 * exp2(ceil(log2(least / 45)));
}

static void paint_axes(const Pane *pane, cairo_t *cr)
{
  const TrStudy *study = pane->chart->study;
  const TrPalette *palette = pane->chart->palette;
  const double floor_y = pane->size.y - BOTTOM;
  const gboolean in_degrees =
      g_str_equal(gauge_at(pane->chart, g_array_index(pane->gauges, guint, 0))->unit, "deg");
  const double rise = tick_step(pane->greatest - pane->least, floor_y - pane->top, 20, in_degrees);
  for (gint64 i = (gint64)ceil(pane->least / rise); (double)i * rise <= pane->greatest; i++) {
    const double y = floor(to_pixels(pane, 0, (double)i * rise).y);
    cairo_rectangle(cr, LEFT, y, pane->size.x - LEFT - RIGHT, 1);
    tr_fill(cr, i == 0 ? tr_colour_mix(palette->axis, palette->faint_ink, 0.5) : palette->grid);
    write_text(pane, cr, tr_number_rounded((double)i * rise, 6).text, tr_vec(LEFT - 6, y, 0), -1,
               palette->faint_ink);
  }
  const double run =
      tick_step(travel_of(study), pane->size.x - LEFT - RIGHT, 42, study->driver_factor != 1);
  for (gint64 i = (gint64)ceil(study->positions[0] / run - 1e-9);
       (double)i * run <= study->positions[study->n_samples - 1] + 1e-9 * run; i++) {
    const double x = floor(to_pixels(pane, (double)i * run, 0).x);
    cairo_rectangle(cr, x, pane->top, 1, floor_y - pane->top);
    tr_fill(cr, palette->grid);
    write_text(pane, cr, tr_number_rounded((double)i * run, 6).text, tr_vec(x, floor_y + 10, 0), 0,
               palette->faint_ink);
  }
  cairo_rectangle(cr, LEFT + 0.5, pane->top + 0.5, pane->size.x - LEFT - RIGHT,
                  floor_y - pane->top);
  tr_stroke(cr, palette->axis, 1);

  g_autofree char *unit = tr_unit_in_print(study->driver_unit);
  g_autofree char *title = g_strdup_printf("%s (%s)", study->driver_name, unit);
  write_text(pane, cr, title, tr_vec((LEFT + pane->size.x - RIGHT) / 2, floor_y + 25, 0), 0,
             palette->faint_ink);
  g_autofree char *upright =
      tr_unit_in_print(gauge_at(pane->chart, g_array_index(pane->gauges, guint, 0))->unit);
  cairo_save(cr);
  cairo_translate(cr, 11, round((pane->top + floor_y) / 2));
  cairo_rotate(cr, -G_PI_2);
  write_text(pane, cr, g_str_equal(upright, "°") ? _("degrees") : upright, tr_vec(0, 0, 0), 0,
             palette->faint_ink);
  cairo_restore(cr);
}

/* Curves differ by their dashes as well as by colour. Leaves the colour set. */
static void stroke_curve(const Pane *pane, cairo_t *cr, guint rank)
{
  static const double dashes[][2] = {{0, 0}, {7, 3}, {2, 3}};
  const TrPalette *palette = pane->chart->palette;
  const TrColour colours[] = {palette->accent, palette->strain, palette->axes[1], palette->ink};
  const guint style = rank % G_N_ELEMENTS(dashes);
  cairo_set_dash(cr, dashes[style], style > 0 ? 2 : 0, 0);
  tr_stroke(cr, colours[rank % G_N_ELEMENTS(colours)], 1.8);
  cairo_set_dash(cr, NULL, 0, 0);
}

static double reading_at_playhead(const TrChart *chart, const double *readings)
{
  const double *positions = chart->study->positions;
  guint i = 1;
  while (i + 1 < chart->study->n_samples && positions[i] < chart->playhead)
    i++;
  const double part =
      CLAMP((chart->playhead - positions[i - 1]) / (positions[i] - positions[i - 1]), 0, 1);
  return part < 1e-6 ? readings[i - 1] : readings[i] + (1 - part) * (readings[i - 1] - readings[i]);
}

static void paint_curve(const Pane *pane, cairo_t *cr, guint rank)
{
  const TrChart *chart = pane->chart;
  const double *readings = tr_study_row(chart->study, g_array_index(pane->gauges, guint, rank));
  cairo_save(cr);
  cairo_rectangle(cr, LEFT - 4, pane->top, pane->size.x - LEFT - RIGHT + 8,
                  pane->size.y - pane->top - BOTTOM);
  cairo_clip(cr);
  for (guint i = 0; i < chart->study->n_samples; i++) {
    const TrVec3 at = to_pixels(pane, chart->study->positions[i], readings[i]);
    if (isfinite(readings[i]))
      cairo_line_to(cr, at.x, at.y);
    else
      cairo_new_sub_path(cr);
  }
  stroke_curve(pane, cr, rank);
  if (!isnan(chart->playhead) && isfinite(reading_at_playhead(chart, readings))) {
    tr_path_circle(cr, to_pixels(pane, chart->playhead, reading_at_playhead(chart, readings)), 3.5);
    cairo_fill(cr);
  }
  cairo_restore(cr);
}

static void paint_legend(const Pane *pane, cairo_t *cr, guint rank)
{
  const TrChart *chart = pane->chart;
  const guint index = g_array_index(pane->gauges, guint, rank);
  const TrGauge *gauge = gauge_at(chart, index);
  const double y = 14 + LINE * rank;
  if (y + LINE / 2.0 > pane->top)
    return;
  const double now = reading_at_playhead(chart, tr_study_row(chart->study, index));
  g_autofree char *value =
      isnan(chart->playhead)
          ? g_strdup("")
          : tr_reading_in_print(tr_number_tidy(now, 1e6 * (pane->greatest - pane->least)),
                                gauge->unit);
  const double used =
      write_text(pane, cr, value, tr_vec(pane->size.x - RIGHT, y, 0), -1, chart->palette->ink);
  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, pane->size.x - RIGHT - used - 6, pane->top);
  cairo_clip(cr);
  tr_path_segment(cr, tr_vec(10, y, 0), tr_vec(28, y, 0));
  stroke_curve(pane, cr, rank);
  const double name = write_text(pane, cr, gauge->title, tr_vec(33, y, 0), 1, chart->palette->ink);
  write_text(pane, cr, _(tr_readings[gauge->reading].label), tr_vec(38 + name, y, 0), 1,
             chart->palette->faint_ink);
  cairo_restore(cr);
}

static void paint_pane(Pane *pane, cairo_t *cr)
{
  const TrChart *chart = pane->chart;
  choose_scale(pane);
  tr_path_rounded_box(cr, tr_scale(pane->size, 0.5), tr_sub(pane->size, tr_vec(1, 1, 0)), 8);
  tr_fill_and_stroke(cr, chart->palette->paper, chart->palette->axis, 1);
  paint_axes(pane, cr);
  if (!isnan(chart->playhead)) {
    cairo_rectangle(cr, floor(to_pixels(pane, chart->playhead, 0).x), pane->top, 1,
                    pane->size.y - pane->top - BOTTOM);
    tr_fill(cr, chart->palette->faint_ink);
  }
  for (guint rank = 0; rank < pane->gauges->len; rank++) {
    paint_curve(pane, cr, rank);
    paint_legend(pane, cr, rank);
  }
}

void tr_chart_paint(const TrChart *chart, cairo_t *cr)
{
  g_autoptr(GPtrArray) groups = group_by_unit(chart->study);
  for (guint i = 0; i < groups->len && chart->study->n_samples > 1; i++) {
    Pane pane = place_pane(chart, groups, i);
    cairo_save(cr);
    cairo_translate(cr, pane.corner.x, pane.corner.y);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    paint_pane(&pane, cr);
    cairo_restore(cr);
  }
}

double tr_chart_fraction_at(const TrChart *chart, TrVec3 in_pane, double x)
{
  g_autoptr(GPtrArray) groups = group_by_unit(chart->study);
  double fraction = 0;
  for (guint i = 0; i < groups->len; i++) {
    const Pane pane = place_pane(chart, groups, i);
    if (in_pane.x >= pane.corner.x && in_pane.y >= pane.corner.y)
      fraction = (x - pane.corner.x - LEFT) / (pane.size.x - LEFT - RIGHT);
  }
  return CLAMP(fraction, 0, 1);
}

static cairo_status_t append(gpointer bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean tr_chart_save_svg(const TrStudy *study, const char *path, GError **error)
{
  g_autoptr(GPtrArray) groups = group_by_unit(study);
  g_autoptr(TrLettering) lettering = tr_lettering_new();
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  const TrChart chart = {
      study, SVG_WIDTH, MAX(groups->len, 1) * SVG_PANE_HEIGHT, &tr_palette_light, lettering, NAN};
  cairo_surface_t *surface =
      cairo_svg_surface_create_for_stream(append, bytes, chart.width, chart.height);
  cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  cairo_t *cr = cairo_create(surface);
  tr_chart_paint(&chart, cr);
  const cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  g_autofree char *shown = g_filename_display_name(path);
  if (status != CAIRO_STATUS_SUCCESS)
    return tr_fail(error, _("%s: Cannot draw it: %s."), shown, cairo_status_to_string(status));
  return tr_file_save(path, (const char *)bytes->data, bytes->len, error);
}
