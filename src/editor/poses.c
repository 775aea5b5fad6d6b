#include "src/editor/poses.h"

#include "solvers/rig.h"
#include "src/assembly/take-pose.h"
#include "src/editor/commands.h"
#include "src/editor/keying.h"
#include "src/editor/offers.h"
#include "src/editor/rigging.h"
#include "src/editor/selection.h"
#include "src/editor/sides.h"
#include "src/kinds/kinds.h"
#include "src/kinds/pose.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

gboolean tr_editor_can_pose(const TrEditor *self)
{
  return self->assembly->state->system->n_bones > 0 && !self->watch;
}

/* An array of TrId. */
static GArray *bones_in_scope(const TrEditor *self)
{
  const TrSystem *system = self->assembly->state->system;
  GArray *bones = tr_editor_selected_bones(self);
  if (bones->len > 1)
    return bones;
  /* Roots with one head are one skeleton. */
  g_autofree guint *root_of = g_new(guint, system->n_bones + 1);
  g_autofree gboolean *is_touched = g_new0(gboolean, system->n_anchors + 1);
  gboolean any = FALSE;
  for (guint b = 0; b < system->n_bones; b++) {
    const TrBone *bone = &system->bones[b];
    const TrId *ends = tr_document_get(self->document, bone->owner)->operands;
    root_of[b] = bone->parent == TR_NONE ? bone->head : root_of[bone->parent];
    if (tr_editor_is_selected(self, bone->owner) || tr_editor_is_selected(self, ends[0]) ||
        tr_editor_is_selected(self, ends[1]))
      any = is_touched[root_of[b]] = TRUE;
  }
  g_array_set_size(bones, 0);
  for (guint b = 0; b < system->n_bones; b++)
    if (!any || is_touched[root_of[b]])
      tr_indices_add(bones, system->bones[b].owner);
  return bones;
}

static void finish(TrEditor *self)
{
  tr_assembly_follow_joints(self->assembly);
  tr_assembly_rebuild(self->assembly);
  tr_editor_solve(self);
  tr_editor_end_pose(self, TR_NONE, FALSE);
}

static void bring_root_home(TrEditor *self, TrId id)
{
  const TrRecord *bone = tr_document_get(self->assembly->document, id);
  const TrSystem *system = self->assembly->state->system;
  const guint index = tr_assembly_bone(self->assembly, id);
  if (system->bones[index].parent != TR_NONE ||
      tr_island_rig(system, tr_bone_island(system, index))->n_constraints > 0 ||
      tr_editor_is_pinned(self, bone->operands[0]))
    return;
  TrRecord *head = tr_record_copy(tr_document_get(self->assembly->document, bone->operands[0]));
  tr_record_set_position(head, tr_record_shape_point(bone, TR_BONE_REST, 0));
  tr_document_replace(self->assembly->document, head);
}

void tr_editor_reset_pose(TrEditor *self)
{
  g_autoptr(GArray) bones = bones_in_scope(self);
  tr_editor_begin_pose(self);
  for (guint i = 0; i < bones->len; i++) {
    TrRecord *record =
        tr_record_copy(tr_document_get(self->assembly->document, g_array_index(bones, TrId, i)));
    for (guint field = TR_BONE_ANGLE; field <= TR_BONE_TRAVEL; field++)
      tr_record_unset(record, field);
    tr_document_replace(self->assembly->document, record);
    bring_root_home(self, g_array_index(bones, TrId, i));
  }
  finish(self);
}

static TrBone bone_of(const TrEditor *self, TrId id)
{
  return tr_bone_of_record(self->assembly->document, tr_document_get(self->assembly->document, id));
}

/* Seen from the side, as a planar animal is, twins point the same way and only swap. */
static gboolean is_side_view(const TrEditor *self, TrIndices bones)
{
  double agreement = 0;
  for (guint i = 0; i < bones.n; i++)
    if (tr_twin_bone(self->document, bones.items[i]) != bones.items[i])
      agreement += bone_of(self, bones.items[i]).span.x *
                   bone_of(self, tr_twin_bone(self->document, bones.items[i])).span.x;
  return agreement > 0;
}

