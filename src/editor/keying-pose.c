/* Finds what to key of a pose. */
#include "src/editor/keying.h"
#include "src/editor/offers.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"

#include <glib/gi18n-lib.h>

/* The keys of a point's ground would overrule its own. */
static TrId keyed_for(const TrEditor *self, TrId id, guint field)
{
  const gboolean is_point = tr_document_get(self->document, id)->kind->provides == TR_SLOT_POINT;
  const TrRecord *ground =
      is_point ? tr_editor_find_twin(self, &tr_kind_fix, (TrIndices){&id, 1}) : NULL;
  return ground && tr_editor_keyedness(self, ground->id, field) != TR_KEYED_NEVER ? ground->id : id;
}

static gboolean is_on_path(const TrEditor *self, TrId point)
{
  const TrSystem *system = self->assembly->state->system;
  const guint anchor = tr_assembly_anchor(self->assembly, point);
  const guint pin = anchor == TR_NONE ? TR_NONE : system->anchor_pin[anchor];
  return pin != TR_NONE &&
         tr_document_get(self->assembly->document, system->constraints[pin].owner)->kind ==
             &tr_kind_follow;
}

static gboolean key_pose_fields(TrEditor *self, TrId id)
{
  gboolean any = FALSE;
  guint slot = 0;
  if (is_on_path(self, id))
    return FALSE;
  for (guint field = 0; field < tr_document_get(self->document, id)->kind->n_fields; field++)
    if (tr_editor_is_pose_field(self, id, field)) {
      tr_editor_make_key(self, keyed_for(self, id, field), field, &slot);
      any = TRUE;
    }
  return any;
}

static gboolean has_changed(const TrEditor *self, const TrRecord *record)
{
  const TrRecord *before = tr_document_get(self->timing.unposed, record->id);
  for (guint field = 0; before && field < record->kind->n_fields; field++)
    if (tr_editor_is_pose_field(self, record->id, field) &&
        tr_distance(tr_value_get(record, field), tr_value_get(before, field)) >
            (record->kind->fields[field].unit == TR_UNIT_ANGLE ? 1e-3 : 1e-2 / self->camera.scale))
      return TRUE;
  return FALSE;
}

/* Held by its keys or a ground, or tied to nothing. */
static gboolean is_own_master(const TrSystem *system, guint anchor)
{
  return system->anchor_pin[anchor] != TR_NONE ||
         tr_lists_get(&system->anchor_constraints, anchor).n == 0;
}

static gboolean floats(const TrSystem *system, guint anchor)
{
  const TrIndices constraints = system->islands[system->anchor_island[anchor]].constraints;
  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &system->constraints[constraints.items[i]];
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      if (system->anchor_pin[constraint->anchors[k]] != TR_NONE)
        return FALSE;
  }
  return TRUE;
}

/* A key holds a point, so of a floating figure only one is keyed: its root, or else the one that
 * was dragged. */
static gboolean may_key_point(const TrSystem *system, guint anchor, gboolean is_subject)
{
  if (is_own_master(system, anchor))
    return TRUE;
  for (guint b = 0; b < system->n_bones; b++)
    if (system->anchor_island[system->bones[b].head] == system->anchor_island[anchor])
      return system->bones[b].head == anchor && floats(system, anchor);
  return is_subject && floats(system, anchor);
}

/* What follows from the subject is not keyed, so that it goes on following. */
static gboolean is_cause(const TrEditor *self, const TrRecord *record, TrId subject)
{
  const TrSystem *system = self->assembly->state->system;
  const guint dragged = tr_assembly_anchor(self->assembly, subject);
  if (dragged != TR_NONE && is_own_master(system, dragged))
    return record->id == subject;
  const gboolean turns_bone = tr_assembly_bone(self->assembly, subject) != TR_NONE;
  if (record->kind->provides == TR_SLOT_POINT)
    return !turns_bone && may_key_point(system, tr_assembly_anchor(self->assembly, record->id),
                                        record->id == subject);
  return !turns_bone || !tr_record_is_bone(record) || record->id == subject;
}

