/* Forward kinematics within limits, and the inverse for two bones. */
#include "src/capture/casting.h"

static double within_range(const TrBone *bone, double angle)
{
  const double middle = bone->least + bone->greatest;
  const double near = isfinite(middle) ? middle / 2 : CLAMP(0, bone->least, bone->greatest);
  angle = near + tr_wrap(angle - near);
  return CLAMP(angle, bone->least, bone->greatest);
}

static TrQuat within_limits(const TrBone *bone, TrQuat turn)
{
  if (bone->joint == TR_JOINT_HINGE)
    return tr_quat_about(bone->axis, within_range(bone, tr_quat_twist(turn, bone->axis)));
  const TrVec3 along = tr_unit(bone->span);
  if (isfinite(bone->cone)) {
    const TrVec3 swung = tr_rotate(turn, along);
    const double excess = tr_angle_between(swung, bone->axis) - bone->cone;
    const TrVec3 normal = tr_unit(tr_cross(swung, bone->axis));
    if (excess > 0 && tr_length(normal) > 0)
      turn = tr_quat_times(tr_quat_about(normal, excess), turn);
  }
  if (tr_length(along) == 0 || (isinf(bone->least) && isinf(bone->greatest)))
    return turn;
  const double twist = tr_quat_twist(turn, along);
  return tr_quat_times(turn, tr_quat_about(along, within_range(bone, twist) - twist));
}

/* An actor's own skeleton may have several roots, which each go their own way. */
static TrVec3 root_place(const TrCasting *casting, guint stick, guint frame)
{
  const TrPuppet *puppet = casting->puppet;
  return puppet->likeness > 0 && puppet->joints[stick] != TR_NONE
             ? tr_scale(tr_performance_pose(casting->performance, frame)[puppet->joints[stick]].at,
                        casting->scale)
             : puppet->sticks.items[stick].head;
}

void tr_casting_settle(const TrCasting *casting, guint frame)
{
  const TrPuppet *puppet = casting->puppet;
  TrPlace *pose = tr_casting_pose(casting, frame);
  for (guint i = 0; i < puppet->sticks.n; i++) {
    const TrBone *bone = &puppet->bones[i];
    const guint parent = puppet->sticks.items[i].parent;
    const TrPlace above =
        parent == TR_NONE ? (TrPlace){root_place(casting, i, frame), TR_NO_TURN} : pose[parent];
    TrPlace local = {.turn = bone->drawn.turn};
    if (parent != TR_NONE)
      local.at =
          tr_add(tr_bone_reach(&puppet->bones[parent], puppet->bones[parent].drawn), bone->seat);
    if (puppet->joints[i] != TR_NONE && tr_bone_turns(bone))
      local.turn = within_limits(bone, tr_quat_unit(tr_quat_against(pose[i].turn, above.turn)));
    pose[i] = tr_place_under(above, local);
  }
  const TrVec3 shift = tr_sub(casting->path[frame], tr_lerp(pose[casting->anchors[0]].at,
                                                            pose[casting->anchors[1]].at, 0.5));
  for (guint i = 0; i < puppet->sticks.n; i++)
    pose[i].at = tr_add(pose[i].at, shift);
}

/* By the law of cosines, for the parts of the two spans that are square to the axis. */
static double bend_for(TrVec3 upper, TrVec3 lower, TrVec3 axis, double distance)
{
  const double across = tr_length(tr_reject(upper, axis)) * tr_length(tr_reject(lower, axis));
  const double twice_dot = distance * distance - tr_dot(upper, upper) - tr_dot(lower, lower) -
                           2 * tr_dot(upper, axis) * tr_dot(lower, axis);
  return across > 0 ? acos(CLAMP(twice_dot / (2 * across), -1, 1)) : 0;
}

void tr_casting_reach(const TrCasting *casting, const TrCastLimb *limb, guint frame, TrVec3 goal)
{
  const TrBodyLimb *ours = &limb->ours;
  const TrBone *middle = &casting->puppet->bones[ours->lower];
  TrPlace *pose = tr_casting_pose(casting, frame);
  const TrVec3 upper = tr_limb_span_in(casting->puppet->sticks, ours, FALSE, pose);
  const TrVec3 lower = tr_limb_span_in(casting->puppet->sticks, ours, TRUE, pose);
  const TrVec3 wanted = tr_sub(goal, pose[ours->upper].at);
  const TrQuat above = pose[casting->puppet->sticks.items[ours->lower].parent].turn;
  const TrVec3 axis = tr_rotate(above, limb->our_axis);
  const double change =
      bend_for(upper, lower, axis, tr_length(wanted)) - tr_angle_about(axis, upper, lower);
  const TrQuat before = pose[ours->lower].turn;
  const TrQuat local = tr_quat_against(tr_quat_times(tr_quat_about(axis, change), before), above);
  const TrQuat bent =
      tr_bone_turns(middle) ? tr_quat_times(above, within_limits(middle, local)) : before;
  const TrVec3 span = tr_add(upper, tr_rotate(bent, tr_unrotate(before, lower)));
  const TrQuat swing = tr_quat_between(span, wanted);
  pose[ours->lower].turn = bent;
  for (guint i = ours->lower; i != casting->puppet->sticks.items[ours->upper].parent;
       i = casting->puppet->sticks.items[i].parent)
    pose[i].turn = tr_quat_times(swing, pose[i].turn);
}
