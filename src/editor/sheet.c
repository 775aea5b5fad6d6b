/* What the sheet shows of the document: its rows and its channels. */
#include "src/editor/sheet.h"

#include "src/editor/selection.h"
#include "src/editor/sheet-bars.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

static void clear_row(TrSheetRow *row)
{
  g_free(row->title);
  g_array_unref(row->marks);
  g_array_unref(row->bars);
}

static void clear_channel(TrSheetChannel *channel)
{
  g_free(channel->title);
  g_free(channel->field_title);
}

static void take_subjects(TrSheet *sheet)
{
  const GArray *selection = sheet->editor->selection;
  g_hash_table_remove_all(sheet->subjects);
  for (guint i = 0; i < selection->len; i++) {
    const TrRecord *record =
        tr_document_get(sheet->editor->document, g_array_index(selection, TrId, i));
    if (record)
      g_hash_table_add(
          sheet->subjects,
          GUINT_TO_POINTER(record->kind == &tr_kind_key ? record->operands[0] : record->id));
  }
  sheet->solo = TR_NONE;
  sheet->wants_value_fit = TRUE;
  sheet->is_stale = TRUE;
}

void tr_sheet_follow(TrSheet *sheet, TrChanged changed)
{
  const gboolean is_new_scene = changed == TR_CHANGED_ALL;
  if (is_new_scene || sheet->drag.revision != tr_document_revision(sheet->editor->document))
    tr_sheet_cancel(sheet);
  if (is_new_scene) {
    g_ptr_array_set_size(sheet->copied, 0);
    g_hash_table_remove_all(sheet->folded);
    sheet->wants_time_fit = TRUE;
  }
  const gboolean only_selects = changed & TR_CHANGED_SELECTION && !(changed & TR_CHANGED_DOCUMENT);
  if (is_new_scene || (sheet->shows_curves && only_selects && !sheet->is_acting)) {
    tr_sheet_cancel(sheet);
    take_subjects(sheet);
  }
  if (changed & (TR_CHANGED_DOCUMENT | TR_CHANGED_SKINS))
    sheet->is_stale = TRUE;
}

TrSheet *tr_sheet_new(TrEditor *editor)
{
  TrSheet *sheet = g_new(TrSheet, 1);
  *sheet = (TrSheet){.editor = g_object_ref(editor),
                     .width = 880,
                     .height = 176,
                     .frame_width = 1,
                     .value_height = 1,
                     .wants_time_fit = TRUE,
                     .rows = g_array_new(FALSE, FALSE, sizeof(TrSheetRow)),
                     .channels = g_array_new(FALSE, FALSE, sizeof(TrSheetChannel)),
                     .folded = g_hash_table_new(NULL, NULL),
                     .subjects = g_hash_table_new(NULL, NULL),
                     .copied = g_ptr_array_new_with_free_func((GDestroyNotify)tr_record_free)};
  g_array_set_clear_func(sheet->rows, (GDestroyNotify)clear_row);
  g_array_set_clear_func(sheet->channels, (GDestroyNotify)clear_channel);
  take_subjects(sheet);
  return sheet;
}

static void unload(TrSheet *sheet)
{
  g_array_set_size(sheet->rows, 0);
  g_array_set_size(sheet->channels, 0);
  g_clear_pointer(&sheet->curves, g_array_unref);
  g_clear_pointer(&sheet->strips, g_array_unref);
  g_clear_pointer(&sheet->reels, g_array_unref);
  g_clear_pointer(&sheet->director, tr_director_free);
}

void tr_sheet_free(TrSheet *sheet)
{
  tr_sheet_cancel(sheet);
  unload(sheet);
  g_object_unref(sheet->editor);
  g_array_unref(sheet->rows);
  g_array_unref(sheet->channels);
  g_hash_table_unref(sheet->folded);
  g_hash_table_unref(sheet->subjects);
  g_ptr_array_unref(sheet->copied);
  g_free(sheet);
}

const TrDocument *tr_sheet_document(const TrSheet *sheet)
{
  return sheet->drag.draft ? sheet->drag.draft : sheet->editor->document;
}

gboolean tr_sheet_is_selected(const TrSheet *sheet, TrId id)
{
  return tr_document_get(sheet->editor->document, id) && tr_editor_is_selected(sheet->editor, id);
}

