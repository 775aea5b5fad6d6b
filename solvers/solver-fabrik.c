/* Forward and backward reaching (Aristidou and Lasenby, 2011). The bones are first drawn after the
 * targets, from the tips, and come away from their roots; then they are put back, from the roots,
 * each pointing to where it was drawn. */
#include "solvers/solver.h"
#include "solvers/sweeps.h"

#include <glib/gi18n-lib.h>

/* Where several things draw a bone, it goes by their centroid. */
static void draw(TrStance *stance, guint link, TrVec3 from, TrVec3 to, double weight)
{
  TrBody *body = &stance->bodies[link];
  body->drawn.weight += weight;
  const double share = weight / body->drawn.weight;
  body->drawn.lever =
      tr_lerp(body->drawn.lever, tr_unrotate(body->turn, tr_sub(from, body->head)), share);
  body->drawn.to = tr_lerp(body->drawn.to, to, share);
}

/* Turns a joint as far toward a pose as it can go, and returns how it is then. */
static TrQuat nearest_turn(TrStance *stance, guint link, TrQuat local)
{
  const TrBone *bone = &stance->rig->links[link].bone;
  const TrSetting before = stance->settings[link];
  const double amount =
      before.pose.amount + tr_wrap(tr_quat_twist(local, bone->axis) - before.pose.amount);
  tr_stance_set(stance, link, (TrJointPose){amount, local});
  const TrQuat turn = stance->settings[link].pose.turn;
  stance->settings[link] = before;
  return turn;
}

static guint only_child(const TrStance *stance, guint link)
{
  const TrDrawn *drawn = &stance->bodies[link].drawn;
  return drawn->child != TR_NONE && stance->bodies[drawn->child].drawn.weight == drawn->weight
             ? drawn->child
             : TR_NONE;
}

/* A ball joint can roll until its child's hinge is in any plane. */
static gboolean rolls_for(const TrStance *stance, guint link, guint child)
{
  return stance->rig->links[link].bone.joint == TR_JOINT_BALL &&
         stance->rig->links[child].bone.joint == TR_JOINT_HINGE;
}

/* A bone points back at where its head was, as far as the joint of its one child lets it. */
static void reach_backward(TrStance *stance, guint link)
{
  TrBody *body = &stance->bodies[link];
  const TrBone *bone = &stance->rig->links[link].bone;
  const TrVec3 lever = tr_rotate(body->turn, body->drawn.lever);
  const TrVec3 wanted = tr_sub(body->drawn.to, body->head);
  const TrVec3 crosses = tr_cross(lever, wanted);
  TrQuat turn = tr_quat_times(
      tr_quat_from_vector(tr_best_turn(tr_unit(crosses), crosses, tr_dot(lever, wanted))),
      body->turn);
  const guint child = only_child(stance, link);
  if (child != TR_NONE && !rolls_for(stance, link, child)) {
    const TrQuat below = stance->bodies[child].drawn.turn;
    turn = tr_quat_times(
        below, tr_quat_inverse(nearest_turn(stance, child, tr_quat_against(below, turn))));
  }
  body->drawn.turn = turn;
  if (bone->parent == TR_NONE)
    return;
  draw(stance, bone->parent, body->head, tr_sub(body->drawn.to, tr_rotate(turn, body->drawn.lever)),
       body->drawn.weight);
  stance->bodies[bone->parent].drawn.child = link;
}

static void roll(TrStance *stance, guint link, guint child)
{
  const TrBody *body = &stance->bodies[link];
  const TrDrawn *drawn = &stance->bodies[child].drawn;
  const TrQuat turn =
      tr_quat_times(tr_stance_parent_turn(stance, link), stance->settings[link].pose.turn);
  const TrVec3 along = tr_unit(tr_rotate(turn, body->drawn.lever));
  const TrVec3 lever = tr_rotate(turn, tr_rotate(stance->settings[child].pose.turn, drawn->lever));
  const TrVec3 wanted = tr_reject(tr_sub(drawn->to, body->head), along);
  const double least = 1e-6 * tr_length(lever);
  if (tr_length(tr_reject(lever, along)) > least && tr_length(wanted) > least)
    tr_stance_turn(stance, link, tr_scale(along, tr_angle_about(along, lever, wanted)));
}

