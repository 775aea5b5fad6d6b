#include "src/editor/needs.h"

#include "src/editor/selection.h"
#include "src/model/equation.h"
#include "src/model/formula.h"
#include "src/model/master.h"
#include "src/model/mentions.h"

#include <string.h>

static void queue_part(const TrDocument *document, const TrRecord *instance, GArray *queue)
{
  const TrRecord *part = tr_record_is_instance(instance) && !tr_record_is_member(instance)
                             ? tr_document_find(document, instance->values[TR_INSTANCE_PART].text)
                             : NULL;
  if (part && part->master)
    tr_indices_add(queue, part->id);
}

static void queue_needs(const TrDocument *document, const TrRecord *record, GArray *queue)
{
  g_array_append_vals(queue, record->operands, record->n_operands);
  if (tr_record_is_member(record))
    tr_indices_add(queue, record->origin.instance);
  queue_part(document, record, queue);
  if (record->kind->provides == TR_SLOT_ACTOR)
    TR_FOREACH_RECORD (action, document)
      if (action->kind->slots[0] == TR_SLOT_ACTOR && action->operands[0] == record->id)
        tr_indices_add(queue, action->id);
  if (record->master && !record->master->file)
    TR_FOREACH_RECORD (inner, record->master->document)
      queue_part(document, inner, queue);
  for (guint i = 0; i < record->kind->n_fields; i++) {
    if (tr_record_link(record, i) != TR_NONE)
      tr_indices_add(queue, tr_record_link(record, i));
    g_autoptr(GPtrArray) names =
        tr_formula_names(tr_record_names_things(record, i) ? record->values[i].text : "");
    for (guint k = 0; k < names->len; k++)
      if (tr_document_find_subject(document, names->pdata[k]))
        tr_indices_add(queue, tr_document_find_subject(document, names->pdata[k])->id);
  }
}

gboolean *tr_editor_choose_with_needs(const TrEditor *self)
{
  const TrDocument *document = self->document;
  g_autoptr(GArray) queue = g_array_copy(self->selection);
  TR_FOREACH_RECORD (record, document) {
    gboolean inside =
        record->n_operands > 0 && !tr_record_is_member(record) && !tr_record_is_instance(record);
    for (guint i = 0; i < record->n_operands; i++)
      inside &= tr_editor_is_selected(self, record->operands[i]);
    if (inside)
      tr_indices_add(queue, record->id);
  }
  gboolean *chosen = g_new0(gboolean, tr_document_n_ids(document) + 1);
  for (guint next = 0; next < queue->len; next++) {
    const TrRecord *record = tr_document_get(document, g_array_index(queue, TrId, next));
    if (!chosen[record->id])
      queue_needs(document, record, queue);
    chosen[record->id] = TRUE;
    if (next + 1 == queue->len)
      tr_document_list_companions(document, chosen, queue);
  }
  TR_FOREACH_RECORD (record, document)
    chosen[record->id] = chosen[tr_record_root(document, record)->id];
  return chosen;
}
