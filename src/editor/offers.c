#include "src/editor/offers.h"

#include "src/editor/commands.h"
#include "src/editor/selection.h"

/* No kind that the selection could be meant for takes more. */
enum { MOST_SELECTED = 40 };

const TrRecord *tr_editor_find_twin(const TrEditor *self, const TrKind *kind, TrIndices operands)
{
  TR_FOREACH_RECORD (record, self->document) {
    gboolean same = record->kind == kind && record->n_operands == operands.n;
    for (guint i = 0; same && i < operands.n; i++)
      same =
          tr_indices_contain(operands, record->operands[i]) &&
          tr_indices_contain((TrIndices){record->operands, record->n_operands}, operands.items[i]);
    if (same)
      return record;
  }
  return NULL;
}

gboolean tr_editor_is_pinned(const TrEditor *self, TrId point)
{
  return self->assembly->state->system->anchor_pin[tr_assembly_anchor(self->assembly, point)] !=
         TR_NONE;
}

/* Removes the first record that provides this from the list, or returns NULL. */
static const TrRecord *take(GPtrArray *left, TrSlot slot)
{
  for (guint i = 0; i < left->len; i++)
    if (tr_kind_fills(((const TrRecord *)left->pdata[i])->kind, slot))
      return g_ptr_array_remove_index(left, i);
  return NULL;
}

/* A selected slider stands for its point and its line, where those are the slots still to fill. */
static gboolean fill_from_guide(const TrSlot *slots, GPtrArray *left, GArray *operands)
{
  const TrRecord *last = left->len == 1 ? left->pdata[0] : NULL;
  if (!last || last->kind->glyph != TR_GLYPH_GUIDE || slots[0] != TR_SLOT_POINT ||
      slots[1] != TR_SLOT_SEGMENT)
    return FALSE;
  g_array_append_vals(operands, last->operands, last->n_operands);
  g_ptr_array_set_size(left, 0);
  return TRUE;
}

static gboolean fill_slot(const TrKind *kind, TrSlot slot, GPtrArray *left, GArray *operands)
{
  const TrRecord *segment = slot == TR_SLOT_SEGMENT ? take(left, slot) : NULL;
  if (segment) {
    g_array_append_vals(operands, segment->operands, 2);
    /* A link along another link could only conflict with it. */
    return kind->provides != TR_SLOT_SEGMENT || !tr_kind_is_solved(segment->kind);
  }
  const TrSlot wanted = slot == TR_SLOT_ROUND || slot == TR_SLOT_BONE || slot == TR_SLOT_PATH ||
                                slot == TR_SLOT_VARIABLE
                            ? slot
                            : TR_SLOT_POINT;
  const TrRecord *outline = slot == TR_SLOT_POLYGON ? take(left, TR_SLOT_PATH) : NULL;
  guint taken = 0;
  for (const TrRecord *record = NULL;
       (slot == TR_SLOT_POLYGON || taken < tr_slot_width(slot)) && (record = take(left, wanted));
       taken++)
    tr_indices_add(operands, record->id);
  if (outline)
    g_array_append_vals(operands, outline->operands, outline->n_operands);
  return outline || taken >= tr_slot_width(slot);
}

static void swap_ends(TrId *ends)
{
  const TrId first = ends[0];
  ends[0] = ends[1];
  ends[1] = first;
}

/* A lone segment starts at its grounded end, and two that meet start where they do. */
static void orient(const TrEditor *self, const TrKind *kind, TrId *operands)
{
  if (kind->slots[0] != TR_SLOT_SEGMENT)
    return;
  if (kind->slots[1] == TR_SLOT_NONE && tr_editor_is_pinned(self, operands[1]))
    swap_ends(operands);
  if (kind->slots[1] != TR_SLOT_SEGMENT)
    return;
  if (operands[1] == operands[2] || operands[1] == operands[3])
    swap_ends(operands);
  if (operands[0] == operands[3])
    swap_ends(operands + 2);
}

static gboolean has_repeats(TrIndices operands)
{
  for (guint i = 1; i < operands.n; i++)
    if (tr_indices_contain((TrIndices){operands.items, i}, operands.items[i]))
      return TRUE;
  return FALSE;
}

gboolean tr_kind_is_offered(const TrKind *kind)
{
  return (tr_kind_is_solved(kind) || kind->propose) && kind->tool != TR_TOOL_ATTACH &&
         kind->provides != TR_SLOT_ROUND && !kind->single;
}

/* The record of the kind that the selection makes, or NULL if it does not fit. */
static TrRecord *match(const TrEditor *self, const TrKind *kind)
{
  if (!tr_kind_is_offered(kind) || self->selection->len > MOST_SELECTED)
    return NULL;
  g_autoptr(GPtrArray) left = g_ptr_array_new();
  for (guint i = 0; i < self->selection->len; i++)
    g_ptr_array_add(
        left, (gpointer)tr_document_get(self->document, g_array_index(self->selection, TrId, i)));
  g_autoptr(GArray) operands = tr_indices_new();
  for (guint i = 0; i < tr_kind_n_slots(kind); i++) {
    if (i == 1 && fill_from_guide(kind->slots + i, left, operands))
      break;
    if (!fill_slot(kind, kind->slots[i], left, operands))
      return NULL;
  }
  if (left->len > 0 || (!kind->shares_operands && has_repeats(tr_indices_of(operands))))
    return NULL;
  /* With two segments the same points can pair up another way, so a twin is no proof of a repeat.
   */
  if (kind->slots[1] == TR_SLOT_NONE && tr_editor_find_twin(self, kind, tr_indices_of(operands)))
    return NULL;
  orient(self, kind, &g_array_index(operands, TrId, 0));
  g_autoptr(TrRecord) record = tr_record_new(kind, tr_indices_of(operands).items, operands->len);
  return !kind->propose || kind->propose(self->document, record) ? g_steal_pointer(&record) : NULL;
}

gboolean tr_editor_offers(const TrEditor *self, const TrKind *kind)
{
  g_autoptr(TrRecord) record = match(self, kind);
  return record != NULL;
}

void tr_editor_constrain(TrEditor *self, const TrKind *kind)
{
  if (!tr_editor_offers(self, kind))
    return;
  g_autoptr(GError) error = NULL;
  tr_editor_begin(self);
  /* Only now does the document have the pose that first values are taken from. */
  TrRecord *record = match(self, kind);
  const TrId id = record ? tr_editor_add_record(self, record, &error) : TR_NONE;
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  if (error)
    tr_editor_say(self, error->message);
  else if (id != TR_NONE)
    tr_editor_select_one(self, id);
}
