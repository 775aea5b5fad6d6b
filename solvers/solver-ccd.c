/* Cyclic coordinate descent: from the tips to the roots, each joint in turn goes where it alone
 * brings its effectors nearest to their targets. */
#include "solvers/solver.h"
#include "solvers/sweeps.h"

#include <glib/gi18n-lib.h>

static void aim_joint(TrStance *stance, guint link)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  const TrBody *body = &stance->bodies[link];
  TrVec3 crosses = {0};
  TrVec3 miss = {0};
  double weight = 0;
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    if (tr_stance_moves(stance, link, aim)) {
      const TrVec3 lever = tr_sub(aim->effector, body->head);
      crosses =
          tr_add_scaled(crosses, tr_cross(lever, tr_sub(aim->now.at, body->head)), aim->weight);
      miss = tr_add_scaled(miss, tr_sub(aim->now.at, aim->effector), aim->weight);
      weight += aim->weight;
    }
  if (weight == 0)
    return;
  const TrVec3 axis =
      bone->joint == TR_JOINT_BALL ? tr_unit(crosses) : tr_rotate(body->turn, bone->axis);
  double dots = 0;
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    if (tr_stance_moves(stance, link, aim))
      dots += aim->weight * tr_dot(tr_reject(tr_sub(aim->effector, body->head), axis),
                                   tr_sub(aim->now.at, body->head));
  if (bone->joint == TR_JOINT_SLIDE)
    tr_stance_set(
        stance, link,
        (TrJointPose){.amount = stance->settings[link].pose.amount + tr_dot(miss, axis) / weight});
  else if (fabs(dots) + tr_length(crosses) > pow(stance->scale->hair, 2))
    tr_stance_turn(stance, link, tr_best_turn(axis, crosses, dots));
}

/* A joint's parents have not moved yet, so only the effectors need to be brought along. */
static void sweep(TrStance *stance)
{
  for (TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    aim->effector = stance->state->at[aim->goal->anchor];
  for (guint link = stance->rig->n_links; link-- > 0;) {
    const TrBone *bone = &stance->rig->links[link].bone;
    const TrBody *body = &stance->bodies[link];
    const TrJointPose before = stance->settings[link].pose;
    aim_joint(stance, link);
    const TrJointPose after = stance->settings[link].pose;
    const TrQuat turn = tr_quat_times(tr_stance_parent_turn(stance, link), after.turn);
    const TrVec3 slid = tr_sub(tr_bone_reach(bone, after), tr_bone_reach(bone, before));
    for (TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
      if (tr_stance_moves(stance, link, aim))
        aim->effector = tr_add(
            body->head,
            tr_rotate(turn,
                      tr_add(tr_unrotate(body->turn, tr_sub(aim->effector, body->head)), slid)));
  }
}

static double search(TrStance *stance, double precision)
{
  return tr_sweep_until_settled(stance, precision, sweep);
}

const TrSolver tr_solver_ccd = {
    .keyword = "ccd",
    .label = N_("Coordinate descent"),
    .help = N_("Points one joint at a time at the goal, from the tip to the root (CCD)"),
    .objection = tr_sweeps_objection,
    .search = search,
};