TrLoop tr_sheet_loop(const TrSheet *sheet)
{
  const TrRecord *scene = tr_document_first_of(tr_sheet_document(sheet), &tr_kind_scene);
  const double start = tr_scene_setting(tr_sheet_document(sheet), TR_SCENE_START);
  if (scene && scene->values[TR_SCENE_END].is_set)
    return (TrLoop){start, tr_record_number(scene, TR_SCENE_END)};
  return (TrLoop){start,
                  fmax(start, sheet->editor->timing.player ? tr_editor_loop(sheet->editor).end
                                                           : ceil(tr_sheet_extent(sheet).end))};
}

/* Takes the title. The row lasts until the next is added. */
static TrSheetRow *add_row(TrSheet *sheet, TrSheetRowType type, char *title)
{
  g_array_set_size(sheet->rows, sheet->rows->len + 1);
  TrSheetRow *row = &g_array_index(sheet->rows, TrSheetRow, sheet->rows->len - 1);
  *row = (TrSheetRow){.type = type,
                      .marks = g_array_new(FALSE, FALSE, sizeof(TrSheetMark)),
                      .bars = tr_indices_new(),
                      .target = TR_NONE};
  row->title = title;
  return row;
}

static void add_layer(TrSheet *sheet, double layer)
{
  add_row(sheet, TR_SHEET_ROW_LAYER, g_strdup_printf(_("Layer %s"), tr_number_short(layer, 2).text))
      ->layer = layer;
}

/* They are those of the document itself, so that they keep still under a drag, which gets one
 * more to go to. */
static void add_layers(TrSheet *sheet)
{
  g_autoptr(GArray) strips = tr_strips_of(sheet->editor->document, sheet->reels);
  double last = -INFINITY;
  for (guint i = 0; i < strips->len; i++) {
    const double layer = g_array_index(strips, TrStrip, i).layer;
    if (i == 0 && layer > 0)
      add_layer(sheet, 0);
    if (layer > last)
      add_layer(sheet, layer);
    last = layer;
  }
  if (sheet->drag.draft && sheet->drag.hit.part == TR_SHEET_STRIP)
    add_layer(sheet, floor(last) + 1);
}

static gboolean has_room(const TrDirector *director, const TrSheetRow *row, const TrAction *action)
{
  for (guint i = 0; i < row->bars->len; i++) {
    const TrAction *other = tr_director_find_action(director, g_array_index(row->bars, TrId, i));
    if (other->start == action->start || (other->start < action->end && action->start < other->end))
      return FALSE;
  }
  return TRUE;
}

/* A list has as many rows as it has actions at one time. */
static void add_lists(TrSheet *sheet, const TrDirector *director, const TrPerformer *performer)
{
  for (guint i = 0, first = 0; i < performer->n_actions; i++) {
    const TrAction *action = tr_director_action(director, performer->first_action + i);
    if (i == 0 || action->list != action[-1].list)
      first = sheet->rows->len;
    guint line = first;
    while (line < sheet->rows->len && !has_room(director, tr_sheet_row(sheet, line), action))
      line++;
    if (line == sheet->rows->len)
      add_row(sheet, TR_SHEET_ROW_LIST,
              line > first ? g_strdup("")
                           : g_strdup_printf(_("List %s"), tr_number_short(action->list, 2).text));
    tr_indices_add(tr_sheet_row(sheet, line)->bars, action->record);
  }
}

/* Like the layers, these rows are those of the document itself. */
static void add_actors(TrSheet *sheet)
{
  const TrDocument *document = sheet->editor->document;
  g_autoptr(TrDirector) director = tr_director_new(document);
  for (guint i = 0; i < director->performers->len; i++) {
    const TrPerformer *performer = tr_director_performer(director, i);
    TrSheetRow *row =
        add_row(sheet, TR_SHEET_ROW_ACTOR,
                tr_record_title(document, tr_document_get(document, performer->record)));
    row->target = performer->record;
    tr_indices_add(row->bars, performer->record);
    if (!tr_sheet_is_folded(sheet, performer->record))
      add_lists(sheet, director, performer);
  }
}

static gint compare_marks(gconstpointer a, gconstpointer b)
{
  const double later = ((const TrSheetMark *)a)->frame - ((const TrSheetMark *)b)->frame;
  return (later > 0) - (later < 0);
}

static void add_marks(GArray *marks, const TrCurve *curve)
{
  for (guint i = 0; i < curve->keys->len; i++) {
    const TrKeyframe *key = tr_curve_key(curve, i);
    const TrSheetMark mark = {key->frame, key->record,
                              curve->type == TR_VALUE_CHOICE ? TR_CURVE_STEP : key->shape};
    g_array_append_val(marks, mark);
  }
}

