/* What the headings of a table say of its columns. */
#include "src/formats/csv-capture.h"
#include "src/formats/text.h"

#include <glib/gi18n-lib.h>

typedef enum { NO_UNIT, LENGTH, ANGLE, DURATION } Measure;

typedef struct {
  Measure measure;
  double size; /* in metres, degrees or seconds; 0 for pixels */
} Unit;

static void clear_column(TrColumn *column)
{
  g_free(column->name);
  g_free(column->stem);
}

GArray *tr_columns_new(void)
{
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(TrColumn));
  g_array_set_clear_func(columns, (GDestroyNotify)clear_column);
  return columns;
}

guint tr_columns_find(const GArray *columns, TrColumnRole role)
{
  for (guint i = 0; i < columns->len; i++)
    if (tr_column(columns, i)->role == role)
      return i;
  return TR_NONE;
}

guint tr_columns_clock(const GArray *columns)
{
  const guint time = tr_columns_find(columns, TR_COLUMN_TIME);
  return time != TR_NONE ? time : tr_columns_find(columns, TR_COLUMN_FRAME);
}

/* It may be in brackets. */
static Unit unit_of(const char *text)
{
  g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(text), "()[]", ' '));
  if (tr_text_is_among(name, "deg|degs|degree|degrees|°|\xB0"))
    return (Unit){ANGLE, 1};
  if (tr_text_is_among(name, "rad|rads|radian|radians"))
    return (Unit){ANGLE, 1 / TR_DEGREE};
  if (tr_text_is_among(name, "s|sec|secs|second|seconds"))
    return (Unit){DURATION, 1};
  if (tr_text_is_among(name, "ms|msec|milliseconds"))
    return (Unit){DURATION, 1e-3};
  if (tr_text_is_among(name, "us|µs|microseconds"))
    return (Unit){DURATION, 1e-6};
  const double metres = tr_length_unit(name);
  return (Unit){metres > 0 || tr_text_is_among(name, "px|pixels") ? LENGTH : NO_UNIT, metres};
}

static gboolean is_row_of_units(const TrTable *table)
{
  guint n_units = 0;
  for (guint i = 0; i < table->cells->len; i++)
    n_units += unit_of(tr_table_cell(table, i)).measure != NO_UNIT;
  /* One that starts with the unit of the time may go on with units that are not known here. */
  const gboolean is_likely = tr_text_is_among(tr_table_cell(table, 0), "s|(s)|[s]|sec|ms|-") ||
                             2 * n_units > tr_table_count(table, TR_CELL_TEXT);
  return is_likely && tr_table_count(table, TR_CELL_NUMBER) == 0;
}

/* Cuts it off the heading: "B.x (mm)", "knee [rad]", "knee_deg" or "time_ms". */
static Unit take_unit(char *heading)
{
  const gboolean is_bracketed = g_str_has_suffix(heading, ")") || g_str_has_suffix(heading, "]");
  char *start = NULL;
  for (char *at = heading; *at; at++)
    if (at > heading && strchr(is_bracketed ? "([" : "_/", *at))
      start = at;
  const Unit unit = unit_of(start ? start + 1 : "");
  /* Without brackets, "hip_in" and "left_foot" are only names. */
  const gboolean is_clear =
      is_bracketed || unit.measure == ANGLE ||
      (unit.measure == DURATION && g_ascii_strncasecmp(heading, "time", 4) == 0);
  if (!start || unit.measure == NO_UNIT || !is_clear)
    return (Unit){NO_UNIT, 0};
  *start = '\0';
  g_strchomp(heading);
  return unit;
}

/* The pattern has ? for the axis, and a space for any separator. One must come before it too. */
static gboolean take_axis(TrColumn *column, const char *pattern, TrColumnRole role)
{
  static const char separators[] = "._ :-";
  const gsize length = strlen(column->name);
  const gsize start = length - strlen(pattern);
  if (length < strlen(pattern) || (start > 0 && !strchr(separators, column->name[start - 1])))
    return FALSE;
  for (const char *at = column->name + start; *at; at++, pattern++) {
    const char letter = g_ascii_tolower(*at);
    if (*pattern == '?' && strchr("xyz", letter))
      column->axis = (guint)(letter - 'x');
    else if (*pattern == ' ' ? !strchr(separators, letter) : *pattern == '?' || letter != *pattern)
      return FALSE;
  }
  column->stem = g_strndup(column->name, start - (start > 0));
  column->role = role;
  return TRUE;
}

