#include "src/motion/keys.h"

#include "src/kinds/timing.h"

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
        tr_record_number(kept->key, TR_KEY_FRAME) != tr_record_number(keyed->key, TR_KEY_FRAME)) {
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
