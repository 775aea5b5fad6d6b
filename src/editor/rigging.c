#include "src/editor/rigging.h"

#include "src/editor/binding.h"
#include "src/editor/commands.h"
#include "src/editor/selection.h"
#include "src/editor/sides.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/kinds/skin.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

/* Degrees to either side. */
#define FIRST_LIMIT 60.0

GArray *tr_editor_selected_bones(const TrEditor *self)
{
  GArray *bones = tr_indices_new();
  for (guint i = 0; i < self->selection->len; i++)
    if (tr_record_is_bone(tr_document_get(self->document, g_array_index(self->selection, TrId, i))))
      tr_indices_add(bones, g_array_index(self->selection, TrId, i));
  return bones;
}

gboolean tr_editor_has_bones_selected(const TrEditor *self)
{
  g_autoptr(GArray) bones = tr_editor_selected_bones(self);
  return bones->len > 0 && !self->watch;
}

static TrId add_midpoint(TrEditor *self, const TrRecord *bone)
{
  const TrRecord *head = tr_document_get(self->document, bone->operands[0]);
  const TrRecord *tail = tr_document_get(self->document, bone->operands[1]);
  const TrVec3 middle = tr_lerp(tr_record_position(head), tr_record_position(tail), 0.5);
  return tr_editor_add_point(self, tr_vector_tidy(middle, tr_length(middle)),
                             tr_record_is_spatial(head) || tr_record_is_spatial(tail));
}

/* So that it has the same side, if the other has one. */
static void name_after(TrDocument *document, TrId id, TrId other)
{
  const char *stem = tr_document_get(document, other)->name;
  g_autofree char *twin = tr_other_side(stem);
  g_autofree char *name = twin ? tr_document_fresh_name(document, stem, NULL) : NULL;
  if (name)
    tr_document_rename(document, id, name, NULL);
}

static void share_skins(TrDocument *document, TrId bone, TrId added)
{
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *skin = tr_document_get(document, id);
    if (!tr_record_is_skin(skin) || skin->n_operands == TR_MOST_OPERANDS ||
        !tr_indices_contain((TrIndices){skin->operands, skin->n_operands}, bone))
      continue;
    g_autoptr(GArray) bodies =
        g_array_append_vals(tr_indices_new(), skin->operands, skin->n_operands);
    tr_indices_add(bodies, added);
    TrRecord *copy = tr_record_copy(skin);
    tr_skin_set_bodies(copy, tr_indices_of(bodies));
    tr_document_replace(document, copy);
  }
}

/* The first half keeps the name and the joint; the second has a joint like it, but free. */
static TrId split(TrEditor *self, TrId id)
{
  TrRecord *first = tr_record_copy(tr_document_get(self->document, id));
  const TrId middle = add_midpoint(self, first);
  TrRecord *second = tr_record_new(&tr_kind_bone, (TrId[]){middle, first->operands[1]}, 2);
  if (first->values[TR_BONE_JOINT].is_set)
    tr_record_set_number(second, TR_BONE_JOINT, tr_record_number(first, TR_BONE_JOINT));
  if (first->values[TR_BONE_AXIS].is_set)
    tr_record_set_vector(second, TR_BONE_AXIS, tr_record_vector(first, TR_BONE_AXIS, tr_axis(2)));
  first->operands[1] = middle;
  tr_document_replace(self->document, first);
  const TrId tail = second->operands[1];
  const TrId added = tr_editor_add_record(self, second, NULL);
  name_after(self->document, added, id);
  name_after(self->document, middle, tail);
  share_skins(self->document, id, added);
  return added;
}

void tr_editor_split_bones(TrEditor *self)
{
  g_autoptr(GArray) bones = tr_editor_selected_bones(self);
  tr_editor_begin(self);
  for (guint i = 0, n = bones->len; i < n; i++)
    tr_indices_add(bones, split(self, g_array_index(bones, TrId, i)));
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select(self, tr_indices_of(bones));
  if (tr_editor_can_weigh_again(self))
    tr_editor_say(self, _("The new half has no weights yet. Paint them, or choose Weigh Again"));
}

