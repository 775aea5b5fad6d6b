/* Reads the markers of a TRC file. */
#include "src/formats/intake.h"
#include "src/formats/table.h"

#include <glib/gi18n-lib.h>

/* The columns are the frame, the time, and then three for each marker. */
enum { FRAME_COLUMN, TIME_COLUMN, FIRST_MARKER_COLUMN };

typedef struct {
  TrIntake *intake;
  TrTable *table;
  double rate, n_frames, n_markers; /* as the header has them, or NAN */
  guint header_line;
  double first_time, last_time, last_frame;
  gboolean has_skipped, has_spare_cells;
} Reader;

static guint find_cell(const TrTable *table, const char *text)
{
  for (guint i = 0; i < table->cells->len; i++)
    if (g_ascii_strcasecmp(tr_table_cell(table, i), text) == 0)
      return i;
  return TR_NONE;
}

/* A row of keys, and their values under them. */
static void read_settings(Reader *reader)
{
  TrTable *table = reader->table;
  const guint rate = find_cell(table, "DataRate");
  const guint n_frames = find_cell(table, "NumFrames");
  const guint n_markers = find_cell(table, "NumMarkers");
  const guint units = find_cell(table, "Units");
  tr_table_next(table);
  reader->header_line = table->row.line;
  tr_table_number(table, rate, &reader->rate);
  tr_table_number(table, n_frames, &reader->n_frames);
  tr_table_number(table, n_markers, &reader->n_markers);
  reader->intake->capture->unit = tr_length_unit(tr_table_cell(table, units));
}

static gboolean find_names(Reader *reader)
{
  enum { MOST_HEADER_ROWS = 100 };
  TrTable *table = reader->table;
  for (guint i = 0; i < MOST_HEADER_ROWS && tr_table_next(table); i++)
    if (find_cell(table, "DataRate") != TR_NONE)
      read_settings(reader);
    else if (g_ascii_strncasecmp(tr_table_cell(table, FRAME_COLUMN), "Frame", 5) == 0 &&
             g_ascii_strncasecmp(tr_table_cell(table, TIME_COLUMN), "Time", 4) == 0)
      return TRUE;
  reader->intake->source->line = 1;
  return tr_source_fail(reader->intake->source,
                        _("A TRC file must have a row of marker names that starts with “Frame#” "
                          "and “Time”, and then rows of numbers."));
}

/* Each is over the first of its three columns, unless the empty cells between have been lost. */
static GPtrArray *read_names(const TrTable *table)
{
  gboolean is_spaced = TRUE;
  guint end = FIRST_MARKER_COLUMN;
  for (guint i = FIRST_MARKER_COLUMN; i < table->cells->len; i++)
    if (*tr_table_cell(table, i)) {
      is_spaced &= (i - FIRST_MARKER_COLUMN) % 3 == 0;
      end = i + 1;
    }
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = FIRST_MARKER_COLUMN; i < end; i += is_spaced ? 3 : 1)
    if (is_spaced || *tr_table_cell(table, i))
      g_ptr_array_add(names, g_strdup(tr_table_text(table, i)));
  return names;
}

/* Leaves the table at the first row of numbers. */
static void add_markers(Reader *reader)
{
  TrIntake *intake = reader->intake;
  TrTable *table = reader->table;
  intake->source->line = table->row.line;
  g_autoptr(GPtrArray) names = read_names(table);
  guint n_axes = 0;
  if (tr_table_next(table) && tr_table_count(table, TR_CELL_NUMBER) == 0) {
    n_axes = tr_table_count(table, TR_CELL_TEXT);
    tr_table_next(table);
  }
  const guint n_triples = n_axes / 3;
  if (table->separator == ' ' && names->len != (n_triples ? n_triples : reader->n_markers))
    tr_source_fail(intake->source, _("The names do not match the columns. Separate them by tabs."));
  const guint n = MAX(names->len, n_triples);
  if (n == 0)
    tr_source_fail(intake->source, _("It has no markers."));
  for (guint i = 0; i < n && tr_intake_allows(intake, 0, (guint64)3 * n); i++)
    tr_capture_add_marker(intake->capture,
                          tr_intake_name(intake, i < names->len ? names->pdata[i] : "", "marker"));
}

static void read_markers(Reader *reader, double *row)
{
  const guint n = reader->intake->capture->channels->len;
  for (guint i = 0; i < n; i++)
    row[i] = tr_intake_cell(reader->intake, reader->table, FIRST_MARKER_COLUMN + i);
  tr_intake_widen_gaps(reader->intake, row);
  for (guint i = FIRST_MARKER_COLUMN + n; i < reader->table->cells->len; i++)
    if (*tr_table_cell(reader->table, i) && !reader->has_spare_cells) {
      reader->has_spare_cells = TRUE;
      tr_source_warn(reader->intake->source, _("Cells beyond the last heading are left out."));
    }
}

static void read_row(Reader *reader)
{
  TrIntake *intake = reader->intake;
  const TrTable *table = reader->table;
  const guint width = FIRST_MARKER_COLUMN + intake->capture->channels->len;
  if (!tr_intake_accepts_row(intake, table, width))
    return;
  const double frame = tr_intake_cell(intake, table, FRAME_COLUMN);
  if (fabs(frame - reader->last_frame - 1) > 0.5 && !reader->has_skipped) {
    reader->has_skipped = TRUE;
    tr_intake_warn_of_jump(intake);
  }
  reader->last_frame = frame;
  reader->last_time = tr_intake_cell(intake, table, TIME_COLUMN);
  if (intake->n_rows == 0)
    reader->first_time = reader->last_time;
  double *row = tr_intake_add_row(intake);
  if (row)
    read_markers(reader, row);
}

static void settle_rate(Reader *reader)
{
  TrIntake *intake = reader->intake;
  const double duration = reader->last_time - reader->first_time;
  const double n_steps = intake->n_rows - 1.0;
  /* Times are often given only to the millisecond. */
  const double doubt = 0.001 / n_steps;
  if (reader->rate > 0) {
    tr_intake_set_rate(intake, reader->rate);
    if (fabs(duration - n_steps / reader->rate) > 0.05 * duration + 0.002)
      tr_source_warn(intake->source, _("The times do not agree with DataRate, which is used."));
  } else if (duration > 0) {
    tr_intake_set_rate(intake, tr_rate_of_step(duration / n_steps, doubt, doubt));
    tr_source_warn(intake->source, _("It has no DataRate, so the rate is found from the times."));
  } else
    tr_intake_warn_of_no_rate(intake);
}

void tr_trc_read(TrSource *source)
{
  g_auto(TrIntake) intake = tr_intake_new(source);
  g_auto(TrTable) table = tr_table_of(source->bytes);
  Reader reader = {.intake = &intake,
                   .table = &table,
                   .rate = NAN,
                   .n_frames = NAN,
                   .n_markers = NAN,
                   .last_frame = NAN};
  if (!find_names(&reader))
    return;
  add_markers(&reader);
  for (; table.cells->len > 0 && tr_source_report(source, tr_table_share(&table));
       tr_table_next(&table))
    read_row(&reader);
  source->line = reader.header_line;
  settle_rate(&reader);
  if (!isnan(reader.n_frames))
    tr_intake_check_count(&intake, reader.n_frames);
  tr_intake_finish(&intake);
}
