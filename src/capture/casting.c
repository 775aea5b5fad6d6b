/* Measures a puppet against a performance. */
#include "src/capture/casting.h"

#include <gsl/gsl_statistics_double.h>

/* A limb that is bent this much at rest shows which way it bends, unless that is far from usual. */
#define CLEAR_BEND (20 * TR_DEGREE)
#define MOST_ODD_BEND (75 * TR_DEGREE)
/* A foot that is never nearer than this to how it rests is not seen flat. */
#define MOST_SOLE_TILT (40 * TR_DEGREE)
/* The floor is the height that feet are below for this share of the time. */
#define FLOOR_QUANTILE 0.1

TrVec3 tr_limb_span(TrSticks sticks, const TrBodyLimb *limb, gboolean is_lower)
{
  const TrVec3 middle = sticks.items[limb->lower].head;
  return is_lower ? tr_sub(tr_site_at_rest(tr_limb_end(sticks, limb), sticks), middle)
                  : tr_sub(middle, sticks.items[limb->upper].head);
}

TrVec3 tr_limb_span_in(TrSticks sticks, const TrBodyLimb *limb, gboolean is_lower,
                       const TrPlace *pose)
{
  return is_lower ? tr_sub(tr_site_at(tr_limb_end(sticks, limb), pose), pose[limb->lower].at)
                  : tr_sub(pose[limb->lower].at, pose[limb->upper].at);
}

static gboolean is_limb(TrSticks sticks, const TrBodyLimb *limb)
{
  return limb->upper != limb->lower && tr_sticks_carry(sticks, limb->upper, limb->lower) &&
         tr_length(tr_limb_span(sticks, limb, FALSE)) > 0 &&
         tr_length(tr_limb_span(sticks, limb, TRUE)) > 0;
}

/* The first stick below another, or anywhere, that follows a joint. */
static guint follower_of(const TrPuppet *puppet, guint joint, guint above)
{
  for (guint i = 0; i < puppet->sticks.n && joint != TR_NONE; i++)
    if (puppet->joints[i] == joint &&
        (above == TR_NONE || (i != above && tr_sticks_carry(puppet->sticks, above, i))))
      return i;
  return TR_NONE;
}

static guint leader_of(const TrCasting *casting, guint stick, guint above)
{
  const guint joint = stick == TR_NONE ? TR_NONE : casting->puppet->joints[stick];
  return above == TR_NONE ||
                 (joint != above && tr_sticks_carry(casting->performance->sticks, above, joint))
             ? joint
             : TR_NONE;
}

/* The map has the last word, so that a user can mend it where either body was misread. */
static TrCastLimb cast_limb(const TrCasting *casting, guint index)
{
  const TrPuppet *puppet = casting->puppet;
  const TrBodyLimb *found = &puppet->body.limbs[index];
  TrBodyLimb theirs = casting->performance->body.limbs[index];
  TrBodyLimb ours = TR_NO_LIMB;
  ours.upper = follower_of(puppet, theirs.upper, TR_NONE);
  ours.lower = follower_of(puppet, theirs.lower, ours.upper);
  ours.end = follower_of(puppet, theirs.end, ours.lower);
  ours.toe = follower_of(puppet, theirs.toe, ours.end);
  if (ours.lower == found->lower && (ours.end == TR_NONE || ours.end == found->end))
    ours = (TrBodyLimb){TR_NONE, ours.upper, ours.lower, found->end, found->toe};
  if (!is_limb(puppet->sticks, &ours)) {
    ours = *found;
    theirs.upper = leader_of(casting, ours.upper, TR_NONE);
    theirs.lower = leader_of(casting, ours.lower, theirs.upper);
    theirs.end = leader_of(casting, ours.end, theirs.lower);
    theirs.toe = leader_of(casting, ours.toe, theirs.end);
  }
  return is_limb(puppet->sticks, &ours) && is_limb(casting->performance->sticks, &theirs)
             ? (TrCastLimb){.ours = ours, .theirs = theirs}
             : (TrCastLimb){.ours = TR_NO_LIMB, .theirs = TR_NO_LIMB};
}

/* An elbow brings the hand forward, and a knee takes the foot back. */
static TrVec3 usual_axis(TrVec3 upper, TrQuat attitude, guint index)
{
  const TrVec3 axis =
      tr_cross(tr_unit(upper), tr_rotate(attitude, tr_vec(0, 0, index < TR_FIRST_ARM ? -1 : 1)));
  return tr_length(axis) > 0.1 ? tr_unit(axis) : tr_rotate(attitude, tr_vec(-1, 0, 0));
}

