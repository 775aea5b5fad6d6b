#include "solvers/limb.h"

/* The sine of a bend below which an elbow is in line. A long chain shares it out. */
#define IN_LINE 1e-2

typedef struct {
  TrVec3 normal; /* the sine of the bend, along its axis */
  double cosine;
} Bend;

/* A hinge only bends about its own axis. */
static Bend bend_between(const TrBone *bone, TrQuat turn, TrVec3 upper, TrVec3 lower)
{
  if (bone->joint == TR_JOINT_HINGE) {
    const TrVec3 axis = tr_rotate(turn, bone->axis);
    upper = tr_reject(upper, axis);
    lower = tr_reject(lower, axis);
  }
  const double lengths = tr_length(upper) * tr_length(lower);
  if (!(lengths > 1e-9 * tr_dot(bone->span, bone->span)) || lengths == 0)
    return (Bend){{0, 0, 0}, NAN};
  return (Bend){tr_scale(tr_cross(upper, lower), 1 / lengths), tr_dot(upper, lower) / lengths};
}

static TrVec3 lower_arm(const TrStance *stance, guint link)
{
  return tr_sub(stance->bodies[stance->rig->links[link].last].tail, stance->bodies[link].head);
}

/* The cosine is not a number for a link that is no elbow. */
static Bend bend_of(const TrStance *stance, guint index)
{
  const TrLink *link = &stance->rig->links[index];
  if (link->upper == TR_NONE)
    return (Bend){{0, 0, 0}, NAN};
  const TrBody *body = &stance->bodies[index];
  const TrBody *upper = &stance->bodies[link->upper];
  return bend_between(&link->bone, body->turn,
                      tr_sub(body->head, link->bone.parent == TR_NONE ? upper->tail : upper->head),
                      lower_arm(stance, index));
}

static gboolean is_in_line(const TrStance *stance, Bend bend)
{
  const double most = IN_LINE / MAX(1, stance->rig->depth / 6.0);
  return !isnan(bend.cosine) && tr_dot(bend.normal, bend.normal) < most * most;
}

static TrElbow *memory_of(const TrStance *stance, guint link)
{
  return &stance->state->elbows[stance->rig->links[link].index];
}

void tr_limbs_remember_sides(TrStance *stance)
{
  for (guint i = 0; i < stance->rig->n_links; i++) {
    const Bend bend = bend_of(stance, i);
    if (!isnan(bend.cosine) && !is_in_line(stance, bend))
      memory_of(stance, i)->axis = tr_unrotate(tr_stance_parent_turn(stance, i), bend.normal);
  }
}

static double least_tension(const TrStance *stance)
{
  return stance->scale->hair * stance->scale->size;
}

void tr_limbs_remember_taut(TrStance *stance, gboolean is_measured)
{
  for (guint i = 0; i < stance->rig->n_links; i++)
    memory_of(stance, i)->is_taut = is_measured &&
                                    stance->bodies[i].tension > least_tension(stance) &&
                                    is_in_line(stance, bend_of(stance, i));
}

gboolean tr_limbs_hold_taut(TrStance *stance, gboolean held)
{
  gboolean any = FALSE;
  for (guint i = 0; i < stance->rig->n_links; i++) {
    const gboolean is_taut =
        memory_of(stance, i)->is_taut && is_in_line(stance, bend_of(stance, i));
    stance->settings[i].is_held = held && is_taut && stance->rig->links[i].bone.parent != TR_NONE;
    any |= is_taut;
  }
  return any;
}

/* With nothing to remember it bends as it does at rest, or else so that it sags. That choice is the
 * same for a rig's mirror image. */