/* How far a child's hinge would be from pointing where it is drawn, with its parent so aimed. */
static double shortfall(TrStance *stance, guint child, TrQuat parent, TrVec3 head)
{
  const TrDrawn *drawn = &stance->bodies[child].drawn;
  const TrVec3 axis = stance->rig->links[child].bone.axis;
  const TrQuat wanted = tr_quat_about(
      axis, tr_angle_about(axis, drawn->lever, tr_unrotate(parent, tr_sub(drawn->to, head))));
  return tr_length(tr_quat_against(nearest_turn(stance, child, wanted), wanted).v);
}

/* An elbow that is drawn to the side that it may not bend to goes as far to the other side. */
static TrVec3 on_allowed_side(TrStance *stance, guint link, TrQuat turn, TrVec3 wanted)
{
  const TrBody *body = &stance->bodies[link];
  const guint child = only_child(stance, link);
  if (child == TR_NONE || stance->rig->links[child].bone.joint != TR_JOINT_HINGE ||
      rolls_for(stance, link, child))
    return wanted;
  const TrVec3 axis = tr_rotate(turn, stance->rig->links[child].bone.axis);
  const TrVec3 lever = tr_rotate(turn, body->drawn.lever);
  const double lead =
      tr_angle_about(axis, wanted, tr_sub(stance->bodies[child].drawn.to, body->head));
  const TrVec3 choices[] = {wanted, tr_rotate(tr_quat_about(axis, 2 * lead), wanted)};
  double shortfalls[2];
  for (guint i = 0; i < 2; i++) {
    const TrQuat swing = tr_quat_about(axis, tr_angle_about(axis, lever, choices[i]));
    shortfalls[i] = shortfall(stance, child, tr_quat_times(swing, turn),
                              tr_add(body->head, tr_rotate(swing, lever)));
  }
  return choices[shortfalls[1] < shortfalls[0] / 2 - 1e-9];
}

static void reach_forward(TrStance *stance, guint link)
{
  TrBody *body = &stance->bodies[link];
  const TrBone *bone = &stance->rig->links[link].bone;
  const TrQuat parent = tr_stance_parent_turn(stance, link);
  if (bone->parent != TR_NONE)
    body->head = tr_add(stance->bodies[bone->parent].tail, tr_rotate(parent, bone->seat));
  const TrQuat turn = tr_quat_times(parent, stance->settings[link].pose.turn);
  const TrVec3 lever = tr_rotate(turn, body->drawn.lever);
  const TrVec3 wanted = on_allowed_side(stance, link, turn, tr_sub(body->drawn.to, body->head));
  const TrVec3 crosses = tr_cross(lever, wanted);
  const TrVec3 axis =
      bone->joint == TR_JOINT_BALL ? tr_unit(crosses) : tr_rotate(parent, bone->axis);
  const double dots = tr_dot(tr_reject(lever, axis), wanted);
  if (fabs(dots) + fabs(tr_dot(crosses, axis)) > stance->scale->hair * stance->scale->size)
    tr_stance_turn(stance, link, tr_best_turn(axis, crosses, dots));
  if (only_child(stance, link) != TR_NONE && rolls_for(stance, link, only_child(stance, link)))
    roll(stance, link, only_child(stance, link));
  body->turn = tr_quat_times(parent, stance->settings[link].pose.turn);
  body->tail = tr_add(body->head, tr_rotate(body->turn, bone->span));
}

static void sweep(TrStance *stance)
{
  const guint n = stance->rig->n_links;
  for (guint link = 0; link < n; link++)
    stance->bodies[link].drawn = (TrDrawn){.child = TR_NONE};
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    if (tr_stance_effector(stance, aim->goal) != TR_NONE)
      draw(stance, tr_stance_effector(stance, aim->goal), stance->state->at[aim->goal->anchor],
           aim->now.at, aim->weight);
  for (guint link = n; link-- > 0;)
    if (stance->bodies[link].drawn.weight > 0)
      reach_backward(stance, link);
  for (guint link = 0; link < n; link++)
    if (stance->bodies[link].drawn.weight > 0)
      reach_forward(stance, link);
}

static double search(TrStance *stance, double precision)
{
  return tr_sweep_until_settled(stance, precision, sweep);
}

static const char *objection(const TrSystem *system)
{
  for (guint i = 0; i < system->n_bones; i++)
    if (system->bones[i].joint == TR_JOINT_SLIDE)
      return _("it keeps every bone’s length, and cannot move a sliding joint");
  return tr_sweeps_objection(system);
}

const TrSolver tr_solver_fabrik = {
    .keyword = "fabrik",
    .label = N_("FABRIK"),
    .help = N_("Draws the chain after the goal like a rope, and then back to its root"),
    .objection = objection,
    .search = search,
};
