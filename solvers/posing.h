/* Moves in joint coordinates that have no goal. Each leaves an island without bones alone. */
#pragma once

#include "solvers/bone.h"
#include "solvers/move.h"
#include "solvers/residual.h"

/* From rest, in the scene. TR_NONE is the scene itself. */
TrQuat tr_bone_turn(const TrState *state, guint bone);
TrJointPose tr_joint_pose(const TrState *state, guint bone);

/* Forward kinematics: takes one joint to a pose in a continuous move. The other joints stay as they
 * are unless constraints or goals need them, and drivers give way. */
TrMoveResult tr_turn_joint(TrState *state, guint bone, TrJointPose to);

/* The same for all of an island's joints at once, toward how `bones` has them drawn, as far as the
 * constraints allow. `rows` says whether drivers give way. Goals are left to be pursued. */
void tr_pose_joints(TrState *state, guint island, const TrBone *bones, TrRows rows);

/* Makes the constraints hold by turning joints. Returns FALSE, at a compromise, if that fails. */
gboolean tr_assemble_joints(TrState *state, guint island);

/* After a stride, turns the joints back to how they were `before` as far as the constraints allow,
 * so that bones ride on a driven parent rather than trail behind it. */
void tr_keep_joints(TrState *state, guint island);

/* Puts every joint at rest, turned by up to `radians` at random. Constraints may not hold. */
void tr_scatter_joints(TrState *state, guint island, double radians, guint seed);
