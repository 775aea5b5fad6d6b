#include "src/editor/selection.h"
#include "src/editor/dressing.h"
#include "src/kinds/skin.h"
#include "src/model/master.h"
#include "src/model/mentions.h"

static void mark_guilty(TrEditor *self)
{
  const GArray *conflicts = self->diagnosis->conflicts;
  for (guint i = 0; i < conflicts->len; i++) {
    const TrIndices guilty = tr_indices_of(g_array_index(conflicts, TrConflict, i).records);
    for (guint k = 0; k < guilty.n; k++)
      self->emphasis[guilty.items[k]] |= TR_EMPHASIS_GUILTY;
  }
}

/* Hovering lights the record and what it holds: its operands, and the lines between them. */
static void mark_hovered(TrEditor *self, const TrRecord *hovered)
{
  self->emphasis[hovered->id] |= TR_EMPHASIS_HOVERED;
  for (guint i = 0; i < hovered->n_operands; i++)
    self->emphasis[hovered->operands[i]] |= TR_EMPHASIS_HOVERED;
  g_autoptr(GArray) subjects = tr_indices_new();
  tr_equation_list_subjects(self->document, hovered, subjects);
  for (guint i = 0; i < subjects->len; i++)
    self->emphasis[g_array_index(subjects, TrId, i)] |= TR_EMPHASIS_HOVERED;
  if (hovered->n_operands < 2 || hovered->kind->provides != TR_SLOT_NONE)
    return;
  TR_FOREACH_RECORD (record, self->document)
    if (record->kind->provides == TR_SLOT_SEGMENT && self->emphasis[record->operands[0]] &
                                                         self->emphasis[record->operands[1]] &
                                                         TR_EMPHASIS_HOVERED)
      self->emphasis[record->id] |= TR_EMPHASIS_HOVERED;
}

/* An instance is not drawn, but its members are. */
static void mark_members(TrEditor *self)
{
  TR_FOREACH_RECORD (record, self->document)
    if (tr_record_is_member(record) && record->kind->provides != TR_SLOT_POINT &&
        tr_editor_is_selected(self, tr_record_root(self->document, record)->id))
      self->emphasis[record->id] |= TR_EMPHASIS_HOVERED;
}

void tr_editor_update_emphasis(TrEditor *self)
{
  g_free(self->emphasis);
  self->emphasis = g_new0(guint8, tr_document_n_ids(self->document) + 1);
  for (guint i = 0; i < self->selection->len; i++)
    self->emphasis[g_array_index(self->selection, TrId, i)] |= TR_EMPHASIS_SELECTED;
  if (tr_record_is_skin(tr_editor_sole_selected(self)))
    mark_hovered(self, tr_editor_sole_selected(self));
  if (tr_document_get(self->document, self->skins->heated))
    self->emphasis[self->skins->heated] |= TR_EMPHASIS_HOVERED;
  if (self->selection->len > 0)
    mark_members(self);
  if (self->diagnosis)
    mark_guilty(self);
  if (tr_document_get(self->document, self->hovered))
    mark_hovered(self, tr_document_get(self->document, self->hovered));
}

static void remove_where(TrEditor *self, TrId unwanted)
{
  guint kept = 0;
  for (guint i = 0; i < self->selection->len; i++) {
    const TrId id = g_array_index(self->selection, TrId, i);
    if (id != unwanted && tr_document_get(self->document, id))
      g_array_index(self->selection, TrId, kept++) = id;
  }
  g_array_set_size(self->selection, kept);
}

static void selection_changed(TrEditor *self)
{
  tr_editor_update_emphasis(self);
  tr_editor_restyle(self);
  tr_editor_notify(self, TR_CHANGED_SELECTION);
}

void tr_editor_select(TrEditor *self, TrIndices ids)
{
  g_array_set_size(self->selection, 0);
  g_array_append_vals(self->selection, ids.items, ids.n);
  remove_where(self, TR_NONE);
  selection_changed(self);
}

void tr_editor_select_one(TrEditor *self, TrId id)
{
  tr_editor_select(self, (TrIndices){&id, id != TR_NONE});
}

void tr_editor_select_all(TrEditor *self)
{
  g_array_set_size(self->selection, 0);
  TR_FOREACH_RECORD (record, self->document)
    if (record->kind->glyph != TR_GLYPH_NONE || tr_record_is_skin(record))
      tr_indices_add(self->selection, record->id);
  selection_changed(self);
}

void tr_editor_toggle_selected(TrEditor *self, TrId id)
{
  if (tr_editor_is_selected(self, id))
    remove_where(self, id);
  else
    tr_indices_add(self->selection, id);
  selection_changed(self);
}

gboolean tr_editor_is_selected(const TrEditor *self, TrId id)
{
  return (self->emphasis[id] & TR_EMPHASIS_SELECTED) != 0;
}

gboolean tr_editor_is_within_selection(const TrEditor *self, TrId id)
{
  return tr_editor_is_selected(self, id) ||
         tr_editor_is_selected(
             self, tr_record_root(self->document, tr_document_get(self->document, id))->id);
}

const TrRecord *tr_editor_sole_selected(const TrEditor *self)
{
  return self->selection->len == 1
             ? tr_document_get(self->document, g_array_index(self->selection, TrId, 0))
             : NULL;
}

void tr_editor_hover(TrEditor *self, TrId id)
{
  if (id == self->hovered)
    return;
  self->hovered = id;
  tr_editor_update_emphasis(self);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_prune_selection(TrEditor *self)
{
  remove_where(self, TR_NONE);
  tr_editor_update_emphasis(self);
}
