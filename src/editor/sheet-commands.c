#include "src/editor/sheet-commands.h"

#include "src/editor/selection.h"
#include "src/editor/sheet-keys.h"
#include "src/editor/sheet-layout.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

void tr_sheet_select(TrSheet *sheet, const GArray *ids, TrSheetChoice choice)
{
  TrEditor *editor = sheet->editor;
  g_autofree gboolean *is_chosen = g_new0(gboolean, tr_document_n_ids(editor->document) + 1);
  g_autoptr(GArray) chosen = tr_indices_new();
  for (guint i = 0; choice != TR_SHEET_REPLACE && i < editor->selection->len; i++)
    is_chosen[g_array_index(editor->selection, TrId, i)] = TRUE;
  for (guint i = 0; i < ids->len; i++)
    is_chosen[g_array_index(ids, TrId, i)] = choice != TR_SHEET_REMOVE;
  TR_FOREACH_RECORD (record, editor->document)
    /* Delete would otherwise take a bone that was selected earlier along with the keys. */
    if (is_chosen[record->id] &&
        (ids->len == 0 || record->kind->is_timing ||
         !tr_document_get(editor->document, g_array_index(ids, TrId, 0))->kind->is_timing))
      tr_indices_add(chosen, record->id);
  sheet->is_acting = TRUE;
  tr_editor_select(editor, tr_indices_of(chosen));
  sheet->is_acting = FALSE;
}

void tr_sheet_select_all(TrSheet *sheet)
{
  tr_sheet_cancel(sheet);
  tr_sheet_load(sheet);
  g_autoptr(GArray) ids = tr_indices_new();
  tr_sheet_find_in_box(sheet, tr_vec(-INFINITY, -INFINITY, 0), tr_vec(INFINITY, INFINITY, 0), ids);
  for (guint i = 0; !sheet->shows_curves && i < sheet->strips->len; i++)
    tr_indices_add(ids, g_array_index(sheet->strips, TrStrip, i).record);
  tr_sheet_select(sheet, ids, TR_SHEET_REPLACE);
}

static GPtrArray *copy_selection(const TrEditor *editor)
{
  GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)tr_record_free);
  g_autoptr(GArray) ids = tr_sheet_selected(editor, TR_TIMED_ALL);
  for (guint i = 0; i < ids->len; i++) {
    TrRecord *copy = tr_record_copy(tr_document_get(editor->document, g_array_index(ids, TrId, i)));
    g_clear_pointer(&copy->name, g_free);
    g_ptr_array_add(copies, copy);
  }
  return copies;
}

void tr_sheet_copy(TrSheet *sheet)
{
  g_autoptr(GPtrArray) copies = copy_selection(sheet->editor);
  if (copies->len == 0)
    return;
  g_ptr_array_unref(sheet->copied);
  sheet->copied = g_steal_pointer(&copies);
}

void tr_sheet_cut(TrSheet *sheet)
{
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_ALL);
  tr_sheet_copy(sheet);
  tr_editor_begin(sheet->editor);
  tr_document_remove(sheet->editor->document, tr_indices_of(ids));
  tr_editor_conclude(sheet->editor, NULL);
}

static gboolean can_be_pasted(const TrDocument *document, const TrRecord *record)
{
  const TrId needed =
      record->kind == &tr_kind_key ? record->operands[0] : tr_record_link(record, TR_STRIP_SKIN);
  return needed == TR_NONE || tr_document_get(document, needed);
}

static void paste_at(TrSheet *sheet, const GPtrArray *records, double frame)
{
  TrEditor *editor = sheet->editor;
  g_autoptr(GArray) added = tr_indices_new();
  g_autoptr(TrDirector) director = tr_director_new(editor->document);
  double first = INFINITY;
  for (guint i = 0; i < records->len; i++)
    first = fmin(first, tr_director_key_origin(director, records->pdata[i]) +
                            tr_timed_frame(records->pdata[i]));
  tr_editor_begin(editor);
  for (guint i = 0; i < records->len; i++) {
    if (!can_be_pasted(editor->document, records->pdata[i]))
      continue;
    TrRecord *copy = tr_record_copy(records->pdata[i]);
    tr_timed_set_frame(copy, tr_timed_frame(copy) - first + frame);
    tr_indices_add(added, tr_document_add(editor->document, copy));
  }
  tr_keys_prevail(editor->document, tr_indices_of(added));
  if (!tr_editor_conclude(editor, NULL))
    return;
  if (added->len == 0)
    tr_editor_say(editor, _("There are no keys to paste. Select some and press Ctrl+C."));
  else
    tr_sheet_select(sheet, added, TR_SHEET_REPLACE);
}

