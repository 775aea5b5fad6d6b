#include "src/editor/merging.h"

#include "src/kinds/kinds.h"
#include "src/model/master.h"
#include "src/model/names.h"

#define REACH_PIXELS 10.0

enum { MOST_MERGING = 64 };

TrId tr_editor_point_near(const TrEditor *self, TrVec3 at, const gboolean *shunned)
{
  TrId best = TR_NONE;
  double least = REACH_PIXELS / self->camera.scale;
  TR_FOREACH_RECORD (record, self->document) {
    const guint anchor = record->kind->provides == TR_SLOT_POINT
                             ? tr_assembly_anchor(self->base, record->id)
                             : TR_NONE;
    if (anchor == TR_NONE || (shunned && shunned[record->id]) ||
        tr_distance(self->base->state->at[anchor], at) >= least)
      continue;
    least = tr_distance(self->base->state->at[anchor], at);
    best = record->id;
  }
  return best;
}

static gboolean uses(const TrRecord *record, TrId point)
{
  return tr_indices_contain((TrIndices){record->operands, record->n_operands}, point);
}

/* Not with a point that moved with it, one that it is linked to, or one inside an instance that it
 * holds. */
static TrId target_for(const TrEditor *self, TrId id, TrIndices moved)
{
  const TrDocument *document = self->document;
  const TrRecord *point = tr_document_get(document, id);
  if (!point || point->kind->provides != TR_SLOT_POINT || tr_record_is_member(point))
    return TR_NONE;
  g_autofree gboolean *shunned = g_new0(gboolean, tr_document_n_ids(document) + 1);
  gboolean is_port = FALSE;
  for (guint i = 0; i < moved.n; i++)
    shunned[moved.items[i]] = TRUE;
  TR_FOREACH_RECORD (record, document) {
    is_port |= tr_record_is_instance(record) && uses(record, id);
    shunned[record->id] |=
        tr_record_is_member(record) && uses(tr_record_root(document, record), id);
    for (guint i = 0; i < record->n_operands && uses(record, id); i++)
      shunned[record->operands[i]] = TRUE;
  }
  return is_port ? tr_editor_point_near(
                       self, self->base->state->at[tr_assembly_anchor(self->base, id)], shunned)
                 : TR_NONE;
}

static gboolean is_candidate(const TrEditor *self, TrId id)
{
  const TrRecord *record = tr_document_get(self->document, id);
  return record && record->kind->provides == TR_SLOT_POINT && !tr_record_is_member(record);
}

TrId tr_editor_merge_target(const TrEditor *self, TrIndices moved)
{
  TrId target = TR_NONE;
  for (guint i = 0, n = 0; i < moved.n && n < MOST_MERGING && target == TR_NONE;
       n += is_candidate(self, moved.items[i++]) != FALSE)
    target = target_for(self, moved.items[i], moved);
  return target;
}

static gboolean is_grounded(const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_fix && record->operands[0] == point)
      return TRUE;
  return FALSE;
}

static void relink(TrDocument *document, TrId id, TrId from, TrId into)
{
  for (guint i = 0;
       tr_document_get(document, id) && i < tr_document_get(document, id)->kind->n_fields; i++)
    if (tr_record_link(tr_document_get(document, id), i) == from) {
      TrRecord *copy = tr_record_copy(tr_document_get(document, id));
      tr_record_set_number(copy, i, into);
      tr_document_replace(document, copy);
    }
}

/* What is left on the old point goes with it: its keys, and a second ground. */
static void merge(TrDocument *document, TrId from, TrId into)
{
  const gboolean has_ground = is_grounded(document, into);
  g_autofree char *old_name = g_strdup(tr_document_get(document, from)->name);
  g_autofree char *name = g_strdup(tr_document_get(document, into)->name);
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    relink(document, id, from, into);
    const TrRecord *record = tr_document_get(document, id);
    if (!record || !uses(record, from) || record->kind->is_timing ||
        (has_ground && record->kind == &tr_kind_fix))
      continue;
    TrRecord *copy = tr_record_copy(record);
    for (guint i = 0; i < copy->n_operands; i++)
      copy->operands[i] = copy->operands[i] == from ? into : copy->operands[i];
    tr_document_replace(document, copy);
  }
  tr_document_rename_in_formulas(document, old_name, name);
  tr_document_remove(document, (TrIndices){&from, 1});
}

gboolean tr_editor_merge_points(TrEditor *self, TrIndices moved)
{
  gboolean any = FALSE;
  for (guint i = 0, n = 0; i < moved.n && n < MOST_MERGING; i++) {
    n += is_candidate(self, moved.items[i]) != FALSE;
    const TrId target = target_for(self, moved.items[i], moved);
    if (target != TR_NONE)
      merge(self->document, moved.items[i], target);
    any |= target != TR_NONE;
  }
  return any;
}
