/* A limb of two joints, in closed form. */
#include "solvers/limb.h"

static guint movable_at_or_above(const TrRig *rig, guint link)
{
  while (link != TR_NONE && rig->links[link].bone.joint == TR_JOINT_RIGID)
    link = rig->links[link].bone.parent;
  return link;
}

static gboolean hangs_from_pin(const TrStance *stance, guint link)
{
  const TrLink *links = stance->rig->links;
  if (!tr_bone_turns(&links[link].bone) ||
      movable_at_or_above(stance->rig, links[link].bone.parent) != TR_NONE)
    return FALSE;
  while (links[link].bone.parent != TR_NONE)
    link = links[link].bone.parent;
  return stance->state->system->anchor_pin[links[link].bone.head] != TR_NONE;
}

/* The elbow of the aim's limb, or TR_NONE if it is not such a limb or has another aim on it. */
static guint find_elbow(const TrStance *stance, const TrAim *aim)
{
  const TrRig *rig = stance->rig;
  const guint elbow = movable_at_or_above(rig, tr_stance_effector(stance, aim->goal));
  const guint upper = elbow == TR_NONE ? TR_NONE : rig->links[elbow].upper;
  if (aim->goal->type != TR_GOAL_REACH || upper == TR_NONE ||
      rig->links[elbow].bone.parent == TR_NONE || !hangs_from_pin(stance, upper))
    return TR_NONE;
  for (const TrAim *other = stance->aims; other < stance->aims + stance->n_aims; other++)
    if (other != aim && tr_stance_moves(stance, upper, other))
      return TR_NONE;
  return elbow;
}

static gboolean is_square(TrVec3 axis, TrVec3 arm)
{
  return fabs(tr_dot(axis, arm)) <= 1e-9 * tr_length(arm);
}

static gboolean solve_limb(TrStance *stance, const TrAim *aim, guint elbow)
{
  const guint upper = stance->rig->links[elbow].upper;
  const TrBone *shoulder = &stance->rig->links[upper].bone;
  const TrVec3 base = stance->bodies[upper].head;
  const TrVec3 arm = tr_sub(stance->bodies[elbow].head, base);
  const TrVec3 forearm = tr_sub(stance->state->at[aim->goal->anchor], stance->bodies[elbow].head);
  const double a = tr_length(arm);
  const double b = tr_length(forearm);
  TrVec3 axis = tr_limb_bend_axis(stance, elbow);
  if (tr_length(tr_cross(arm, forearm)) > 1e-6 * a * b && tr_dot(tr_cross(arm, forearm), axis) < 0)
    axis = tr_neg(axis);
  TrVec3 wanted = tr_sub(aim->now.at, base);
  const gboolean is_flat = shoulder->joint == TR_JOINT_HINGE;
  if (a * b == 0 || !is_square(axis, arm) || !is_square(axis, forearm) ||
      (is_flat &&
       tr_length(tr_cross(axis, tr_rotate(stance->bodies[upper].turn, shoulder->axis))) > 1e-9))
    return FALSE;
  wanted = is_flat ? tr_reject(wanted, axis) : wanted;

  const double cosine = (tr_dot(wanted, wanted) - a * a - b * b) / (2 * a * b);
  const double more = tr_wrap(acos(CLAMP(cosine, -1, 1)) - tr_angle_about(axis, arm, forearm));
  const TrVec3 reach = tr_add(arm, tr_rotate(tr_quat_about(axis, more), forearm));
  const TrVec3 swing = is_flat ? tr_scale(axis, tr_angle_about(axis, reach, wanted))
                               : tr_quat_to_vector(tr_quat_between(reach, wanted));
  return tr_stance_turn(stance, elbow, tr_scale(axis, more)) &&
         (tr_length(wanted) <= stance->scale->tolerance || tr_stance_turn(stance, upper, swing));
}

gboolean tr_limbs_solve(TrStance *stance)
{
  if (stance->rig->n_hard_rows > 0)
    return FALSE;
  for (guint i = 0; i < stance->n_aims; i++)
    if (find_elbow(stance, &stance->aims[i]) == TR_NONE)
      return FALSE;
  tr_stance_keep(stance, TR_KEPT_TRY);
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    if (!solve_limb(stance, aim, find_elbow(stance, aim))) {
      tr_stance_recall(stance, TR_KEPT_TRY);
      return FALSE;
    }
  tr_stance_place(stance);
  tr_stance_note_iterate(stance);
  return TRUE;
}