static void find_role(TrColumn *column, Unit unit)
{
  static const char *const turns[] = {"?rotation", "? rotation", "rotation?", "rotation ?", "?rot",
                                      "? rot",     "rot?",       "rot ?",     "rotate?",    "r?"};
  if (tr_text_is_among(column->name, "time|t|times|seconds|timestamp"))
    column->role = TR_COLUMN_TIME;
  else if (tr_text_is_among(column->name, "frame|frames|frame#|frame #|frame number|frame_number"))
    column->role = TR_COLUMN_FRAME;
  else if (tr_text_is_among(column->name, "name|point|marker|joint"))
    column->role = TR_COLUMN_NAME;
  for (guint i = 0; i < G_N_ELEMENTS(turns); i++)
    if (take_axis(column, turns[i], TR_COLUMN_TURN))
      return;
  take_axis(column, "?", unit.measure == ANGLE ? TR_COLUMN_TURN : TR_COLUMN_PLACE);
}

static TrColumn column_of(const char *heading, const char *unit_below)
{
  /* East Asian keyboards give wide brackets. */
  GString *name = g_string_new(heading);
  g_string_replace(name, "（", "(", 0);
  g_string_replace(name, "）", ")", 0);
  TrColumn column = {.name = g_string_free(name, FALSE), .scale = 1};
  Unit unit = take_unit(column.name);
  unit = unit.measure == NO_UNIT ? unit_of(unit_below) : unit;
  find_role(&column, unit);
  if (unit.measure == LENGTH)
    column.unit = unit.size;
  else if (unit.measure == (column.role == TR_COLUMN_TIME ? DURATION : ANGLE))
    column.scale = unit.size;
  return column;
}

/* Where the headings are a bare X, Y and Z again and again, the names are in the row above. */
static void take_names_from_above(GArray *columns, TrTable *table, TrTablePlace headings)
{
  guint n_bare = 0;
  for (guint i = 0; i < columns->len; i++)
    n_bare += g_strcmp0(tr_column(columns, i)->stem, "") == 0;
  TrTablePlace above = headings;
  for (tr_table_return(table, (TrTablePlace){table->start, 1}); table->row.at < headings.at;
       tr_table_next(table))
    above = table->row;
  if (n_bare <= 3 || above.at == headings.at)
    return;
  tr_table_return(table, above);
  for (guint i = 0; i < columns->len; i++) {
    TrColumn *column = tr_column(columns, i);
    if (g_strcmp0(column->stem, "") == 0 && i >= column->axis) {
      g_free(column->stem);
      column->stem = g_strdup(tr_table_text(table, i - column->axis));
    }
  }
}

GArray *tr_columns_read(TrIntake *intake, TrTable *table)
{
  GArray *columns = tr_columns_new();
  intake->source->line = 1;
  if (!tr_table_find_headings(table, is_row_of_units)) {
    tr_source_fail(intake->source, _("A table must have a row of headings, such as “time, knee, "
                                     "toe.x, toe.y”, and rows of numbers under it."));
    return columns;
  }
  const TrTablePlace first = table->row;
  intake->source->line = first.line;
  guint n = table->cells->len;
  while (!*tr_table_cell(table, n - 1))
    n--;
  if (!tr_intake_allows(intake, 0, n))
    return columns;
  g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < n; i++) {
    /* NumPy writes the headings as a comment. */
    const char *text = tr_table_text(table, i);
    g_ptr_array_add(headings, g_strchug(g_strdup(text + (i == 0 && *text == '#'))));
  }
  const gboolean has_units = tr_table_next(table) && is_row_of_units(table);
  const TrTablePlace last = has_units ? table->row : first;
  for (guint i = 0; i < n; i++) {
    const TrColumn column = column_of(headings->pdata[i], has_units ? tr_table_cell(table, i) : "");
    g_array_append_val(columns, column);
  }
  take_names_from_above(columns, table, first);
  tr_table_return(table, last);
  return columns;
}
