/* Turns a planar puppet. The viewer goes round with the actor, so that a figure that is drawn from
 * the front or from the side stays so however the actor turns. */
#include "src/capture/casting.h"
#include "src/capture/series.h"

/* Seconds: the viewer ignores the sway of the hips, and a bone's flick as it points at the viewer.
 */
#define HEADING_SMOOTHING 0.2
#define BONE_SMOOTHING 0.03
/* A knee that cannot bend this far one way was not meant to. */
#define LEAST_KNEE_BEND (45 * TR_DEGREE)

/* A direction that is fixed to a joint, and where it points on the puppet at rest. */
typedef struct {
  TrVec3 theirs, ours;
  gboolean hangs; /* it is along a limb, and not upright */
} Probe;

static double toe_reach(const TrCasting *casting, guint side)
{
  const TrSticks sticks = casting->puppet->sticks;
  const TrBodyLimb *leg = &casting->limbs[side].ours;
  return tr_site_at_rest(tr_limb_toe(sticks, leg), sticks).x -
         tr_site_at_rest(tr_limb_end(sticks, leg), sticks).x;
}

static double spread_of(const TrCasting *casting)
{
  const TrStick *sticks = casting->puppet->sticks.items;
  return sticks[casting->limbs[0].ours.lower].head.x - sticks[casting->limbs[1].ours.lower].head.x;
}

static gboolean is_drawn_side_on(const TrCasting *casting)
{
  const double least = 0.05 * casting->leg_length;
  return toe_reach(casting, 0) * toe_reach(casting, 1) > least * least ||
         fabs(spread_of(casting)) < least;
}

/* A figure that is drawn from the front can stride across the page, if both its knees will. */
static gboolean should_stride(const TrCasting *casting)
{
  const TrPerformance *performance = casting->performance;
  for (guint side = 0; side < 2; side++)
    if (casting->puppet->bones[casting->limbs[side].ours.lower].least > -LEAST_KNEE_BEND)
      return FALSE;
  const guint hip = casting->limbs[0].theirs.upper;
  double advance = 0;
  for (guint frame = 1; frame < performance->n_frames; frame++)
    advance += tr_dot(tr_sub(tr_performance_pose(performance, frame)[hip].at,
                             tr_performance_pose(performance, frame - 1)[hip].at),
                      tr_cross(casting->rightward[frame], tr_axis(1)));
  /* Half a leg's length a second. */
  return 2 * casting->scale * fabs(advance) >
         casting->leg_length * performance->n_frames / performance->rate;
}

/* By frame, toward the actor's left. */
static TrVec3 *find_headings(const TrCasting *casting)
{
  const TrPerformance *performance = casting->performance;
  TrVec3 *lefts = g_new(TrVec3, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    lefts[frame] = casting->has_legs ? tr_sub(pose[casting->limbs[0].theirs.upper].at,
                                              pose[casting->limbs[1].theirs.upper].at)
                                     : tr_axis(0);
  }
  tr_series_smooth(lefts, performance->n_frames, HEADING_SMOOTHING * performance->rate);
  for (guint frame = 0; frame < performance->n_frames; frame++)
    lefts[frame] = tr_unit(tr_reject(lefts[frame], tr_axis(1)));
  return lefts;
}

/* Seen from the side both knees point ahead, and from the front each points outward. */
static void choose_viewpoint(TrCasting *casting, TrViewpoint viewpoint)
{
  casting->rightward = find_headings(casting);
  if (!casting->has_legs)
    return;
  const gboolean is_side_on = is_drawn_side_on(casting);
  casting->is_seen_from_side = viewpoint == TR_VIEWPOINT_AUTO ? is_side_on || should_stride(casting)
                                                              : viewpoint == TR_VIEWPOINT_SIDE;
  const double ahead = is_side_on ? toe_reach(casting, 0) + toe_reach(casting, 1) : 1;
  const double sign = (casting->is_seen_from_side ? ahead : spread_of(casting)) < 0 ? -1 : 1;
  for (guint frame = 0; frame < casting->performance->n_frames; frame++) {
    const TrVec3 left = casting->rightward[frame];
    casting->rightward[frame] =
        tr_scale(casting->is_seen_from_side ? tr_cross(left, tr_axis(1)) : left, sign);
  }
  casting->limbs[0].our_axis = tr_vec(0, 0, -sign);
  casting->limbs[1].our_axis = tr_vec(0, 0, casting->is_seen_from_side ? -sign : sign);
}

