#include "src/formats/table.h"

#include "solvers/lists.h"
#include "src/formats/csv.h"
#include "src/formats/decimal.h"
#include "src/formats/text.h"

#include <math.h>

/* How far the dialect and the headings are looked for. */
enum { SAMPLE_ROWS = 100, SAMPLE_BYTES = 4 << 20 };

static gboolean ends_line(char letter)
{
  return letter == '\n' || letter == '\r';
}

static gboolean separates(const TrTable *table, char letter)
{
  return letter == table->separator || (table->separator == ' ' && letter == '\t');
}

/* In bytes. Old programs end a file with Ctrl-Z or nulls, and pasted text has no-break spaces. */
static guint padding_at(const TrTable *table, const char *at)
{
  if (at == table->end || ends_line(*at) || (*at == '\t' && table->separator == '\t'))
    return 0;
  return *at == '\xC2' && at + 1 < table->end && at[1] == '\xA0' ? 2 : (guchar)*at <= ' ';
}

static const char *skip_padding(const TrTable *table, const char *at)
{
  while (padding_at(table, at))
    at += padding_at(table, at);
  return at;
}

/* NULL if it opens nothing, in which case it is an ordinary letter. */
static const char *closing_quote(const TrTable *table, const char *opening)
{
  const char *at = opening + 1;
  while ((at = memchr(at, '"', (gsize)(table->end - at))) && at + 1 < table->end && at[1] == '"')
    at += 2;
  const char *after = at ? skip_padding(table, at + 1) : NULL;
  return at && (after == table->end || ends_line(*after) || separates(table, *after) ||
                (table->separator == ' ' && after > at + 1))
             ? at
             : NULL;
}

/* These return where the cell stops. */
static const char *read_quoted(TrTable *table, const char *at, const char *closing)
{
  for (at = skip_padding(table, at + 1); at < closing; at += 1 + (*at == '"')) {
    table->next.line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    g_string_append_c(table->text, *at);
  }
  return skip_padding(table, closing + 1);
}

static const char *read_bare(TrTable *table, const char *start)
{
  const gboolean takes_rest = table->cells->len == TR_MOST_CELLS;
  const char *at = start;
  while (at < table->end && !ends_line(*at) && (takes_rest || !separates(table, *at)))
    at++;
  g_string_append_len(table->text, start, at - start);
  return skip_padding(table, at);
}

/* A no-break space becomes a plain one, so that names that look alike are alike. */
static void end_cell(GString *text, gsize start)
{
  gsize end = start;
  for (gsize from = start, to = start; from < text->len; from++) {
    const gboolean is_space = text->str[from] == '\xC2' && text->str[from + 1] == '\xA0';
    text->str[to++] = (char)(is_space ? ' ' : text->str[from]);
    from += (gsize)is_space;
    end = (guchar)text->str[to - 1] > ' ' ? to : end;
  }
  g_string_append_c(g_string_truncate(text, end), '\0');
}

static void read_row(TrTable *table)
{
  table->row = table->next;
  g_string_truncate(table->text, 0);
  g_array_set_size(table->cells, 0);
  const char *at = table->row.at;
  for (;; at += table->separator != ' ') {
    const gsize start = table->text->len;
    tr_indices_add(table->cells, (guint)start);
    at = skip_padding(table, at);
    const char *closing = at < table->end && *at == '"' && table->cells->len < TR_MOST_CELLS
                              ? closing_quote(table, at)
                              : NULL;
    at = closing ? read_quoted(table, at, closing) : read_bare(table, at);
    end_cell(table->text, start);
    if (at == table->end || ends_line(*at))
      break;
  }
  table->is_unended = at == table->end;
  const gboolean has_pair = table->end - at >= 2 && at[0] == '\r' && at[1] == '\n';
  table->next = (TrTablePlace){at + !table->is_unended + has_pair, table->next.line + 1};
}

gboolean tr_table_next(TrTable *table)
{
  while (table->next.at < table->end) {
    read_row(table);
    if (table->text->len > table->cells->len)
      return TRUE;
  }
  g_array_set_size(table->cells, 0);
  return FALSE;
}

void tr_table_return(TrTable *table, TrTablePlace row)
{
  table->next = row;
  tr_table_next(table);
}

double tr_table_share(const TrTable *table)
{
  return (double)(table->next.at - table->start) / (double)(table->end - table->start + 1);
}

const char *tr_table_cell(const TrTable *table, guint column)
{
  return column < table->cells->len ? table->text->str + g_array_index(table->cells, guint, column)
                                    : "";
}

const char *tr_table_text(const TrTable *table, guint column)
{
  const char *cell = tr_table_cell(table, column);
  return cell + (*cell == '\'' && tr_csv_is_formula(cell + 1));
}

