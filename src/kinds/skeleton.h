/* The bones of a document, as trees. */
#pragma once

#include "solvers/bone.h"
#include "src/kinds/builder.h"

/* A change of angle that is only the rounding of a saved file. */
#define TR_ANGLE_NOISE 2e-12

typedef enum {
  TR_BONE_ANGLE,
  TR_BONE_TURN,
  TR_BONE_TRAVEL,
  TR_BONE_JOINT,
  TR_BONE_AXIS,
  TR_BONE_MIN,
  TR_BONE_MAX,
  TR_BONE_CONE,
  TR_BONE_TOWARD,
  TR_BONE_STIFFNESS,
  TR_BONE_PARENT,
  TR_BONE_BEND,
  TR_BONE_REST,
  TR_BONE_KG,
} TrBoneField;

static inline gboolean tr_record_is_bone(const TrRecord *record)
{
  return record && tr_kind_fills(record->kind, TR_SLOT_BONE);
}

TrJoint tr_bone_joint(const TrDocument *document, const TrRecord *record);
/* As the solvers take it, except that its head and tail are ids, and that it has no parent yet. */
TrBone tr_bone_of_record(const TrDocument *document, const TrRecord *record);
/* Writes the fields that hold a bone's pose, if it has changed. */
void tr_bone_store_pose(TrDocument *document, TrId id, TrJointPose pose);

/* Likewise the axis that it remembers bending about, or a null vector. */
void tr_bone_store_bend(TrDocument *document, TrId id, TrVec3 axis);

/* Every bone like that, with its parent, and followed by its descendants: an array of TrBone. A
 * ring of bones that end at each other's heads is a loop, which starts at the first of them. */
GArray *tr_skeleton_new(const TrDocument *document);
/* Refuses bones that name each other as parents in a circle. */
gboolean tr_skeleton_check(const TrDocument *document, TrId *culprit, GError **error);
void tr_skeleton_build(TrBuilder *builder);
/* How each bone of the array is turned from rest, in the scene. */
TrQuat *tr_skeleton_turns(const GArray *bones);
/* After points have been moved or bones added: changes the rest pose so that the joints, as they
 * are, put every point where it is drawn. */
void tr_skeleton_fit_rest(TrDocument *document);
/* Makes the pose the rest pose. Axes and limits stay where they are in the scene, but for twists.
 */
void tr_skeleton_take_rest(TrDocument *document);

/* A rotation is two fields: an angle about an axis, and then a rotation vector in degrees. */
TrQuat tr_record_rotation(const TrRecord *record, TrVec3 axis);
/* Sets the vector and leaves the angle, unless the angle alone will do and `prefer_angle` is set.
 * Returns whether anything changed. */
gboolean tr_record_set_rotation(TrRecord *record, TrVec3 axis, TrQuat rotation,
                                gboolean prefer_angle);