static Probe *find_probes(const TrCasting *casting)
{
  const TrSticks sticks = casting->puppet->sticks;
  Probe *probes = g_new0(Probe, sticks.n);
  for (const TrCastLimb *limb = casting->limbs; limb < casting->limbs + TR_N_LIMBS; limb++) {
    for (gboolean is_lower = FALSE; is_lower <= TRUE && limb->ours.upper != TR_NONE; is_lower++)
      probes[is_lower ? limb->ours.lower : limb->ours.upper] =
          (Probe){tr_unit(tr_limb_span(casting->performance->sticks, &limb->theirs, is_lower)),
                  tr_limb_span(sticks, &limb->ours, is_lower), TRUE};
    if (tr_length(limb->their_sole) > 0 && limb->ours.end != TR_NONE)
      probes[limb->ours.end] = (Probe){limb->their_sole, tr_axis(1), FALSE};
  }
  for (guint i = 0; i < sticks.n; i++)
    if (tr_length(probes[i].theirs) == 0)
      probes[i] = sticks.items[i].parent == TR_NONE ? (Probe){tr_axis(1), tr_axis(1), FALSE}
                                                    : probes[sticks.items[i].parent];
  return probes;
}

static TrVec3 projected(const TrCasting *casting, TrVec3 vector, guint frame)
{
  return tr_vec(tr_dot(vector, casting->rightward[frame]), vector.y, 0);
}

/* What points at the viewer has no direction on the page. A limb then carries on from the part
 * above it or hangs down, and anything else stays upright. */
static void turn_stick(const TrCasting *casting, const Probe *probes, guint stick)
{
  const TrPerformance *performance = casting->performance;
  const Probe *probe = &probes[stick];
  const guint parent = casting->puppet->sticks.items[stick].parent;
  const gboolean carries_on = probe->hangs && parent != TR_NONE && probes[parent].hangs &&
                              casting->puppet->joints[parent] != TR_NONE;
  g_autofree TrVec3 *directions = g_new(TrVec3, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrQuat turn =
        tr_performance_pose(performance, frame)[casting->puppet->joints[stick]].turn;
    const TrVec3 seen = projected(casting, tr_rotate(turn, probe->theirs), frame);
    const double depth = sqrt(fmax(1 - tr_dot(seen, seen), 0));
    const TrVec3 otherwise =
        carries_on ? tr_rotate(tr_casting_pose(casting, frame)[parent].turn, probes[parent].ours)
                   : tr_vec(0, probe->hangs ? -1 : 1, 0);
    directions[frame] =
        tr_add_scaled(seen, tr_unit(otherwise), probe->hangs ? pow(depth, 4) / 2 : depth * depth);
  }
  tr_series_smooth(directions, performance->n_frames, BONE_SMOOTHING * performance->rate);
  for (guint frame = 0; frame < performance->n_frames; frame++)
    tr_casting_pose(casting, frame)[stick].turn =
        tr_quat_about(tr_axis(2), tr_heading(directions[frame]) - tr_heading(probe->ours));
}

void tr_casting_project(TrCasting *casting, TrViewpoint viewpoint)
{
  choose_viewpoint(casting, viewpoint);
  g_autofree Probe *probes = find_probes(casting);
  for (guint i = 0; i < casting->puppet->sticks.n; i++)
    if (casting->puppet->joints[i] != TR_NONE)
      turn_stick(casting, probes, i);
}

void tr_casting_foreshorten(const TrCasting *casting, guint frame)
{
  const TrPlace *theirs = tr_performance_pose(casting->performance, frame);
  const TrSticks sticks = casting->performance->sticks;
  for (const TrCastLimb *leg = casting->limbs; leg < casting->limbs + 2; leg++) {
    const TrVec3 span =
        tr_sub(tr_site_at(tr_limb_end(sticks, &leg->theirs), theirs), theirs[leg->theirs.upper].at);
    tr_casting_reach(casting, leg, frame,
                     tr_add_scaled(tr_casting_pose(casting, frame)[leg->ours.upper].at,
                                   projected(casting, span, frame), casting->scale));
  }
  tr_casting_settle(casting, frame);
}