static TrVec3 find_our_axis(const TrCasting *casting, guint index)
{
  const TrBodyLimb *limb = &casting->limbs[index].ours;
  const TrVec3 upper = tr_limb_span(casting->puppet->sticks, limb, FALSE);
  const TrVec3 lower = tr_limb_span(casting->puppet->sticks, limb, TRUE);
  const TrVec3 usual = usual_axis(upper, casting->attitude, index);
  const TrBone *bone = &casting->puppet->bones[limb->lower];
  if (bone->joint == TR_JOINT_HINGE) {
    const double range = bone->least + bone->greatest;
    const double side = fabs(range) > CLEAR_BEND ? range : tr_dot(bone->axis, usual);
    return tr_scale(bone->axis, side < 0 ? -1 : 1);
  }
  const TrVec3 bent = tr_unit(tr_cross(upper, lower));
  return tr_angle_between(upper, lower) > CLEAR_BEND &&
                 tr_angle_between(bent, usual) < MOST_ODD_BEND
             ? bent
             : usual;
}

/* The motion shows it, whatever the rest pose is like. */
static TrVec3 find_their_axis(const TrCasting *casting, guint index)
{
  static const double weight_of_usual = 0.03;
  const TrPerformance *performance = casting->performance;
  const TrBodyLimb *limb = &casting->limbs[index].theirs;
  TrVec3 sum =
      tr_scale(usual_axis(tr_limb_span(performance->sticks, limb, FALSE), TR_NO_TURN, index),
               weight_of_usual * performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    const TrVec3 normal = tr_cross(tr_unit(tr_limb_span_in(performance->sticks, limb, FALSE, pose)),
                                   tr_unit(tr_limb_span_in(performance->sticks, limb, TRUE, pose)));
    sum = tr_add(sum, tr_unrotate(pose[limb->upper].turn, normal));
  }
  return tr_unit(sum);
}

/* How low the lower of two sites usually gets. */
static double low_level(const TrPerformance *performance, TrSite one, TrSite other)
{
  g_autofree double *heights = g_new(double, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    heights[frame] = fmin(tr_site_at(one, pose).y, tr_site_at(other, pose).y);
  }
  return gsl_stats_select(heights, 1, performance->n_frames,
                          (gsize)(FLOOR_QUANTILE * performance->n_frames));
}

/* A foot is flat when its ankle is at its lowest. Many rest poses have it rolled or pointed. */
static TrVec3 find_their_sole(const TrCasting *casting, const TrBodyLimb *leg, double lowest)
{
  const TrPerformance *performance = casting->performance;
  const TrSite ankle = tr_limb_end(performance->sticks, leg);
  const double slack = 0.02 * tr_limb_length(performance->sticks, leg);
  const double level = fmin(low_level(performance, ankle, ankle), lowest + 3 * slack);
  TrVec3 sum = {0};
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    if (tr_site_at(ankle, pose).y <= level + slack / 4)
      sum = tr_add(sum, tr_unrotate(pose[ankle.stick].turn, tr_axis(1)));
  }
  return tr_length(sum) > 0 && tr_angle_between(sum, tr_axis(1)) < MOST_SOLE_TILT ? tr_unit(sum)
                                                                                  : tr_axis(1);
}

static double instep_of(TrSticks sticks, const TrBodyLimb *leg, TrVec3 up)
{
  return tr_dot(tr_sub(tr_site_at_rest(tr_limb_end(sticks, leg), sticks),
                       tr_site_at_rest(tr_limb_toe(sticks, leg), sticks)),
                up);
}

/* A skeleton that hangs from the origin, as a capture's does, tells nothing of a floor. */
static gboolean keeps_place(const TrCasting *casting)
{
  const TrPuppet *puppet = casting->puppet;
  return puppet->likeness > 0 ||
         (casting->has_legs && !puppet->is_planar && tr_length(puppet->sticks.items[0].head) == 0 &&
          puppet->sticks.items[casting->limbs[0].ours.lower].head.y < 0);
}

