/* Turns a limb toward its pole, without moving its end. */
#include "solvers/limb.h"

enum { HALVINGS = 30 };

/* The links from `top` to `end`, which follow each other because a limb does not branch. */
typedef struct {
  guint top, end;
  TrVec3 base, tip, line;
} Limb;

static double length_of(const TrStance *stance, guint link)
{
  return tr_length(stance->rig->links[link].bone.span);
}

/* It runs up to a fork or a root, less any short bones there, such as a collar bone. */
static Limb find_limb(const TrStance *stance, const TrGoal *goal)
{
  const TrLink *links = stance->rig->links;
  Limb limb = {.end = tr_stance_effector(stance, goal), .tip = stance->state->at[goal->anchor]};
  limb.top = limb.end;
  double longest = length_of(stance, limb.end);
  while (limb.top > 0 && links[limb.top].bone.parent == limb.top - 1 &&
         links[limb.top - 1].end == links[limb.top].end)
    longest = fmax(longest, length_of(stance, --limb.top));
  while (limb.top + 1 < limb.end &&
         (length_of(stance, limb.top) < 0.7 * longest || !tr_bone_turns(&links[limb.top].bone)))
    limb.top++;
  limb.base = stance->bodies[limb.top].head;
  limb.line = tr_unit(tr_sub(limb.tip, limb.base));
  return limb;
}

/* Where it bends to, or would if it is straight. */
static TrVec3 bulge_of(const TrStance *stance, const Limb *limb)
{
  TrVec3 bulge = {0};
  TrVec3 would = {0};
  for (guint i = limb->top + 1; i <= limb->end; i++) {
    bulge = tr_add(bulge, tr_reject(tr_sub(stance->bodies[i].head, limb->base), limb->line));
    if (tr_bone_turns(&stance->rig->links[i].bone))
      would = tr_add_scaled(would, tr_cross(limb->line, tr_limb_bend_axis(stance, i)),
                            length_of(stance, i));
  }
  return tr_length(bulge) > 1e-5 * stance->rig->length ? bulge : would;
}

static gboolean swivel(TrStance *stance, const Limb *limb, double angle)
{
  const TrSetting before = stance->settings[limb->top];
  double allowed = 0;
  double step = angle;
  for (guint i = 0; i < HALVINGS && allowed != angle; i++) {
    if (tr_stance_turn(stance, limb->top, tr_scale(limb->line, allowed + step)))
      allowed += step;
    stance->settings[limb->top] = before;
    step /= 2;
  }
  if (fabs(allowed) < (allowed == angle ? 1e-9 : 1e-6))
    return FALSE;
  tr_stance_turn(stance, limb->top, tr_scale(limb->line, allowed));
  return TRUE;
}

/* A limb of parallel hinges has just one other way to bend: its mirror image in the line. */
static gboolean flip(TrStance *stance, const Limb *limb)
{
  const TrLink *links = stance->rig->links;
  const TrVec3 axis = tr_rotate(stance->bodies[limb->top].turn, links[limb->top].bone.axis);
  double turned = 0;
  for (guint i = limb->top, next = i; i <= limb->end; i = next) {
    for (next++; next <= limb->end && links[next].bone.joint == TR_JOINT_RIGID;)
      next++;
    const TrVec3 own_axis = tr_rotate(stance->bodies[i].turn, links[i].bone.axis);
    const TrVec3 arm =
        tr_sub(next > limb->end ? limb->tip : stance->bodies[next].head, stance->bodies[i].head);
    const double turn = 2 * tr_angle_about(axis, arm, limb->line);
    if (links[i].bone.joint != TR_JOINT_HINGE || tr_length(tr_cross(axis, own_axis)) > 1e-9 ||
        !tr_stance_turn(stance, i, tr_scale(axis, turn - turned)))
      return FALSE;
    turned = turn;
  }
  return TRUE;
}

gboolean tr_limb_face_pole(TrStance *stance, const TrAim *aim)
{
  if (aim->goal->pole == TR_NONE || tr_stance_effector(stance, aim->goal) == TR_NONE)
    return FALSE;
  const Limb limb = find_limb(stance, aim->goal);
  const TrVec3 bulge = bulge_of(stance, &limb);
  const TrVec3 wanted = tr_reject(tr_sub(aim->now.pole, limb.base), limb.line);
  if (tr_length(bulge) == 0 || tr_length(wanted) <= stance->scale->hair)
    return FALSE;
  tr_stance_keep(stance, TR_KEPT_STEP);
  const gboolean moved =
      stance->rig->links[limb.top].bone.joint == TR_JOINT_BALL
          ? swivel(stance, &limb, tr_angle_about(limb.line, bulge, wanted))
          : tr_dot(tr_unit(bulge), tr_unit(wanted)) < -1e-6 && flip(stance, &limb);
  if (moved)
    tr_stance_place(stance);
  else
    tr_stance_recall(stance, TR_KEPT_STEP);
  return moved;
}
