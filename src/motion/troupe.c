#include "src/motion/troupe.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"

/* A pose or a track goes with what it names, but does not make one thing of all that it names. */
static gboolean joins(const TrKind *kind)
{
  return kind->slots[0] != TR_SLOT_CAPTURE && kind->slots[0] != TR_SLOT_BONES &&
         kind->slots[0] != TR_SLOT_RECORD;
}

static void tie(GArray *ties, const TrRecord *user, TrId used)
{
  tr_entries_add(ties, used, user->id);
  if (joins(user->kind))
    tr_entries_add(ties, user->id, used);
}

/* From each record to those that go with it. */
static GArray *list_ties(const TrDocument *document)
{
  GArray *ties = tr_entries_new();
  TR_FOREACH_RECORD (record, document) {
    if (record->kind->is_timing)
      continue;
    for (guint i = 0; i < record->n_operands; i++)
      tie(ties, record, record->operands[i]);
    for (guint i = 0; i < record->kind->n_fields; i++)
      if (tr_record_link(record, i) != TR_NONE)
        tie(ties, record, tr_record_link(record, i));
    if (tr_record_is_member(record))
      tr_entries_add(ties, record->origin.instance, record->id);
    if (tr_record_is_skin(record) && record->n_operands == 0)
      TR_FOREACH_RECORD (bone, document)
        if (tr_skin_follows(record, bone))
          tie(ties, record, bone->id);
  }
  return ties;
}

static void claim(GArray *actor_of, GArray *queue, TrIndices ids, guint actor)
{
  for (guint i = 0; i < ids.n; i++)
    if (g_array_index(actor_of, guint, ids.items[i]) == TR_NONE) {
      g_array_index(actor_of, guint, ids.items[i]) = actor;
      tr_indices_add(queue, ids.items[i]);
    }
}

/* What is named is an actor's outright: a link with its points, and an instance with its members,
 * though not the points that it is attached to. */
static void claim_named(const TrDocument *document, GArray *actor_of, GArray *queue)
{
  for (guint i = 0, n_named = queue->len; i < n_named; i++) {
    const TrRecord *record = tr_document_get(document, g_array_index(queue, TrId, i));
    if (record->kind != &tr_kind_instance && joins(record->kind))
      claim(actor_of, queue, (TrIndices){record->operands, record->n_operands},
            g_array_index(actor_of, guint, record->id));
  }
  TR_FOREACH_RECORD (record, document)
    for (const TrRecord *outer = record; tr_record_is_member(outer);) {
      outer = tr_document_get(document, outer->origin.instance);
      if (g_array_index(actor_of, guint, outer->id) != TR_NONE)
        claim(actor_of, queue, (TrIndices){&record->id, 1},
              g_array_index(actor_of, guint, outer->id));
    }
}

GArray *tr_troupe_assign(const TrDocument *document, TrIndices actors)
{
  GArray *actor_of = tr_indices_new();
  if (actors.n == 0)
    return actor_of;
  while (actor_of->len < tr_document_n_ids(document))
    tr_indices_add(actor_of, TR_NONE);
  g_autoptr(GArray) queue = tr_indices_new();
  for (guint i = 0; i < actors.n; i++) {
    const TrRecord *actor = tr_document_get(document, actors.items[i]);
    g_array_index(actor_of, guint, actor->id) = i;
    claim(actor_of, queue, (TrIndices){actor->operands, actor->n_operands}, i);
  }
  claim_named(document, actor_of, queue);
  g_autoptr(GArray) entries = list_ties(document);
  TrLists ties;
  tr_lists_init(&ties, actor_of->len, entries);
  for (guint next = 0; next < queue->len; next++) {
    const TrId id = g_array_index(queue, TrId, next);
    claim(actor_of, queue, tr_lists_get(&ties, id), g_array_index(actor_of, guint, id));
  }
  tr_lists_clear(&ties);
  TR_FOREACH_RECORD (action, document)
    if (action->kind == &tr_kind_action)
      g_array_index(actor_of, guint, action->id) =
          g_array_index(actor_of, guint, action->operands[0]);
  return actor_of;
}