static void measure_legs(TrCasting *casting)
{
  const TrPerformance *performance = casting->performance;
  const TrSticks ours = casting->puppet->sticks;
  const TrSticks theirs = performance->sticks;
  TrCastLimb *legs = casting->limbs;
  const double lowest = low_level(performance, tr_limb_end(theirs, &legs[0].theirs),
                                  tr_limb_end(theirs, &legs[1].theirs));
  double their_length = 0;
  double insteps[2] = {0};
  double our_toe = INFINITY;
  for (TrCastLimb *leg = legs; leg < legs + 2; leg++) {
    leg->their_sole = find_their_sole(casting, &leg->theirs, lowest);
    casting->leg_length += tr_limb_length(ours, &leg->ours) / 2;
    their_length += tr_limb_length(theirs, &leg->theirs) / 2;
    insteps[0] += instep_of(ours, &leg->ours, tr_rotate(casting->attitude, tr_axis(1))) / 2;
    insteps[1] += instep_of(theirs, &leg->theirs, leg->their_sole) / 2;
    our_toe = fmin(our_toe, tr_site_at_rest(tr_limb_toe(ours, &leg->ours), ours).y);
  }
  casting->scale = casting->leg_length / their_length;
  const double their_toe = low_level(performance, tr_limb_toe(theirs, &legs[0].theirs),
                                     tr_limb_toe(theirs, &legs[1].theirs));
  our_toe = keeps_place(casting) ? casting->scale * their_toe : our_toe;
  if (casting->puppet->likeness > 0)
    insteps[0] = casting->scale * insteps[1];
  casting->our_floor = (TrLevels){our_toe + insteps[0], our_toe};
  casting->their_floor = (TrLevels){their_toe + insteps[1], their_toe};
}

gboolean tr_casting_init(TrCasting *casting, const TrPuppet *puppet,
                         const TrPerformance *performance)
{
  guint first = 0;
  while (first < puppet->sticks.n && puppet->joints[first] == TR_NONE)
    first++;
  if (first == puppet->sticks.n)
    return FALSE;
  const gboolean stands = tr_body_has_pair(&puppet->body, 0) && puppet->likeness == 0;
  const double their_size = tr_sticks_size(performance->sticks);
  *casting =
      (TrCasting){.puppet = puppet,
                  .performance = performance,
                  .attitude = stands ? tr_body_attitude(puppet->sticks, &puppet->body) : TR_NO_TURN,
                  .scale = their_size > 0 ? tr_sticks_size(puppet->sticks) / their_size : 1,
                  .anchors = {first, first},
                  .places = g_new0(TrPlace, (gsize)performance->n_frames * puppet->sticks.n)};
  for (guint i = 0; i < TR_N_LIMBS; i++) {
    casting->limbs[i] = cast_limb(casting, i);
    if (casting->limbs[i].ours.upper == TR_NONE)
      continue;
    casting->limbs[i].their_axis = find_their_axis(casting, i);
    casting->limbs[i].our_axis =
        puppet->likeness > 0 ? casting->limbs[i].their_axis : find_our_axis(casting, i);
  }
  casting->has_legs = MAX(casting->limbs[0].ours.upper, casting->limbs[1].ours.upper) != TR_NONE;
  if (casting->has_legs)
    measure_legs(casting);
  casting->scale = puppet->likeness > 0 ? puppet->likeness : casting->scale;
  for (guint side = 0; side < 2 && casting->has_legs && puppet->likeness == 0; side++)
    casting->anchors[side] = casting->limbs[side].ours.upper;
  return TRUE;
}

void tr_casting_clear(TrCasting *casting)
{
  g_free(casting->path);
  g_free(casting->rightward);
  g_free(casting->places);
}

void tr_casting_carry(const TrCasting *casting, TrVec3 *path)
{
  TrVec3 last = path[0];
  double x = 0;
  for (guint frame = 0; frame < casting->performance->n_frames; frame++) {
    const TrVec3 at = path[frame];
    if (casting->rightward)
      x += tr_dot(tr_sub(at, last), casting->rightward[frame]);
    path[frame] = tr_scale(casting->rightward ? tr_vec(x, at.y, 0) : at, casting->scale);
    last = at;
  }
}

void tr_casting_lay_path(TrCasting *casting)
{
  const TrPuppet *puppet = casting->puppet;
  const TrPerformance *performance = casting->performance;
  const guint *anchors = casting->anchors;
  TrVec3 *path = casting->path = g_new0(TrVec3, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    path[frame] =
        tr_lerp(pose[puppet->joints[anchors[0]]].at, pose[puppet->joints[anchors[1]]].at, 0.5);
  }
  tr_casting_carry(casting, path);
  const TrVec3 home =
      tr_lerp(puppet->sticks.items[anchors[0]].head, puppet->sticks.items[anchors[1]].head, 0.5);
  TrVec3 shift = keeps_place(casting) ? tr_vec(0, 0, 0) : tr_sub(home, path[0]);
  if (casting->has_legs && puppet->likeness == 0)
    shift.y = casting->our_floor.ankle - casting->scale * casting->their_floor.ankle;
  for (guint frame = 0; frame < performance->n_frames; frame++)
    path[frame] = tr_add(path[frame], shift);
}
