/* Reads a table in which each row is one point at one moment. The rows may be in any order. */
#include "src/formats/csv-capture.h"

#include <glib/gi18n-lib.h>

typedef struct {
  double moment, at[3];
  guint point, line;
} Sample;

typedef struct {
  guint clock, name, axes[3]; /* columns; the clock and z may be TR_NONE */
  GHashTable *points;         /* guint, by name */
  GArray *samples;
  GArray *wide; /* TrColumn: three for each point, and then any clock */
} Reader;

static guint find_axis(const GArray *columns, guint axis)
{
  for (guint i = 0; i < columns->len; i++) {
    const TrColumn *column = tr_column(columns, i);
    if (column->role == TR_COLUMN_PLACE && column->axis == axis && !*column->stem)
      return i;
  }
  return TR_NONE;
}

gboolean tr_columns_are_long(const GArray *columns)
{
  return tr_columns_find(columns, TR_COLUMN_NAME) != TR_NONE && find_axis(columns, 0) != TR_NONE &&
         find_axis(columns, 1) != TR_NONE;
}

static void add_like(GArray *wide, TrColumn like, const char *name)
{
  like.name = g_strdup(name);
  like.stem = g_strdup(name);
  g_array_append_val(wide, like);
}

static guint point_of(const Reader *reader, const GArray *columns, const char *name)
{
  const guint *known = g_hash_table_lookup(reader->points, name);
  if (known)
    return *known;
  const guint point = g_hash_table_size(reader->points);
  g_hash_table_insert(reader->points, g_strdup(name), g_memdup2(&point, sizeof point));
  for (guint axis = 0; axis < 3; axis++) {
    TrColumn like = *tr_column(columns, reader->axes[reader->axes[axis] == TR_NONE ? 0 : axis]);
    like.axis = axis;
    add_like(reader->wide, like, name);
  }
  return point;
}

static void read_sample(const Reader *reader, TrColumns *columns, const TrTable *table)
{
  TrIntake *cells = &columns->cells;
  Sample sample = {.point = point_of(reader, columns->columns, tr_table_text(table, reader->name)),
                   .line = table->row.line};
  if (reader->clock != TR_NONE)
    sample.moment = tr_intake_cell(cells, table, reader->clock);
  if (isnan(sample.moment))
    tr_intake_refuse(cells, "");
  for (guint axis = 0; axis < 3; axis++)
    if (reader->axes[axis] != TR_NONE)
      sample.at[axis] = tr_intake_cell(cells, table, reader->axes[axis]);
  tr_intake_allows(cells, 0, reader->wide->len);
  if (reader->samples->len >= TR_MOST_CAPTURED_VALUES / 3)
    tr_source_fail(cells->source, _("It has more than the limit of %d numbers."),
                   TR_MOST_CAPTURED_VALUES);
  g_array_append_val(reader->samples, sample);
}

static int by_moment(gconstpointer a, gconstpointer b)
{
  const double difference = ((const Sample *)a)->moment - ((const Sample *)b)->moment;
  return (difference > 0) - (difference < 0);
}

static void spread_samples(const Reader *reader, TrColumns *columns)
{
  TrSource *source = columns->cells.source;
  const guint width = reader->wide->len;
  double *row = NULL;
  for (guint i = 0; i < reader->samples->len && tr_source_report(source, 0.8); i++) {
    const Sample *sample = &g_array_index(reader->samples, Sample, i);
    source->line = sample->line;
    if (!row || sample->moment != sample[-1].moment) {
      row = tr_intake_add_row(&columns->cells);
      if (!row)
        return;
      tr_indices_add(columns->lines, sample->line);
      for (guint k = 0; k < width; k++)
        row[k] = k + 1 == width && reader->clock != TR_NONE ? sample->moment : NAN;
    }
    double *at = row + (gsize)3 * sample->point;
    if (!isnan(at[0]))
      tr_source_warn(source, _("This point was already given for this frame, and is replaced."));
    memcpy(at, sample->at, sizeof sample->at);
  }
}

void tr_columns_read_long(TrColumns *columns, TrTable *table)
{
  TrIntake *cells = &columns->cells;
  g_autoptr(GArray) headings = g_array_ref(columns->columns);
  g_autoptr(GHashTable) points = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  const Reader reader = {tr_columns_clock(headings),
                         tr_columns_find(headings, TR_COLUMN_NAME),
                         {find_axis(headings, 0), find_axis(headings, 1), find_axis(headings, 2)},
                         points,
                         samples,
                         tr_columns_new()};
  while (tr_source_report(cells->source, 0.8 * tr_table_share(table)) && tr_table_next(table))
    if (tr_intake_accepts_row(cells, table, headings->len))
      read_sample(&reader, columns, table);
  if (reader.clock != TR_NONE)
    add_like(reader.wide, *tr_column(headings, reader.clock), "");
  g_array_unref(columns->columns);
  columns->columns = reader.wide;
  for (guint i = 0; i < reader.wide->len; i++)
    tr_capture_add_channel(cells->capture, "");
  if (!cells->source->has_stopped)
    g_array_sort(samples, by_moment);
  spread_samples(&reader, columns);
}