TrVec3 tr_limb_remembered_axis(const TrStance *stance, guint index)
{
  const TrLink *link = &stance->rig->links[index];
  const TrQuat parent = tr_stance_parent_turn(stance, index);
  TrVec3 axis = memory_of(stance, index)->axis;
  if (tr_length(axis) == 0 && link->upper != TR_NONE && link->bone.parent != TR_NONE)
    axis = bend_between(&link->bone, TR_NO_TURN, stance->rig->links[link->upper].bone.span,
                        link->bone.span)
               .normal;
  if (tr_length(axis) > 1e-6)
    return tr_unit(tr_rotate(parent, axis));
  axis = tr_cross(tr_vec(1e-3, -1, 0.1), lower_arm(stance, index));
  const TrVec3 hinge = tr_rotate(parent, link->bone.axis);
  if (link->bone.joint == TR_JOINT_HINGE)
    return tr_dot(axis, hinge) < 0 ? tr_neg(hinge) : hinge;
  return tr_unit(axis);
}

TrVec3 tr_limb_bend_axis(const TrStance *stance, guint link)
{
  const Bend bend = bend_of(stance, link);
  return tr_length(bend.normal) > 1e-6 ? tr_unit(bend.normal)
                                       : tr_limb_remembered_axis(stance, link);
}

/* Its limits may leave it only the other way. Returns the sense that it went in. */
static double nudge(TrStance *stance, guint link, TrVec3 rotation)
{
  const TrSetting before = stance->settings[link];
  if (tr_stance_turn(stance, link, rotation))
    return 1;
  const TrSetting first = stance->settings[link];
  stance->settings[link] = before;
  if (tr_stance_turn(stance, link, tr_neg(rotation)))
    return -1;
  stance->settings[link] = first;
  return 1;
}

/* A folded elbow opens. The link above makes way, so that the end stays near its line. */
static void bend_out_of_line(TrStance *stance, guint link, double angle)
{
  const TrVec3 rotation = tr_scale(tr_limb_remembered_axis(stance, link), angle);
  const gboolean is_folded = bend_of(stance, link).cosine < 0;
  const double sense = nudge(stance, link, is_folded ? tr_neg(rotation) : rotation);
  const TrLink *self = &stance->rig->links[link];
  if (self->upper != TR_NONE && self->bone.parent != TR_NONE &&
      (is_folded || !is_in_line(stance, bend_of(stance, self->upper))))
    tr_stance_turn(stance, self->upper, tr_scale(rotation, is_folded ? sense : -0.5 * sense));
}

static gboolean is_squeezed_elbow(const TrStance *stance, guint link)
{
  const guint upper = stance->rig->links[link].upper;
  const Bend bend = bend_of(stance, link);
  if (!is_in_line(stance, bend))
    return FALSE;
  const double tension = stance->bodies[link].tension;
  return (bend.cosine > 0 ? tension : fmin(tension, stance->bodies[upper].tension)) <
         -least_tension(stance);
}

/* Like a pencil on its point. */
static gboolean is_balanced(const TrStance *stance, guint link)
{
  const TrBody *body = &stance->bodies[link];
  const TrBone *bone = &stance->rig->links[link].bone;
  return tr_bone_turns(bone) && body->tension < -least_tension(stance) &&
         is_in_line(stance, bend_between(bone, body->turn, body->force, lower_arm(stance, link)));
}

static guint count(const TrStance *stance, gboolean (*test)(const TrStance *, guint))
{
  guint n = 0;
  for (guint i = 0; i < stance->rig->n_links; i++)
    n += test(stance, i) != FALSE;
  return n;
}

gboolean tr_limbs_buckle(TrStance *stance)
{
  gboolean (*const test)(const TrStance *, guint) =
      count(stance, is_squeezed_elbow) > 0 ? is_squeezed_elbow : is_balanced;
  const guint n = count(stance, test);
  if (n == 0)
    return FALSE;
  const double angle = fmin(0.1, 0.5 / n);
  for (guint i = 0; i < stance->rig->n_links; i++)
    if (test(stance, i))
      bend_out_of_line(stance, i, angle);
  tr_stance_place(stance);
  return TRUE;
}