void tr_editor_mirror_pose(TrEditor *self)
{
  g_autoptr(GArray) scope = bones_in_scope(self);
  const TrIndices bones = tr_indices_of(scope);
  tr_editor_begin_pose(self);
  const gboolean reflects = !is_side_view(self, bones);
  g_autofree TrVec3 *vectors = g_new(TrVec3, bones.n + 1);
  for (guint i = 0; i < bones.n; i++) {
    const TrBone bone = bone_of(self, bones.items[i]);
    const TrVec3 vector = tr_pose_vector(&bone);
    const double sense = bone.joint == TR_JOINT_SLIDE ? 1 : -1;
    vectors[i] = reflects ? tr_scale(tr_vec(-vector.x, vector.y, vector.z), sense) : vector;
  }
  for (guint i = 0; i < bones.n; i++)
    tr_pose_set_vector(self->assembly->document,
                       tr_twin_bone(self->assembly->document, bones.items[i]), vectors[i]);
  finish(self);
}

void tr_editor_copy_pose(TrEditor *self)
{
  g_autoptr(GArray) bones = bones_in_scope(self);
  tr_editor_begin(self);
  tr_assembly_store(self->assembly, TR_STORE_KEEP_FORMULAS);
  g_hash_table_remove_all(self->copied_pose);
  for (guint i = 0; i < bones->len; i++) {
    tr_document_give_name(self->document, g_array_index(bones, TrId, i));
    const TrBone bone = bone_of(self, g_array_index(bones, TrId, i));
    const TrVec3 vector = tr_pose_vector(&bone);
    g_hash_table_insert(self->copied_pose,
                        g_strdup(tr_document_get(self->document, bone.owner)->name),
                        g_memdup2(&vector, sizeof vector));
  }
  tr_editor_commit(self);
  g_autofree char *message =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Copied the pose of %u bone",
                                  "Copied the pose of %u bones", bones->len),
                      bones->len);
  tr_editor_say(self, message);
}

gboolean tr_editor_can_paste_pose(const TrEditor *self)
{
  return tr_editor_can_pose(self) && g_hash_table_size(self->copied_pose) > 0;
}

void tr_editor_paste_pose(TrEditor *self)
{
  g_autoptr(GArray) bones = bones_in_scope(self);
  gboolean any = FALSE;
  tr_editor_begin_pose(self);
  for (guint i = 0; i < bones->len; i++) {
    const TrRecord *record =
        tr_document_get(self->assembly->document, g_array_index(bones, TrId, i));
    const TrVec3 *vector =
        record->name ? g_hash_table_lookup(self->copied_pose, record->name) : NULL;
    if (vector)
      tr_pose_set_vector(self->assembly->document, record->id, *vector);
    any |= vector != NULL;
  }
  finish(self);
  if (!any)
    tr_editor_say(self, _("No bone here has the name of one whose pose was copied"));
}

void tr_editor_name_pose(TrEditor *self)
{
  g_autoptr(GArray) bones = bones_in_scope(self);
  if (bones->len > TR_MOST_OPERANDS) {
    g_autofree char *message = g_strdup_printf(
        _("A pose can have %d bones at most. Select those to keep"), TR_MOST_OPERANDS);
    tr_editor_say(self, message);
    return;
  }
  tr_editor_begin(self);
  tr_assembly_store(self->assembly, TR_STORE_KEEP_FORMULAS);
  const TrId id =
      tr_editor_add_record(self, tr_pose_new(self->assembly->document, tr_indices_of(bones)), NULL);
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_select_one(self, id);
  g_signal_emit_by_name(self, "wants-text", id, TR_NAME_FIELD);
}

gboolean tr_editor_can_take_pose(const TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  return record && record->kind == &tr_kind_pose && !self->watch;
}

void tr_editor_take_pose(TrEditor *self)
{
  if (!tr_editor_can_take_pose(self))
    return;
  tr_editor_begin_pose(self);
  tr_pose_apply(self->assembly->document, tr_editor_sole_selected(self));
  finish(self);
}

void tr_editor_update_pose(TrEditor *self)
{
  if (!tr_editor_can_take_pose(self))
    return;
  tr_editor_begin(self);
  const TrRecord *pose = tr_editor_sole_selected(self);
  tr_assembly_store(self->assembly, TR_STORE_KEEP_FORMULAS);
  const TrId id = pose->id;
  tr_pose_update(self->assembly->document, pose);
  tr_document_replace(self->document,
                      tr_record_copy(tr_document_get(self->assembly->document, id)));
  tr_editor_rebuild(self);
  tr_editor_commit(self);
  tr_editor_say(self, _("The pose now has the joints as they are"));
}
