/* Turns the rows of a table into frames at even times. */
#include "src/capture/series.h"
#include "src/formats/csv-capture.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_statistics_double.h>

static double cell_at(const TrColumns *columns, guint row, guint column)
{
  return tr_capture_row(columns->cells.capture, row)[column];
}

/* In seconds from the first row. */
static double *read_times(const TrColumns *columns, guint clock, TrIntake *intake)
{
  const guint n = columns->cells.n_rows;
  const gboolean has_seconds =
      clock != TR_NONE && tr_column(columns->columns, clock)->role == TR_COLUMN_TIME;
  const double tick = has_seconds ? tr_column(columns->columns, clock)->scale : 1.0 / TR_USUAL_RATE;
  if (!has_seconds && n > 1)
    tr_intake_warn_of_no_rate(intake);
  double *times = g_new0(double, n);
  for (guint i = 1; i < n; i++) {
    times[i] =
        tick * (clock == TR_NONE ? i : cell_at(columns, i, clock) - cell_at(columns, 0, clock));
    intake->source->line = g_array_index(columns->lines, guint, i);
    if (!(times[i] > times[i - 1]))
      tr_source_fail(intake->source, _("Each row's time or frame must be later than the last."));
  }
  intake->source->line = 0;
  return times;
}

/* The last decimal place that the times use, which is how far rounding may have moved them. */
static double resolution_of(const double *times, guint n)
{
  double units = 1;
  for (guint i = 0; i < n; i++)
    while (units < 1e9 && fabs(times[i] * units - round(times[i] * units)) > 1e-3)
      units *= 10;
  return 1 / units;
}

/* Sets the rate. Returns whether the rows are already at it. */
static gboolean settle_rate(TrIntake *intake, const double *times, guint n)
{
  enum { MOST_FRAMES_A_ROW = 100 };
  const double mean = times[n - 1] / (n - 1);
  const double doubt = fmin(resolution_of(times, n), 0.2 * mean);
  gboolean is_even = TRUE;
  g_autofree double *steps = g_new(double, n);
  for (guint i = 1; i < n; i++) {
    is_even &= fabs(times[i] - i * mean) <= doubt + 0.01 * mean;
    steps[i - 1] = times[i] - times[i - 1];
  }
  if (is_even) {
    tr_intake_set_rate(intake, tr_rate_of_step(mean, doubt / (n - 1), doubt / (n - 1)));
    return TRUE;
  }
  /* The lower median is a step that the table really has. */
  const double step =
      fmax(gsl_stats_select(steps, 1, n - 1, (n - 2) / 2), mean / MOST_FRAMES_A_ROW);
  const double slack = fmin(doubt, 0.03 * step);
  if (tr_intake_set_rate(intake, tr_rate_of_step(step, slack, slack)))
    tr_source_warn(intake->source,
                   _("The rows are not evenly spaced, so they are resampled at %s a second."),
                   tr_number_short(intake->capture->rate, 3).text);
  return FALSE;
}

/* Each channel, a share of the way from a row to the next. */
static void add_frame(const TrColumns *columns, const GArray *sources, TrIntake *intake, guint row,
                      double share)
{
  const TrCapture *capture = intake->capture;
  double *values = tr_intake_add_row(intake);
  if (!values)
    return;
  for (guint i = 0; i < sources->len; i++) {
    const guint source = g_array_index(sources, guint, i);
    values[i] = 0;
    if (source == TR_NONE)
      continue;
    const TrColumn *column = tr_column(columns->columns, source);
    const gboolean is_converted = i < 3 * capture->markers->len && column->unit > 0;
    const double scale = is_converted ? column->unit / capture->unit : column->scale;
    values[i] = cell_at(columns, row, source) * scale;
    if (share == 0)
      continue;
    const double change = cell_at(columns, row + 1, source) * scale - values[i];
    values[i] += share * (column->role == TR_COLUMN_TURN ? remainder(change, 360) : change);
  }
  tr_intake_widen_gaps(intake, values);
}

static void resample(const TrColumns *columns, const GArray *sources, TrIntake *intake,
                     const double *times)
{
  const guint last = columns->cells.n_rows - 1;
  const double rate = intake->capture->rate;
  /* A frame this near to a row is that row, and takes no gap from its neighbour. */
  const double near = 0.02 / rate;
  for (guint row = 0; tr_source_report(intake->source, 0.9);) {
    const double time = intake->n_rows / rate;
    if (time > times[last] + near)
      return;
    while (row < last && times[row + 1] <= time + near)
      row++;
    const gboolean is_on_row = row == last || time - times[row] <= near;
    add_frame(columns, sources, intake, row,
              is_on_row ? 0 : (time - times[row]) / (times[row + 1] - times[row]));
  }
}

/* A joint can have no gaps. Returns whether the channel had any. */
static gboolean bridge_angle(const TrIntake *intake, guint channel, TrVec3 *series)
{
  gboolean has_gaps = FALSE;
  double last = NAN;
  for (guint i = 0; i < intake->n_rows; i++) {
    const double angle = tr_capture_row(intake->capture, i)[channel];
    has_gaps |= isnan(angle);
    /* It crosses a gap the short way round. */
    series[i] = tr_vec(isnan(last) ? angle : last + remainder(angle - last, 360), 0, 0);
    last = isnan(angle) ? last : series[i].x;
  }
  const gboolean has_values = has_gaps && tr_series_bridge(series, intake->n_rows);
  for (guint i = 0; has_gaps && i < intake->n_rows; i++)
    tr_capture_row(intake->capture, i)[channel] = has_values ? series[i].x : 0;
  return has_gaps;
}

static void bridge_joints(const TrIntake *intake)
{
  g_autofree TrVec3 *series = g_new(TrVec3, intake->n_rows);
  for (guint j = 0; j < intake->capture->joints->len; j++) {
    const TrCaptureJoint *joint = tr_capture_joint(intake->capture, j);
    for (guint i = 0; i < joint->n_dofs; i++)
      if (bridge_angle(intake, joint->channel + i, series))
        tr_source_warn(intake->source, _("The gaps in the angles of “%s” are filled in."),
                       joint->name);
  }
}

void tr_columns_sample(const TrColumns *columns, const GArray *sources, TrIntake *intake)
{
  const guint n = columns->cells.n_rows;
  g_autofree double *times = read_times(columns, tr_columns_clock(columns->columns), intake);
  if (intake->source->has_stopped)
    return;
  if (n == 1 || settle_rate(intake, times, n))
    for (guint row = 0; row < n && tr_source_report(intake->source, 0.9); row++)
      add_frame(columns, sources, intake, row, 0);
  else
    resample(columns, sources, intake, times);
  if (!intake->source->has_stopped)
    bridge_joints(intake);
}