gboolean tr_editor_can_set_parent(const TrEditor *self)
{
  g_autoptr(GArray) bones = tr_editor_selected_bones(self);
  return bones->len == 2 && self->selection->len == 2 && !self->watch;
}

static gboolean descends_from(const TrEditor *self, TrId id, TrId ancestor)
{
  const TrBone *bones = self->assembly->state->system->bones;
  guint bone = tr_assembly_bone(self->assembly, id);
  while (bone != TR_NONE && bones[bone].owner != ancestor)
    bone = bones[bone].parent;
  return bone != TR_NONE;
}

/* A head that other bones share would tie them to the new parent, so the bone gets its own. */
static TrId head_under(TrEditor *self, const TrRecord *bone, const TrRecord *parent)
{
  const TrId head = bone->operands[0];
  gboolean is_shared = FALSE;
  TR_FOREACH_RECORD (other, self->document)
    is_shared |= tr_record_is_bone(other) && other->id != bone->id &&
                 tr_indices_contain((TrIndices){other->operands, 2}, head);
  if (!is_shared || tr_indices_contain((TrIndices){parent->operands, 2}, head))
    return head;
  const TrRecord *point = tr_document_get(self->document, head);
  return tr_editor_add_point(self, tr_record_position(point), tr_record_is_spatial(point));
}

void tr_editor_set_parent(TrEditor *self)
{
  if (!tr_editor_can_set_parent(self))
    return;
  const TrId child = g_array_index(self->selection, TrId, 0);
  const TrId parent = g_array_index(self->selection, TrId, 1);
  if (descends_from(self, parent, child)) {
    tr_editor_say(self, _("A bone cannot hang from its own descendant. Select the child first, and "
                          "then its new parent"));
    return;
  }
  tr_editor_begin(self);
  tr_document_give_name(self->document, parent);
  TrRecord *record = tr_record_copy(tr_document_get(self->document, child));
  tr_record_set_number(record, TR_BONE_PARENT, parent);
  record->operands[0] = head_under(self, record, tr_document_get(self->document, parent));
  tr_document_replace(self->document, record);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, child);
}

gboolean tr_editor_can_add_limits(const TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  if (!tr_record_is_bone(record) || self->watch)
    return FALSE;
  const TrJoint joint = tr_bone_joint(self->document, record);
  return joint != TR_JOINT_RIGID &&
         !(record->values[TR_BONE_MIN].is_set && record->values[TR_BONE_MAX].is_set &&
           (joint != TR_JOINT_BALL || record->values[TR_BONE_CONE].is_set));
}

static void set_if_unset(TrRecord *record, guint field, double number)
{
  if (!record->values[field].is_set)
    tr_record_parse_field(record, field, tr_number_rounded(number, 3).text, NULL);
}

void tr_editor_add_limits(TrEditor *self)
{
  if (!tr_editor_can_add_limits(self))
    return;
  tr_editor_begin(self);
  TrRecord *record = tr_record_copy(tr_editor_sole_selected(self));
  const TrBone bone = tr_bone_of_record(self->document, record);
  const TrVec3 along = tr_unit(bone.span);
  double now = bone.drawn.amount;
  double room = tr_length(bone.span) / 2;
  if (bone.joint != TR_JOINT_SLIDE) {
    now = round((bone.joint == TR_JOINT_BALL ? tr_quat_twist(bone.drawn.turn, along) : now) /
                TR_DEGREE);
    room = FIRST_LIMIT;
  }
  set_if_unset(record, TR_BONE_MIN, now - room);
  set_if_unset(record, TR_BONE_MAX, now + room);
  if (bone.joint == TR_JOINT_BALL)
    set_if_unset(
        record, TR_BONE_CONE,
        fmax(ceil(tr_angle_between(bone.axis, tr_rotate(bone.drawn.turn, along)) / TR_DEGREE),
             FIRST_LIMIT));
  tr_document_replace(self->document, record);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
}
