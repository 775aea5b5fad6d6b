#include "src/editor/keying.h"

#include "src/draw/shot.h"
#include "src/editor/commands.h"
#include "src/editor/offers.h"
#include "src/editor/timing.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"

/* On twos, the frame whose pose is shown. */
static double playhead(const TrEditor *self)
{
  const double hold = fmax(tr_scene_setting(self->document, TR_SCENE_HOLD), 1);
  return hold * floor(self->timing.frame / hold);
}

static double birth_of(const TrEditor *self, TrId target)
{
  return self->timing.player
             ? tr_director_birth(tr_player_score(self->timing.player)->director, target)
             : 0;
}

static const TrCurve *curve_of(const TrEditor *self, TrId target, guint field)
{
  const GArray *curves = self->timing.player ? tr_player_score(self->timing.player)->curves : NULL;
  for (guint i = 0; curves && i < curves->len; i++)
    if (g_array_index(curves, TrCurve, i).target == target &&
        g_array_index(curves, TrCurve, i).field == field)
      return &g_array_index(curves, TrCurve, i);
  return NULL;
}

/* The last that is not after the playhead, or else the first. */
static const TrKeyframe *key_in_force(const TrEditor *self, const TrCurve *curve)
{
  guint index = 0;
  while (index + 1 < curve->keys->len && tr_curve_key(curve, index + 1)->frame <= playhead(self))
    index++;
  return tr_curve_key(curve, index);
}

TrKeyedness tr_editor_keyedness(const TrEditor *self, TrId target, guint field)
{
  const TrCurve *curve = curve_of(self, target, field);
  if (!curve)
    return TR_KEYED_NEVER;
  return key_in_force(self, curve)->frame == playhead(self) ? TR_KEYED_HERE : TR_KEYED_ELSEWHERE;
}

gboolean tr_editor_edit_keys(const TrEditor *self, TrId target, guint field)
{
  return curve_of(self, target, field) || (self->timing.shown && self->timing.auto_keys &&
                                           tr_editor_is_pose_field(self, target, field));
}

gboolean tr_editor_is_pose_field(const TrEditor *self, TrId target, guint field)
{
  const TrRecord *record = tr_document_get(self->document, target);
  const TrField *schema = &record->kind->fields[field];
  if (!tr_field_can_be_keyed(schema) || schema->flags & TR_FIELD_MODE || record->kind->is_timing)
    return FALSE;
  if (record->kind->provides == TR_SLOT_POINT)
    return record->values[field].is_set;
  if (tr_record_is_bone(record))
    return field <= TR_BONE_TRAVEL && record->kind->field_as_used(self->document, record, field);
  if (record->kind == &tr_kind_orient)
    return schema->unit == TR_UNIT_ANGLE;
  return record->kind == &tr_kind_camera || record->kind == &tr_kind_follow ||
         record->kind->provides == TR_SLOT_NUMBER || schema->flags & TR_FIELD_FRACTION ||
         (field == 0 && tr_assembly_driver(self->base, target));
}

/* One that sets the field already, or else one that has room for it and is like it. */
static TrRecord *copy_of_key(const TrEditor *self, const TrRecord *wanted, const TrField *schema)
{
  g_autoptr(TrRecord) roomy = NULL;
  TR_FOREACH_RECORD (key, self->document) {
    if (key->kind != &tr_kind_key || key->operands[0] != wanted->operands[0] ||
        key->values[TR_KEY_CLIP].is_set ||
        tr_record_number(key, TR_KEY_FRAME) != tr_record_number(wanted, TR_KEY_FRAME))
      continue;
    g_autoptr(TrRecord) copy = tr_record_copy(key);
    const guint slot = tr_record_open_field(copy, schema);
    if (slot != TR_NONE && copy->values[slot].is_set)
      return g_steal_pointer(&copy);
    if (slot != TR_NONE && !roomy && tr_record_number(key, TR_KEY_CYCLE) == TR_CYCLE_NONE &&
        tr_record_number(key, TR_KEY_CURVE) == tr_record_number(wanted, TR_KEY_CURVE))
      roomy = g_steal_pointer(&copy);
  }
  return roomy ? g_steal_pointer(&roomy) : tr_record_copy(wanted);
}

/* A new key carries on as the one before it does. The first eases, unless it drives or switches. */
static TrCurveShape shape_for(const TrEditor *self, TrId target, guint field)
{
  const TrCurve *curve = curve_of(self, target, field);
  if (curve)
    return key_in_force(self, curve)->shape;
  const gboolean switches =
      tr_document_get(self->document, target)->kind->fields[field].type == TR_FIELD_CHOICE;
  return switches || tr_assembly_driver(self->base, target) ? TR_CURVE_LINEAR : TR_CURVE_EASE;
}

static TrId put_key(TrEditor *self, TrId target, guint field, double frame, TrVec3 value,
                    guint *slot)
{
  const TrField *schema = &tr_document_get(self->document, target)->kind->fields[field];
  g_autoptr(TrRecord) wanted = tr_record_new(&tr_kind_key, &target, 1);
  tr_record_set_number(wanted, TR_KEY_FRAME, frame - birth_of(self, target));
  if (shape_for(self, target, field) != TR_CURVE_LINEAR)
    tr_record_set_number(wanted, TR_KEY_CURVE, shape_for(self, target, field));
  TrRecord *key = copy_of_key(self, wanted, schema);
  *slot = tr_record_open_field(key, schema);
  if (!key->values[*slot].is_set || tr_distance(tr_value_get(key, *slot), value) > 0)
    tr_value_set(key, *slot, value);
  const TrId id = key->id;
  if (id == TR_NONE)
    return tr_document_add(self->document, key);
  tr_document_replace(self->document, key);
  return id;
}

