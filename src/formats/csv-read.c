/* Reads a table of joint angles or points. */
#include "src/formats/csv-capture.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

/* What a column has held so far. */
typedef struct {
  guint n_numbers, n_texts;
  TrTablePlace first_text;
} Tally;

static void read_cells(TrColumns *columns, const TrTable *table, Tally *tallies, double *row)
{
  const guint n = columns->columns->len;
  for (guint i = 0; i < n; i++) {
    const TrCellSort sort = tr_table_number(table, i, &row[i]);
    tallies[i].n_numbers += sort == TR_CELL_NUMBER;
    if (sort == TR_CELL_TEXT && tallies[i].n_texts++ == 0)
      tallies[i].first_text = table->row;
    if (fabs(row[i] * tr_column(columns->columns, i)->scale) > TR_GREATEST_CAPTURED)
      tr_intake_refuse(&columns->cells, tr_table_cell(table, i));
  }
  double spare = 0;
  for (guint i = n; i < table->cells->len; i++)
    if (tr_table_number(table, i, &spare) == TR_CELL_NUMBER)
      tr_source_fail(columns->cells.source,
                     _("This row has more numbers than there are headings. With decimal commas, "
                       "separate the cells by semicolons."));
}

/* A plain column that is mostly text is remarks. Text in any other is a mistake. */
static void judge_column(TrColumns *columns, TrTable *table, guint index, const Tally *tally)
{
  TrSource *source = columns->cells.source;
  TrColumn *column = tr_column(columns->columns, index);
  const gboolean is_plain = column->role == TR_COLUMN_PLAIN || column->role == TR_COLUMN_NAME;
  source->line = 0;
  if (is_plain && tally->n_texts > tally->n_numbers) {
    g_autofree char *excerpt = tr_excerpt(column->name);
    tr_source_warn(source, _("The column “%s” is not numbers, and is left out."), excerpt);
    column->role = TR_COLUMN_UNUSED;
  } else if (tally->n_texts > 0) {
    tr_table_return(table, tally->first_text);
    source->line = table->row.line;
    tr_intake_refuse(&columns->cells, tr_table_cell(table, index));
  } else if (tally->n_numbers == 0 && !column->stem && (!is_plain || !*column->name))
    column->role = TR_COLUMN_UNUSED;
}

static void read_wide(TrColumns *columns, TrTable *table)
{
  TrIntake *cells = &columns->cells;
  TrSource *source = cells->source;
  const guint n = columns->columns->len;
  g_autofree Tally *tallies = g_new0(Tally, n);
  for (guint i = 0; i < n; i++)
    tr_capture_add_channel(cells->capture, "");
  while (tr_source_report(source, 0.8 * tr_table_share(table)) && tr_table_next(table)) {
    double *row = tr_intake_accepts_row(cells, table, n) ? tr_intake_add_row(cells) : NULL;
    if (row) {
      tr_indices_add(columns->lines, table->row.line);
      read_cells(columns, table, tallies, row);
    }
  }
  for (guint i = 0; i < n && !source->has_stopped; i++)
    judge_column(columns, table, i, &tallies[i]);
  const guint clock = tr_columns_clock(columns->columns);
  for (guint i = 0; clock != TR_NONE && i < cells->n_rows; i++)
    if (isnan(tr_capture_row(cells->capture, i)[clock])) {
      source->line = g_array_index(columns->lines, guint, i);
      tr_source_fail(source, _("This row has no time or frame."));
    }
}

void tr_csv_read(TrSource *source)
{
  g_auto(TrIntake) intake = tr_intake_new(source);
  g_auto(TrTable) table = tr_table_of(source->bytes);
  g_autoptr(GArray) lines = tr_indices_new();
  TrColumns columns = {tr_columns_read(&intake, &table), tr_intake_new(source), lines};
  if (tr_columns_are_long(columns.columns))
    tr_columns_read_long(&columns, &table);
  else
    read_wide(&columns, &table);
  source->line = 0;
  g_autoptr(GArray) sources = tr_columns_group(columns.columns, &intake);
  if (sources->len == 0)
    tr_source_fail(source, _("It has no column of numbers but the time or the frame."));
  if (!source->has_stopped && columns.cells.n_rows > 0)
    tr_columns_sample(&columns, sources, &intake);
  tr_intake_finish(&intake);
  tr_intake_clear(&columns.cells);
  g_array_unref(columns.columns);
}