void tr_sheet_paste(TrSheet *sheet)
{
  paste_at(sheet, sheet->copied, floor(sheet->editor->timing.frame));
}

void tr_sheet_duplicate(TrSheet *sheet)
{
  tr_sheet_cancel(sheet);
  tr_sheet_load(sheet);
  g_autoptr(GPtrArray) copies = copy_selection(sheet->editor);
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_ALL);
  const TrLoop span = tr_timed_span(sheet->editor->document, tr_indices_of(ids));
  const double playhead = floor(sheet->editor->timing.frame);
  double after = span.end + 1;
  for (guint i = 0; i < sheet->strips->len; i++)
    if (tr_sheet_is_selected(sheet, g_array_index(sheet->strips, TrStrip, i).record))
      after = fmax(after, g_array_index(sheet->strips, TrStrip, i).end);
  if (copies->len > 0)
    paste_at(sheet, copies, playhead >= span.start && playhead < after ? after : playhead);
}

static gboolean has_selected_key(const TrSheet *sheet, const TrCurve *curve)
{
  for (guint i = 0; i < curve->keys->len; i++)
    if (tr_sheet_is_selected(sheet, tr_curve_key(curve, i)->record))
      return TRUE;
  return FALSE;
}

guint tr_sheet_key_choice(TrSheet *sheet, TrKeyField field)
{
  tr_sheet_load(sheet);
  guint common = TR_NONE;
  for (guint i = 0; i < sheet->curves->len; i++) {
    const TrCurve *curve = &g_array_index(sheet->curves, TrCurve, i);
    for (guint k = 0; k < curve->keys->len; k++) {
      const guint choice =
          field == TR_KEY_CYCLE ? (guint)curve->cycle : (guint)tr_curve_key(curve, k)->shape;
      if (!tr_sheet_is_selected(sheet, tr_curve_key(curve, k)->record))
        continue;
      if (common != TR_NONE && choice != common)
        return TR_NONE;
      common = choice;
    }
  }
  return common;
}

static void set_choice(TrDocument *document, TrId id, TrKeyField field, guint choice)
{
  if (tr_record_number(tr_document_get(document, id), field) == choice)
    return;
  TrRecord *key = tr_record_copy(tr_document_get(document, id));
  tr_record_set_plainly(key, field, choice);
  if (field == TR_KEY_CURVE && choice != TR_CURVE_BEZIER) {
    tr_record_unset(key, TR_KEY_OUT_FRAMES);
    tr_record_unset(key, TR_KEY_OUT_VALUE);
  }
  tr_document_replace(document, key);
}

void tr_sheet_set_shape(TrSheet *sheet, TrCurveShape shape)
{
  g_autoptr(GArray) ids = tr_sheet_selected(sheet->editor, TR_TIMED_KEYS);
  tr_editor_begin(sheet->editor);
  for (guint i = 0; i < ids->len; i++)
    set_choice(sheet->editor->document, g_array_index(ids, TrId, i), TR_KEY_CURVE, shape);
  tr_editor_conclude(sheet->editor, NULL);
}

/* Any key can give its curve a cycle, so those that are not selected lose theirs. */
void tr_sheet_set_cycle(TrSheet *sheet, TrCycle cycle)
{
  TrDocument *document = sheet->editor->document;
  tr_editor_begin(sheet->editor);
  g_autoptr(GArray) curves = tr_curves_of(document, NULL);
  for (guint i = 0; i < curves->len; i++) {
    const TrCurve *curve = &g_array_index(curves, TrCurve, i);
    const guint n_keys = has_selected_key(sheet, curve) ? curve->keys->len : 0;
    for (guint k = 0; k < n_keys; k++) {
      const TrId id = tr_curve_key(curve, k)->record;
      set_choice(document, id, TR_KEY_CYCLE,
                 tr_sheet_is_selected(sheet, id) ? cycle : TR_CYCLE_NONE);
    }
  }
  tr_editor_conclude(sheet->editor, NULL);
}

void tr_sheet_set_setting(TrSheet *sheet, TrSceneField field, double number)
{
  tr_editor_begin(sheet->editor);
  tr_scene_set_setting(sheet->editor->document, field, number);
  tr_editor_conclude(sheet->editor, NULL);
}

void tr_sheet_reset_loop(TrSheet *sheet)
{
  TrDocument *document = sheet->editor->document;
  if (!tr_document_first_of(document, &tr_kind_scene))
    return;
  tr_editor_begin(sheet->editor);
  TrRecord *scene = tr_record_copy(tr_document_first_of(document, &tr_kind_scene));
  tr_record_unset(scene, TR_SCENE_START);
  tr_record_unset(scene, TR_SCENE_END);
  tr_document_replace(document, scene);
  tr_editor_conclude(sheet->editor, NULL);
}