/* Of the keys before the playhead, when the frames were loaded; or 0. */
static double last_keyed_frame(const TrEditor *self)
{
  const GArray *curves = tr_player_score(self->timing.player)->curves;
  double last = 0;
  for (guint i = 0; i < curves->len; i++)
    for (guint k = 0; k < g_array_index(curves, TrCurve, i).keys->len; k++) {
      const double frame = tr_curve_key(&g_array_index(curves, TrCurve, i), k)->frame;
      last = frame < playhead(self) ? fmax(last, frame) : last;
    }
  return last;
}

/* An empty field of a ground stands for where its point is. */
static TrVec3 value_in(const TrAssembly *assembly, TrId target, guint field)
{
  const TrRecord *record = tr_document_get(assembly->document, target);
  if (record->kind->fields[field].type == TR_FIELD_NUMBER && !record->values[field].is_set)
    return tr_vec(tr_assembly_number(assembly, target, field), 0, 0);
  return tr_value_get(record, field);
}

static void hold_until_now(TrEditor *self, TrId target, guint field)
{
  const gboolean switches =
      tr_document_get(self->document, target)->kind->fields[field].type == TR_FIELD_CHOICE;
  const TrDriver *driver = field == 0 ? tr_assembly_driver(self->base, target) : NULL;
  const gboolean runs = driver && driver->speed != 0;
  const double frame = fmax(switches || runs ? 0 : last_keyed_frame(self), birth_of(self, target));
  g_autoptr(TrFrame) then = tr_player_frame(self->timing.player, frame);
  tr_assembly_store(then->assembly, TR_STORE_DRAGGED);
  guint slot = 0;
  put_key(self, target, field, frame,
          value_in(tr_document_get(then->assembly->document, target) ? then->assembly : self->base,
                   target, field),
          &slot);
}

TrId tr_editor_make_key(TrEditor *self, TrId target, guint field, guint *slot)
{
  tr_document_give_name(self->document, target);
  if (!curve_of(self, target, field) && playhead(self) > fmax(birth_of(self, target), 0))
    hold_until_now(self, target, field);
  const TrAssembly *shown =
      tr_document_get(self->assembly->document, target) ? self->assembly : self->base;
  return put_key(self, target, field, playhead(self), value_in(shown, target, field), slot);
}

static void remove_key(TrEditor *self, const TrKeyframe *keyframe)
{
  g_autoptr(TrRecord) key = tr_record_copy(tr_document_get(self->document, keyframe->record));
  tr_record_unset(key, keyframe->slot);
  gboolean sets_any = FALSE;
  for (guint slot = TR_KEY_FIRST_SLOT; slot < key->kind->n_fields; slot++)
    sets_any |= key->values[slot].is_set;
  if (sets_any)
    tr_document_replace(self->document, g_steal_pointer(&key));
  else
    tr_document_remove(self->document, (TrIndices){&keyframe->record, 1});
}

void tr_editor_toggle_key(TrEditor *self, TrId target, guint field)
{
  if (!self->timing.shown)
    return;
  guint slot = 0;
  tr_editor_begin(self);
  tr_editor_stop_at_playhead(self);
  tr_assembly_store(self->assembly, TR_STORE_DRAGGED);
  if (tr_editor_keyedness(self, target, field) == TR_KEYED_HERE)
    remove_key(self, key_in_force(self, curve_of(self, target, field)));
  else
    tr_editor_make_key(self, target, field, &slot);
  tr_editor_conclude(self, NULL);
}

static void set_keyed(TrEditor *self, TrId target, guint field, TrVec3 value)
{
  guint slot = 0;
  TrRecord *key = tr_record_copy(
      tr_document_get(self->document, tr_editor_make_key(self, target, field, &slot)));
  tr_value_set(key, slot, value);
  tr_document_replace(self->document, key);
}

void tr_editor_key_ground(TrEditor *self, TrId point)
{
  const guint mode = tr_kind_flagged_field(&tr_kind_fix, TR_FIELD_MODE);
  tr_editor_begin(self);
  tr_editor_stop_at_playhead(self);
  const TrRecord *ground = tr_editor_find_twin(self, &tr_kind_fix, (TrIndices){&point, 1});
  const gboolean is_held = tr_editor_is_pinned(self, point);
  TrId id = ground ? ground->id : TR_NONE;
  if (!ground) {
    TrRecord *added = tr_record_new(&tr_kind_fix, &point, 1);
    tr_record_set_number(added, mode, is_held ? TR_MODE_ON : TR_MODE_OFF);
    id = tr_editor_add_record(self, added, NULL);
  }
  set_keyed(self, id, mode, tr_vec(is_held ? TR_MODE_OFF : TR_MODE_ON, 0, 0));
  tr_editor_conclude(self, NULL);
}

void tr_editor_key_camera(TrEditor *self)
{
  tr_editor_begin(self);
  tr_editor_stop_at_playhead(self);
  const TrRecord *old = tr_document_first_of(self->document, &tr_kind_camera);
  g_autoptr(TrRecord) shot = old ? tr_record_copy(tr_editor_shown_record(self, old->id))
                                 : tr_record_new(&tr_kind_camera, NULL, 0);
  tr_camera_write_shot(&self->camera, shot);
  const TrId id = old ? old->id : tr_editor_add_record(self, tr_record_copy(shot), NULL);
  if (old && !self->timing.shown)
    tr_document_replace(self->document, tr_record_copy(shot));
  for (guint field = 0; self->timing.shown && field < shot->kind->n_fields; field++)
    set_keyed(self, id, field, tr_value_get(shot, field));
  tr_editor_conclude(self, NULL);
}
