#include "src/editor/sheet-keys.h"

#include "src/kinds/kinds.h"

GArray *tr_sheet_selected(const TrEditor *editor, TrTimed sorts)
{
  GArray *ids = tr_indices_new();
  for (guint i = 0; i < editor->selection->len; i++) {
    const TrRecord *record =
        tr_document_get(editor->document, g_array_index(editor->selection, TrId, i));
    if (!record)
      continue;
    const gboolean is_key = record->kind == &tr_kind_key && !record->values[TR_KEY_CLIP].is_set;
    if ((sorts & TR_TIMED_KEYS && is_key) ||
        (sorts & TR_TIMED_STRIPS && record->kind == &tr_kind_strip))
      tr_indices_add(ids, record->id);
  }
  return ids;
}

static guint frame_field(const TrRecord *record)
{
  return record->kind == &tr_kind_key ? TR_KEY_FRAME : TR_STRIP_FRAME;
}

double tr_timed_frame(const TrRecord *record)
{
  return tr_record_number(record, frame_field(record));
}

void tr_timed_set_frame(TrRecord *record, double frame)
{
  tr_record_set_number(record, frame_field(record),
                       round(CLAMP(frame, -TR_LAST_FRAME, TR_LAST_FRAME) * 1000) / 1000 + 0.0);
}

TrLoop tr_timed_span(const TrDocument *document, TrIndices ids)
{
  TrLoop span = {INFINITY, -INFINITY};
  for (guint i = 0; i < ids.n; i++) {
    const TrRecord *record = tr_document_get(document, ids.items[i]);
    if (record)
      span = (TrLoop){fmin(span.start, tr_timed_frame(record)),
                      fmax(span.end, tr_timed_frame(record))};
  }
  return span;
}

void tr_key_stretch_handles(TrRecord *key, double factor)
{
  static const guint fields[] = {TR_KEY_IN_FRAMES, TR_KEY_OUT_FRAMES};
  for (guint i = 0; factor != 1 && i < G_N_ELEMENTS(fields); i++)
    if (key->values[fields[i]].is_set)
      tr_record_set_number(key, fields[i],
                           round(tr_record_number(key, fields[i]) * factor * 1000) / 1000);
}

static guint count_slots(const TrRecord *key)
{
  guint n = 0;
  for (guint slot = TR_KEY_FIRST_SLOT; slot < key->kind->n_fields; slot++)
    n += key->values[slot].is_set != FALSE;
  return n;
}

void tr_key_isolate(TrDocument *document, TrId id, guint slot)
{
  const TrRecord *key = tr_document_get(document, id);
  if (count_slots(key) < 2)
    return;
  TrRecord *alone = tr_record_copy(key);
  TrRecord *rest = tr_record_copy(key);
  g_clear_pointer(&rest->name, g_free);
  g_clear_pointer(&rest->comment, g_free);
  for (guint i = TR_KEY_FIRST_SLOT; i < key->kind->n_fields; i++)
    tr_record_unset(i == slot ? rest : alone, i);
  tr_document_replace(document, alone);
  tr_document_add(document, rest);
}

/* An array of pairs: a key's id, and its slot. */
static GArray *list_displaced(const TrDocument *document, TrIndices ids)
{
  GArray *displaced = tr_indices_new();
  g_autofree gboolean *prevails = g_new0(gboolean, tr_document_n_ids(document) + 1);
  for (guint i = 0; i < ids.n; i++)
    prevails[ids.items[i]] = TRUE;
  g_autoptr(GArray) list = tr_keyed_list(document, NULL);
  const TrKeyed *kept = NULL;
  for (guint i = 0; i < list->len; i++) {
    const TrKeyed *keyed = &g_array_index(list, TrKeyed, i);
    if (!kept || !tr_keyed_share_curve(kept, keyed) ||
        tr_timed_frame(kept->key) != tr_timed_frame(keyed->key)) {
      kept = keyed;
      continue;
    }
    const TrKeyed *loser = prevails[keyed->key->id] ? kept : keyed;
    kept = loser == kept ? keyed : kept;
    tr_indices_add(displaced, loser->key->id);
    tr_indices_add(displaced, loser->slot);
  }
  return displaced;
}

void tr_keys_prevail(TrDocument *document, TrIndices ids)
{
  g_autoptr(GArray) displaced = list_displaced(document, ids);
  g_autoptr(GArray) emptied = tr_indices_new();
  for (guint i = 0; i < displaced->len; i += 2) {
    TrRecord *key = tr_record_copy(tr_document_get(document, g_array_index(displaced, TrId, i)));
    tr_record_unset(key, g_array_index(displaced, guint, i + 1));
    if (count_slots(key) == 0)
      tr_indices_add(emptied, key->id);
    tr_document_replace(document, key);
  }
  tr_document_remove(document, tr_indices_of(emptied));
}

void tr_record_set_plainly(TrRecord *record, guint field, double number)
{
  const TrField *schema = &record->kind->fields[field];
  if (number == schema->fallback && !(schema->flags & TR_FIELD_OPTIONAL))
    tr_record_unset(record, field);
  else
    tr_record_set_number(record, field, number);
}

void tr_scene_set_setting(TrDocument *document, TrSceneField field, double number)
{
  const TrRecord *old = tr_document_first_of(document, &tr_kind_scene);
  TrRecord *scene = old ? tr_record_copy(old) : tr_record_new(&tr_kind_scene, NULL, 0);
  if (field == TR_SCENE_START && scene->values[TR_SCENE_END].is_set)
    number = fmin(number, tr_record_number(scene, TR_SCENE_END));
  if (field == TR_SCENE_END)
    number = fmax(number, tr_record_number(scene, TR_SCENE_START));
  tr_record_set_plainly(scene, field, CLAMP(number, 0, TR_LAST_FRAME));
  if (old)
    tr_document_replace(document, scene);
  else
    tr_document_add(document, scene);
}
