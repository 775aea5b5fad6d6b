/* Turns a puppet in space. A bone turns as its joint does, after a constant turn that takes it from
 * its own rest to the actor's. A limb's long parts then point exactly as the actor's do. */
#include "solvers/affine.h"
#include "src/capture/casting.h"

/* The sine of the bend at which a limb's own plane counts as much as its usual one. */
#define STRAIGHT 0.2

static TrQuat turn_between(TrVec3 from, TrVec3 from_side, TrVec3 to, TrVec3 to_side)
{
  return tr_quat_times(tr_quat_facing(to, to_side),
                       tr_quat_inverse(tr_quat_facing(from, from_side)));
}

/* Level, from the ankle toward the toe. */
static TrVec3 foot_direction(TrSticks sticks, const TrBodyLimb *leg, TrVec3 up, TrVec3 forward)
{
  const TrVec3 foot = tr_sub(tr_site_at_rest(tr_limb_toe(sticks, leg), sticks),
                             tr_site_at_rest(tr_limb_end(sticks, leg), sticks));
  const TrVec3 level = tr_reject(foot, up);
  return tr_length(level) > tr_length(foot) / 4 ? level : forward;
}

static TrQuat foot_offset(const TrCasting *casting, const TrCastLimb *leg)
{
  const TrVec3 up = tr_rotate(casting->attitude, tr_axis(1));
  return turn_between(
      up,
      foot_direction(casting->puppet->sticks, &leg->ours, up,
                     tr_rotate(casting->attitude, tr_axis(2))),
      leg->their_sole,
      foot_direction(casting->performance->sticks, &leg->theirs, leg->their_sole, tr_axis(2)));
}

static void offset_limb(const TrCasting *casting, guint index, TrQuat *offsets)
{
  const TrCastLimb *limb = &casting->limbs[index];
  const TrSticks ours = casting->puppet->sticks;
  const TrSticks theirs = casting->performance->sticks;
  for (gboolean is_lower = FALSE; is_lower <= TRUE; is_lower++)
    offsets[is_lower ? limb->ours.lower : limb->ours.upper] =
        turn_between(tr_limb_span(ours, &limb->ours, is_lower), limb->our_axis,
                     tr_limb_span(theirs, &limb->theirs, is_lower), limb->their_axis);
  if (index < TR_FIRST_ARM && casting->has_legs && limb->ours.end != TR_NONE)
    offsets[limb->ours.end] = foot_offset(casting, limb);
}

/* Whatever has none of its own has its parent's, so fingers go with their hand. */
static TrQuat *find_offsets(const TrCasting *casting)
{
  const TrSticks sticks = casting->puppet->sticks;
  TrQuat *offsets = g_new(TrQuat, sticks.n);
  for (guint i = 0; i < sticks.n; i++)
    offsets[i] = (TrQuat){.w = NAN};
  for (guint i = 0; i < TR_N_LIMBS && casting->puppet->likeness == 0; i++)
    if (casting->limbs[i].ours.upper != TR_NONE)
      offset_limb(casting, i, offsets);
  for (guint i = 0; i < sticks.n; i++)
    if (isnan(offsets[i].w))
      offsets[i] = sticks.items[i].parent == TR_NONE ? tr_quat_inverse(casting->attitude)
                                                     : offsets[sticks.items[i].parent];
  return offsets;
}

/* A hinge can only follow if the part above it twists to the plane that the limb is bent in. */
static void aim_limb(const TrCasting *casting, const TrCastLimb *limb, guint frame)
{
  const TrPlace *theirs = tr_performance_pose(casting->performance, frame);
  TrPlace *pose = tr_casting_pose(casting, frame);
  const TrVec3 spans[] = {
      tr_unit(tr_limb_span_in(casting->performance->sticks, &limb->theirs, FALSE, theirs)),
      tr_unit(tr_limb_span_in(casting->performance->sticks, &limb->theirs, TRUE, theirs))};
  for (gboolean is_lower = FALSE; is_lower <= TRUE; is_lower++) {
    TrQuat *turn = &pose[is_lower ? limb->ours.lower : limb->ours.upper].turn;
    TrVec3 axis = tr_rotate(*turn, limb->our_axis);
    if (casting->puppet->bones[limb->ours.lower].joint == TR_JOINT_HINGE) {
      const TrVec3 normal = tr_cross(spans[0], spans[1]);
      const TrVec3 usual = is_lower ? tr_rotate(pose[limb->ours.upper].turn, limb->our_axis) : axis;
      axis = tr_add_scaled(tr_scale(usual, STRAIGHT * STRAIGHT), normal, tr_dot(normal, usual));
    }
    if (tr_length(spans[is_lower]) > 0)
      *turn = turn_between(tr_limb_span(casting->puppet->sticks, &limb->ours, is_lower),
                           limb->our_axis, spans[is_lower], axis);
  }
}

/* By stick, how many in a row below it follow the same joint. */
static guint *count_sharers(const TrPuppet *puppet)
{
  guint *counts = g_new0(guint, puppet->sticks.n);
  for (guint i = puppet->sticks.n; i-- > 0;) {
    const guint parent = puppet->sticks.items[i].parent;
    if (parent != TR_NONE && puppet->joints[parent] == puppet->joints[i])
      counts[parent] = MAX(counts[parent], counts[i] + 1);
  }
  return counts;
}

/* Sticks that share a joint share its bend. */
static TrQuat turn_of(const TrCasting *casting, guint stick, guint n_sharers, guint frame,
                      TrQuat offset)
{
  const TrPuppet *puppet = casting->puppet;
  const TrQuat turn = tr_quat_times(
      tr_performance_pose(casting->performance, frame)[puppet->joints[stick]].turn, offset);
  const guint parent = puppet->sticks.items[stick].parent;
  if (n_sharers == 0 || parent == TR_NONE || puppet->joints[parent] == TR_NONE)
    return turn;
  return tr_slerp(tr_casting_pose(casting, frame)[parent].turn, turn, 1.0 / (n_sharers + 1));
}

void tr_casting_mimic(const TrCasting *casting)
{
  const TrPuppet *puppet = casting->puppet;
  g_autofree TrQuat *offsets = find_offsets(casting);
  g_autofree guint *n_sharers = count_sharers(puppet);
  for (guint frame = 0; frame < casting->performance->n_frames; frame++) {
    for (guint i = 0; i < puppet->sticks.n; i++)
      if (puppet->joints[i] != TR_NONE)
        tr_casting_pose(casting, frame)[i].turn =
            turn_of(casting, i, n_sharers[i], frame, offsets[i]);
    for (guint i = 0; i < TR_N_LIMBS && puppet->likeness == 0; i++)
      if (casting->limbs[i].ours.upper != TR_NONE)
        aim_limb(casting, &casting->limbs[i], frame);
  }
}
