#include "src/editor/commands.h"

#include "src/editor/dressing.h"
#include "src/editor/offers.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

enum { FLIP_MILLISECONDS = 300 };

#define FIRST_PARAMETER_VALUE 10
/* A new actuator doubles its length in this many seconds, so that play shows something. */
#define STROKE_SECONDS 4

gboolean tr_editor_rename(TrEditor *self, TrId id, const char *name, GError **error)
{
  if (tr_record_is_member(tr_document_get(self->document, id)))
    return tr_fail(error,
                   _("Its name comes from its instance and its part. Rename it in the part."));
  g_autofree char *trimmed = g_strstrip(g_strdup(name));
  tr_editor_begin(self);
  TrId culprit = TR_NONE;
  const gboolean renamed = tr_document_rename(self->document, id, trimmed, error) &&
                           tr_document_evaluate(self->document, &culprit, error);
  if (!renamed)
    tr_document_revert(self->document);
  /* Members go by name, so they may have been made again. */
  if (tr_document_first_of(self->document, &tr_kind_instance))
    tr_editor_rebuild(self);
  tr_editor_retime(self);
  tr_editor_dress(self);
  tr_editor_commit(self);
  return renamed;
}

void tr_editor_set_record_mode(TrEditor *self, TrId id, TrMode mode)
{
  const TrRecord *record = tr_document_get(self->document, id);
  const guint field = record ? tr_kind_flagged_field(record->kind, TR_FIELD_MODE) : TR_NONE;
  if (field != TR_NONE)
    tr_editor_set_field(self, id, field, record->kind->fields[field].choices[mode].keyword, NULL);
}

gboolean tr_editor_can_flip(const TrEditor *self)
{
  const TrRecord *point = tr_editor_sole_selected(self);
  const guint anchor = point ? tr_assembly_anchor(self->assembly, point->id) : TR_NONE;
  const TrSystem *system = self->assembly->state->system;
  return anchor != TR_NONE && !self->watch && !self->timing.shown &&
         system->anchor_pin[anchor] == TR_NONE &&
         tr_lists_get(&system->anchor_constraints, anchor).n >= 2;
}

void tr_editor_flip(TrEditor *self)
{
  if (!tr_editor_can_flip(self))
    return;
  const guint anchor = tr_assembly_anchor(self->assembly, tr_editor_sole_selected(self)->id);
  tr_editor_begin(self);
  const gint64 start = tr_editor_start_clock(self, FLIP_MILLISECONDS);
  const gboolean flipped = tr_flip(self->assembly->state, anchor);
  tr_editor_stop_clock(self, start);
  tr_editor_commit(self);
  if (flipped)
    tr_editor_refresh(self);
  else
    tr_editor_say(self, _("This point has no other assembly here"));
}

TrId tr_editor_add_record(TrEditor *self, TrRecord *record, GError **error)
{
  g_autoptr(TrRecord) owned = record;
  const TrKind *kind = record->kind;
  for (guint i = 0; i < record->n_operands; i++)
    tr_document_give_name(self->document, record->operands[i]);
  if (!tr_record_check_operands(self->document, record, error) ||
      !tr_record_measure(self->document, record, error))
    return TR_NONE;
  if (tr_kind_is_driver(kind) && kind->fields[1].unit == TR_UNIT_LENGTH_PER_SECOND)
    tr_record_parse_field(
        record, 1, tr_number_rounded(tr_record_number(record, 0) / STROKE_SECONDS, 2).text, NULL);
  if (kind->name_stem)
    record->name = tr_document_fresh_name(self->document, kind->name_stem, NULL);
  const TrId id = tr_document_add(self->document, g_steal_pointer(&owned));
  if (kind->adopt)
    kind->adopt(self->document, id);
  return id;
}

TrId tr_editor_add_point(TrEditor *self, TrVec3 at, gboolean is_spatial)
{
  TrRecord *record = tr_record_new(&tr_kind_point, NULL, 0);
  if (is_spatial)
    tr_record_set_number(record, 2, 0);
  tr_record_set_position(record, at);
  return tr_editor_add_record(self, record, NULL);
}

void tr_editor_toggle_record(TrEditor *self, const TrKind *kind, TrIndices operands)
{
  tr_editor_begin(self);
  const TrRecord *twin = tr_editor_find_twin(self, kind, operands);
  if (twin)
    tr_document_remove(self->document, (TrIndices){(TrId[]){twin->id}, 1});
  else
    tr_editor_add_record(self, tr_record_new(kind, operands.items, operands.n), NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
}

void tr_editor_add_plain(TrEditor *self, const TrKind *kind)
{
  const TrRecord *existing = kind->single ? tr_document_first_of(self->document, kind) : NULL;
  if (existing) {
    tr_editor_select_one(self, existing->id);
    return;
  }
  TrRecord *record = tr_record_new(kind, NULL, 0);
  if (kind->provides == TR_SLOT_NUMBER)
    tr_record_set_number(record, 0, FIRST_PARAMETER_VALUE);
  tr_editor_begin(self);
  const TrId id = tr_editor_add_record(self, record, NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, id);
}