/* Whether the mark in a number might be one between thousands. */
static gboolean may_group(const char *number, char mark)
{
  static const char digits[] = "0123456789";
  const char *first = number + strcspn(number, digits);
  const gsize n = strspn(first, digits);
  return n >= 1 && n <= 3 && *first != '0' && first[n] == mark &&
         strspn(first + n + 1, digits) == 3 && !first[n + 4];
}

TrCellSort tr_table_number(const TrTable *table, guint column, double *number)
{
  static const char gaps[] = "|nan|-nan|-nan(ind)|-1.#IND|1.#QNAN|na|n/a|#n/a|null|none|-|–|—";
  const char *cell = tr_table_cell(table, column);
  const char other_mark = table->decimal_mark == '.' ? ',' : '.';
  if (tr_decimal_parse(cell, number) && !(strchr(cell, other_mark) && may_group(cell, other_mark)))
    return TR_CELL_NUMBER;
  *number = NAN;
  return tr_text_is_among(cell, gaps) ? TR_CELL_EMPTY : TR_CELL_TEXT;
}

guint tr_table_count(const TrTable *table, TrCellSort sort)
{
  guint n = 0;
  double number = 0;
  for (guint i = 0; i < table->cells->len; i++)
    n += tr_table_number(table, i, &number) == sort;
  return n;
}

/* How many numbers the first rows have with this separator, and their commoner decimal mark. */
static guint try_separator(TrTable table, char separator, char *mark)
{
  table.separator = separator;
  table.end = table.start + MIN(table.end - table.start, SAMPLE_BYTES);
  guint n_numbers = 0;
  int lead_of_commas = 0;
  for (guint row = 0; row < SAMPLE_ROWS && tr_table_next(&table); row++)
    for (guint i = 0; i < table.cells->len; i++) {
      const char *cell = tr_table_cell(&table, i);
      double number = 0;
      if (!tr_decimal_parse(cell, &number))
        continue;
      n_numbers += table.cells->len > 1;
      lead_of_commas += (strchr(cell, ',') && !(separator == ',' && may_group(cell, ','))) -
                        (strchr(cell, '.') != NULL);
    }
  *mark = lead_of_commas > 0 ? ',' : '.';
  return n_numbers;
}

TrTable tr_table_of(GBytes *file)
{
  GBytes *bytes = tr_text_narrow(file);
  const gsize size = g_bytes_get_size(bytes);
  const char *start = size ? g_bytes_get_data(bytes, NULL) : "";
  TrTable table = {.bytes = bytes,
                   .start = start,
                   .end = start + size,
                   .separator = ',',
                   .decimal_mark = '.',
                   .next = {start, 1},
                   .text = g_string_new(NULL),
                   .cells = tr_indices_new()};
  guint best = 0;
  for (const char *separator = "\t;,| "; *separator; separator++) {
    char mark = '.';
    const guint n = try_separator(table, *separator, &mark);
    /* Spaces also split names and titles, which may hold numbers. */
    if (n > (*separator == ' ' ? best + best / 2 : best)) {
      best = n;
      table.separator = *separator;
      table.decimal_mark = mark;
    }
  }
  g_array_set_size(table.cells, 0);
  return table;
}

void tr_table_clear(TrTable *table)
{
  g_bytes_unref(table->bytes);
  g_string_free(table->text, TRUE);
  g_array_unref(table->cells);
}

gboolean tr_table_find_headings(TrTable *table, gboolean (*is_subheading)(const TrTable *table))
{
  TrTablePlace last = {0};
  TrTablePlace best = {0};
  guint last_width = 0;
  guint last_n_cells = 0;
  guint best_width = 0;
  for (guint row = 0; row < SAMPLE_ROWS && tr_table_next(table); row++) {
    if (last_width > 0 && is_subheading && is_subheading(table))
      continue;
    const guint n_numbers = tr_table_count(table, TR_CELL_NUMBER);
    const guint n_texts = tr_table_count(table, TR_CELL_TEXT);
    /* A title's commas make cells too, but the numbers under headings are as wide as they are. */
    const guint width = MIN(last_width, table->cells->len);
    if (n_numbers > 0 && width > best_width) {
      best = last;
      best_width = width;
    }
    /* Text that fills only some of the same columns is a remark on the headings above it. */
    const gboolean is_remark =
        n_numbers == 0 && n_texts < last_width && table->cells->len == last_n_cells;
    if (n_numbers + n_texts > 0 && !is_remark) {
      last = table->row;
      last_n_cells = table->cells->len;
      last_width = n_texts > n_numbers ? n_texts : 0;
    }
  }
  if (best_width > 0)
    tr_table_return(table, best);
  return best_width > 0;
}