/* A name such as "fix2" would not tell which foot is planted. */
static char *title_of(const TrDocument *document, const TrRecord *target)
{
  const gboolean is_made_up = target->n_operands == 1 && target->name &&
                              g_str_has_prefix(target->name, target->kind->keyword);
  return is_made_up ? tr_record_describe(document, target) : tr_record_title(document, target);
}

static void add_records(TrSheet *sheet, const TrDocument *document)
{
  TrSheetRow *row = NULL;
  for (guint i = 0; i < sheet->curves->len; i++) {
    const TrCurve *curve = &g_array_index(sheet->curves, TrCurve, i);
    const TrRecord *target = tr_document_get(document, curve->target);
    if (!row || row->target != target->id)
      row = add_row(sheet, TR_SHEET_ROW_RECORD, title_of(document, target));
    row->target = target->id;
    if (target->kind->fields[curve->field].flags & TR_FIELD_MODE)
      row->mode = curve;
    add_marks(row->marks, curve);
    add_marks(tr_sheet_row(sheet, 0)->marks, curve);
  }
  for (guint i = 0; i < sheet->rows->len; i++)
    g_array_sort(tr_sheet_row(sheet, i)->marks, compare_marks);
}

static void add_channels(TrSheet *sheet, const TrDocument *document, gboolean of_all)
{
  static const char *const suffixes[] = {" x", " y", " z"};
  for (guint i = 0; i < sheet->curves->len; i++) {
    const TrCurve *curve = &g_array_index(sheet->curves, TrCurve, i);
    if (curve->type == TR_VALUE_CHOICE ||
        !(of_all || g_hash_table_contains(sheet->subjects, GUINT_TO_POINTER(curve->target))))
      continue;
    const TrRecord *target = tr_document_get(document, curve->target);
    const guint n_axes = curve->type == TR_VALUE_NUMBER ? 1 : 3;
    for (guint axis = 0; axis < n_axes; axis++) {
      const TrSheetChannel channel = {curve, axis, title_of(document, target),
                                      g_strconcat(target->kind->fields[curve->field].keyword,
                                                  n_axes > 1 ? suffixes[axis] : "", NULL)};
      g_array_append_val(sheet->channels, channel);
    }
  }
}

static GHashTable *list_row_targets(const TrSheet *sheet)
{
  GHashTable *targets = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < sheet->rows->len; i++)
    g_hash_table_add(targets, GUINT_TO_POINTER(g_array_index(sheet->rows, TrSheetRow, i).target));
  return targets;
}

static void reveal_first_new_row(TrSheet *sheet, GHashTable *old_targets)
{
  for (guint i = 0; i < sheet->rows->len; i++)
    if (!g_hash_table_contains(old_targets, GUINT_TO_POINTER(tr_sheet_row(sheet, i)->target))) {
      const double bottom = tr_sheet_line_middle(sheet, i) + TR_SHEET_ROW_HEIGHT / 2.0;
      sheet->scroll += fmax(0, bottom - sheet->height);
      return;
    }
}

static void reload(TrSheet *sheet)
{
  const TrDocument *document = tr_sheet_document(sheet);
  g_autoptr(GHashTable) old_targets = list_row_targets(sheet);
  unload(sheet);
  sheet->curves = tr_curves_of_scene(document);
  sheet->director = tr_director_new(document);
  tr_director_retime(sheet->director, sheet->curves);
  sheet->reels = tr_reels_of(document);
  sheet->strips = tr_strips_of(document, sheet->reels);
  add_row(sheet, TR_SHEET_ROW_SUMMARY, g_strdup(_("All keys")));
  add_layers(sheet);
  add_actors(sheet);
  add_records(sheet, document);
  if (!sheet->shows_curves)
    reveal_first_new_row(sheet, old_targets);
  add_channels(sheet, document, FALSE);
  if (sheet->channels->len == 0)
    add_channels(sheet, document, TRUE);
  if (sheet->solo >= sheet->channels->len)
    sheet->solo = TR_NONE;
  if (sheet->shows_curves && !sheet->drag.is_pressed)
    tr_sheet_keep_values_in_view(sheet);
}

void tr_sheet_load(TrSheet *sheet)
{
  if (sheet->is_stale)
    reload(sheet);
  sheet->is_stale = FALSE;
  tr_sheet_settle_view(sheet);
}

void tr_sheet_show_curves(TrSheet *sheet, gboolean shown)
{
  tr_sheet_cancel(sheet);
  sheet->shows_curves = shown;
  sheet->scroll = 0;
  take_subjects(sheet);
}
