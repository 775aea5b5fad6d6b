#include "src/formats/targets.h"

#include "src/formats/paths.h"
#include "src/formats/table.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { X, Y, ANGLE, DIRECTION, N_COLUMNS };
enum { LARGEST_TABLE_MB = 16, MOST_TITLE_ROWS = 100 };

static const char *const names[N_COLUMNS] = {"x", "y", "angle", "direction"};

typedef struct {
  TrTable table;
  guint columns[N_COLUMNS]; /* TR_NONE where there is none */
  char *units[N_COLUMNS];   /* in lower case; NULL or empty where none is given */
  gboolean has_headings;
  guint twice; /* a name that heads two columns, or TR_NONE */
} Reader;

static void clear_reader(Reader *reader)
{
  tr_table_clear(&reader->table);
  for (guint i = 0; i < N_COLUMNS; i++)
    g_free(reader->units[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

/* "X (mm)", "x [mm]", "x_mm" and "P.x (mm)" all name x. Gives the unit, or NULL for another
 * name. */
static char *unit_in_heading(const char *cell, const char *name)
{
  g_autofree char *heading = g_ascii_strdown(cell, -1);
  const char *dot = memchr(heading, '.', strcspn(heading, "(["));
  const char *word = dot ? dot + 1 : heading;
  if (g_str_has_prefix(word, "crank ") || g_str_has_prefix(word, "crank_"))
    word += strlen("crank ");
  if (!g_str_has_prefix(word, name) || !strchr(" ([_/", word[strlen(name)]))
    return NULL;
  return g_strstrip(g_strdelimit(g_strdup(word + strlen(name)), "()[]_/", ' '));
}

static gboolean read_headings(Reader *reader)
{
  reader->twice = TR_NONE;
  for (guint i = 0; i < N_COLUMNS; i++) {
    reader->columns[i] = TR_NONE;
    g_clear_pointer(&reader->units[i], g_free);
    for (guint cell = 0; cell < reader->table.cells->len; cell++) {
      g_autofree char *unit = unit_in_heading(tr_table_cell(&reader->table, cell), names[i]);
      if (unit && reader->units[i]) {
        reader->twice = i;
      } else if (unit) {
        reader->columns[i] = cell;
        reader->units[i] = g_steal_pointer(&unit);
      }
    }
  }
  return reader->columns[X] != TR_NONE && reader->columns[Y] != TR_NONE;
}

/* Leaves the table before its first row of numbers. With no headings it must be just x and y. */
static gboolean find_columns(Reader *reader)
{
  TrTable *table = &reader->table;
  const TrTablePlace start = table->next;
  for (guint row = 0; row < MOST_TITLE_ROWS && !reader->has_headings && tr_table_next(table); row++)
    reader->has_headings = read_headings(reader);
  if (reader->has_headings)
    return TRUE;
  tr_table_return(table, start);
  read_headings(reader);
  reader->columns[X] = 0;
  reader->columns[Y] = 1;
  table->next = start;
  return tr_table_count(table, TR_CELL_NUMBER) == 2 && tr_table_count(table, TR_CELL_TEXT) == 0;
}

static gboolean is_length_unit(const char *unit)
{
  return unit && tr_text_is_among(unit, "mm|cm|m|in");
}

static gboolean is_radians(const char *unit)
{
  return unit && tr_text_is_among(unit, "rad|radian|radians");
}

/* A row of units under the headings. */
static gboolean read_units(Reader *reader)
{
  if (tr_table_count(&reader->table, TR_CELL_NUMBER) > 0)
    return FALSE;
  for (guint i = 0; i < N_COLUMNS; i++) {
    g_autofree char *unit = g_ascii_strdown(tr_table_cell(&reader->table, reader->columns[i]), -1);
    g_strstrip(g_strdelimit(unit, "()[]", ' '));
    if (is_length_unit(unit) || is_radians(unit)) {
      g_free(reader->units[i]);
      reader->units[i] = g_steal_pointer(&unit);
    }
  }
  return TRUE;
}

static gboolean read_number(const Reader *reader, guint column, double *number, GError **error)
{
  if (reader->columns[column] == TR_NONE)
    return TRUE;
  const TrCellSort sort = tr_table_number(&reader->table, reader->columns[column], number);
  if (sort == TR_CELL_EMPTY)
    return tr_fail(error, _("This row has no %s."), names[column]);
  g_autofree char *cell = tr_text_one_line(tr_table_cell(&reader->table, reader->columns[column]));
  g_autofree char *shown = tr_excerpt(cell);
  if (sort == TR_CELL_TEXT)
    return tr_fail(error, _("%s must be a plain number, such as 12.5, not “%s”."), names[column],
                   shown);
  *number /= is_radians(reader->units[column]) ? TR_DEGREE : 1;
  return fabs(*number) <= (column < ANGLE ? TR_LARGEST_NUMBER : TR_LARGEST_ANGLE) ||
         tr_fail(error, _("%s is too large: %s."), names[column], shown);
}

static gboolean is_blank(const Reader *reader)
{
  return !*tr_table_cell(&reader->table, reader->columns[X]) &&
         !*tr_table_cell(&reader->table, reader->columns[Y]);
}

/* A spreadsheet's errors, such as #DIV/0!, start alike. */
static gboolean is_comment(const Reader *reader)
{
  const char *first = tr_table_cell(&reader->table, 0);
  return first[0] == '#' && !g_ascii_isupper(first[1]);
}

static gboolean read_rows(Reader *reader, TrTargets *targets, GError **error)
{
  if (reader->twice != TR_NONE)
    return tr_fail(error, _("Two columns are headed %s. Keep one."), names[reader->twice]);
  const guint width = reader->table.cells->len;
  while (tr_table_next(&reader->table)) {
    if (is_blank(reader) || is_comment(reader) || (targets->points->len == 0 && read_units(reader)))
      continue;
    if (tr_table_count(&reader->table, TR_CELL_NUMBER) > width)
      return tr_fail(error, _("This row has more numbers than the table has columns. With decimal "
                              "commas, put semicolons between the columns."));
    TrTargetPoint point = {0};
    double *const numbers[] = {&point.at.x, &point.at.y, &point.angle, &point.direction};
    for (guint i = 0; i < N_COLUMNS; i++)
      if (!read_number(reader, i, numbers[i], error))
        return FALSE;
    g_array_append_val(targets->points, point);
  }
  targets->is_timed = reader->columns[ANGLE] != TR_NONE;
  targets->has_poses = reader->columns[DIRECTION] != TR_NONE;
  return TRUE;
}

static gboolean check_units(const Reader *reader, GError **error)
{
  return !is_length_unit(reader->units[X]) || !is_length_unit(reader->units[Y]) ||
         g_str_equal(reader->units[X], reader->units[Y]) ||
         tr_fail(error, _("x is in %s and y in %s. Give both in one unit."), reader->units[X],
                 reader->units[Y]);
}

static TrTargets *thin_out(TrTargets *targets, char **note)
{
  if (targets->points->len <= TR_MOST_TARGETS)
    return targets;
  if (note)
    *note = g_strdup_printf(_("Only %d of the table’s %u points are used, evenly chosen."),
                            TR_MOST_TARGETS, targets->points->len);
  for (guint i = 0; i < TR_MOST_TARGETS; i++)
    *tr_targets_point(targets, i) = tr_targets_sample(targets, i, TR_MOST_TARGETS);
  g_array_set_size(targets->points, TR_MOST_TARGETS);
  return targets;
}

static TrDocument *scene_of(const Reader *reader, const TrTargets *targets)
{
  TrDocument *scene = tr_document_new();
  const char *unit = reader->units[is_length_unit(reader->units[X]) ? X : Y];
  if (is_length_unit(unit)) {
    TrRecord *settings = tr_record_new(&tr_kind_scene, NULL, 0);
    tr_record_parse_field(settings, TR_SCENE_UNITS, unit, NULL);
    tr_document_add(scene, settings);
  }
  tr_scene_set_targets(scene, targets);
  return scene;
}

TrDocument *tr_targets_load(const char *path, char **note, GError **error)
{
  g_autoptr(GBytes) file = tr_file_load(path, LARGEST_TABLE_MB, error);
  if (!file)
    return NULL;
  g_autofree char *shown = g_filename_display_name(path);
  g_auto(Reader) reader = {.table = tr_table_of(file)};
  g_autoptr(TrTargets) targets = tr_targets_new();
  if (!find_columns(&reader))
    tr_fail(error, _("%s: It has no columns headed x and y."), shown);
  else if (!read_rows(&reader, targets, error))
    g_prefix_error(error, "%s:%u: ", shown, reader.table.row.line);
  else if (!check_units(&reader, error) || !tr_targets_check(thin_out(targets, note), error))
    g_prefix_error(error, "%s: ", shown);
  else
    return scene_of(&reader, targets);
  return NULL;
}

TrTargets *tr_targets_convert(const TrDocument *loaded, const TrDocument *scene)
{
  TrTargets *targets = tr_scene_targets(loaded);
  const double scale = tr_document_first_of(loaded, &tr_kind_scene)
                           ? tr_scene_metres(loaded) / tr_scene_metres(scene)
                           : 1;
  for (guint i = 0; i < targets->points->len; i++)
    tr_targets_point(targets, i)->at = tr_scale(tr_targets_point(targets, i)->at, scale);
  return targets;
}

gboolean tr_file_has_targets(const char *path)
{
  g_autoptr(GBytes) file =
      tr_path_ends_in(path, ".csv") ? tr_file_load(path, LARGEST_TABLE_MB, NULL) : NULL;
  if (!file)
    return FALSE;
  g_auto(Reader) reader = {.table = tr_table_of(file)};
  if (!find_columns(&reader) || reader.twice != TR_NONE)
    return FALSE;
  for (guint cell = 0; cell < reader.table.cells->len; cell++) {
    g_autofree char *unit = unit_in_heading(tr_table_cell(&reader.table, cell), "z");
    if (unit)
      return FALSE;
  }
  return TRUE;
}
