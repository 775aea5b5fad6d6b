#include "src/kinds/pose.h"

#include "src/kinds/common.h"
#include "src/model/number.h"

enum { JOINTS };

static const TrField fields[] = {
    {.keyword = "joints",
     .label = N_("Joints"),
     .help = N_("For each bone, an axis as long as its angle in degrees, or as its travel"),
     .type = TR_FIELD_SHAPE,
     .flags = TR_FIELD_REQUIRED},
};

TrVec3 tr_pose_vector(const TrBone *bone)
{
  const TrJointPose pose = bone->drawn;
  if (bone->joint == TR_JOINT_SLIDE)
    return tr_scale(bone->axis, pose.amount);
  return tr_scale(bone->joint == TR_JOINT_BALL ? tr_quat_to_vector(pose.turn)
                                               : tr_scale(bone->axis, pose.amount),
                  1 / TR_DEGREE);
}

void tr_pose_set_vector(TrDocument *document, TrId bone, TrVec3 vector)
{
  const TrBone self = tr_bone_of_record(document, tr_document_get(document, bone));
  if (self.joint != TR_JOINT_SLIDE)
    vector = tr_scale(vector, TR_DEGREE);
  tr_bone_store_pose(document, bone,
                     (TrJointPose){tr_dot(vector, self.axis), tr_quat_from_vector(vector)});
}

static TrRecord *with_present_joints(const TrDocument *document, TrRecord *pose)
{
  g_autofree TrVec3 *vectors = g_new(TrVec3, pose->n_operands + 1);
  for (guint i = 0; i < pose->n_operands; i++) {
    const TrBone bone = tr_bone_of_record(document, tr_document_get(document, pose->operands[i]));
    const TrVec3 vector = tr_pose_vector(&bone);
    vectors[i] = tr_vector_tidy(vector, 1e3 * tr_length(vector));
  }
  tr_record_set_shape(pose, JOINTS, vectors, pose->n_operands);
  return pose;
}

TrRecord *tr_pose_new(const TrDocument *document, TrIndices bones)
{
  return with_present_joints(document, tr_record_new(&tr_kind_pose, bones.items, bones.n));
}

void tr_pose_update(TrDocument *document, const TrRecord *pose)
{
  tr_document_replace(document, with_present_joints(document, tr_record_copy(pose)));
}

void tr_pose_apply(TrDocument *document, const TrRecord *pose)
{
  for (guint i = 0; i < pose->n_operands; i++)
    tr_pose_set_vector(document, pose->operands[i], tr_record_shape_point(pose, JOINTS, i));
}

/* The numbers are not for typing. */
static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  return NULL;
}

const TrKind tr_kind_pose = {
    .keyword = "pose",
    .operands = "BONE...",
    .label = N_("Pose"),
    .help = N_("A setting of some bones’ joints, kept under a name"),
    .slots = {TR_SLOT_BONES},
    .name_stem = "pose",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .icon = "O8 3 1.8 M8 5 L8 10 L5 15 M8 10 L11.5 14.5 M3 8.5 L8 6.3 L13 3",
};