static gboolean key_changes(TrEditor *self, TrId subject)
{
  gboolean any = FALSE;
  TR_FOREACH_RECORD (record, self->assembly->document)
    if (has_changed(self, record) && is_cause(self, record, subject))
      any |= key_pose_fields(self, record->id);
  return any;
}

void tr_editor_begin_pose(TrEditor *self)
{
  tr_editor_begin(self);
  TrTiming *timing = &self->timing;
  if (!timing->shown || timing->unposed)
    return;
  tr_editor_stop_at_playhead(self);
  tr_assembly_store(self->assembly, TR_STORE_DRAGGED);
  timing->unposed = tr_document_copy(self->assembly->document, TRUE);
}

void tr_editor_end_pose(TrEditor *self, TrId subject, gboolean must_key)
{
  tr_assembly_store(self->assembly, TR_STORE_DRAGGED);
  const gboolean keys = self->timing.unposed && (must_key || self->timing.auto_keys);
  const gboolean has_keyed = keys && key_changes(self, subject);
  if (has_keyed) {
    tr_editor_conclude(self, NULL);
    return;
  }
  if (keys && is_on_path(self, subject)) {
    tr_editor_roll_back(self);
    tr_editor_say(self, _("It follows a path. Move the path’s points, or key how far along it is"));
    return;
  }
  tr_editor_commit(self);
  tr_editor_refresh(self);
  if (keys && subject != TR_NONE && self->assembly->state->system->n_bones == 0)
    tr_editor_say(self, _("Nothing here can be keyed. Add a motor or a goal, and key that"));
}

gboolean tr_editor_can_insert_key(const TrEditor *self)
{
  return self->timing.shown != NULL;
}

/* One with no pose is keyed on or off. */
static gboolean key_record(TrEditor *self, TrId id)
{
  const TrRecord *record = tr_document_get(self->document, id);
  const guint mode = tr_kind_flagged_field(record->kind, TR_FIELD_MODE);
  const guint anchor = tr_assembly_anchor(self->assembly, id);
  guint slot = 0;
  if (anchor != TR_NONE && !may_key_point(self->assembly->state->system, anchor, TRUE))
    return FALSE;
  return key_pose_fields(self, id) ||
         (mode != TR_NONE && tr_editor_make_key(self, id, mode, &slot) != TR_NONE);
}

static gboolean key_everything(TrEditor *self)
{
  const GArray *curves = tr_player_score(self->timing.player)->curves;
  guint slot = 0;
  for (guint i = 0; i < curves->len; i++)
    if (g_array_index(curves, TrCurve, i).type != TR_VALUE_CHOICE)
      tr_editor_make_key(self, g_array_index(curves, TrCurve, i).target,
                         g_array_index(curves, TrCurve, i).field, &slot);
  const TrSystem *system = self->assembly->state->system;
  for (guint b = 0; curves->len == 0 && b < system->n_bones; b++)
    key_pose_fields(self, system->bones[b].owner);
  return curves->len + system->n_bones > 0;
}

void tr_editor_insert_key(TrEditor *self)
{
  if (!tr_editor_can_insert_key(self))
    return;
  tr_editor_begin(self);
  tr_editor_stop_at_playhead(self);
  tr_assembly_store(self->assembly, TR_STORE_DRAGGED);
  gboolean any = self->timing.unposed && key_changes(self, TR_NONE);
  for (guint i = 0, n = any ? 0 : self->selection->len; i < n; i++)
    any |= key_record(self, g_array_index(self->selection, TrId, i));
  any = any || key_everything(self);
  tr_editor_conclude(self, NULL);
  if (!any)
    tr_editor_say(self, _("Select a point, a driver or a parameter to key"));
}
