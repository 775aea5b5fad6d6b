/* Keeps feet on the floor and planted toes still, after Kovar, Schreiner and Gleicher (2002): each
 * foot gets a correction that fades in and out, the hips go where the legs can make it, and the
 * legs are solved to it. */
#include "src/capture/casting.h"
#include "src/capture/contacts.h"
#include "src/capture/series.h"

/* These are in leg lengths. A foot that is this near the floor is drawn down to it, and one this
 * far is left to the leg. */
#define ON_FLOOR 0.05
#define IN_AIR 0.4
/* A planted toe that creeps farther than this is really moving. */
#define MOST_CREEP 0.04
#define MOST_CROUCH 0.25
/* Seconds. */
#define FADE 0.25
#define HIP_SMOOTHING 0.06

typedef struct {
  const TrCastLimb *leg;
  TrVec3 *corrections; /* by frame: what is added to its place */
  double *nearness;    /* to the floor, from 0 to 1 */
} Foot;

static double clearance_of(TrSticks sticks, const TrBodyLimb *leg, const TrPlace *pose,
                           TrLevels floor)
{
  return fmin(tr_site_at(tr_limb_end(sticks, leg), pose).y - floor.ankle,
              tr_site_at(tr_limb_toe(sticks, leg), pose).y - floor.toe);
}

static void match_clearance(const TrCasting *casting, const Foot *foot)
{
  const TrPerformance *performance = casting->performance;
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const double theirs = casting->scale * clearance_of(performance->sticks, &foot->leg->theirs,
                                                        tr_performance_pose(performance, frame),
                                                        casting->their_floor);
    const double ours = clearance_of(casting->puppet->sticks, &foot->leg->ours,
                                     tr_casting_pose(casting, frame), casting->our_floor);
    const double wanted = theirs * tr_ease(theirs / (ON_FLOOR * casting->leg_length));
    foot->nearness[frame] = 1 - tr_ease(wanted / (IN_AIR * casting->leg_length));
    foot->corrections[frame].y = fmax(foot->nearness[frame] * (wanted - ours), -ours);
  }
}

/* Where the toe is held is the mean of where it would be. `holds` gets what that takes. */
static void hold_toe(const TrCasting *casting, const Foot *foot, const TrVec3 *theirs,
                     TrFootfall contact, TrVec3 *holds)
{
  const TrSite toe = tr_limb_toe(casting->puppet->sticks, &foot->leg->ours);
  const double share = 1.0 / (contact.last - contact.first + 1);
  TrVec3 plant = {0};
  TrVec3 their_plant = {0};
  for (guint frame = contact.first; frame <= contact.last; frame++) {
    holds[frame] =
        tr_add(tr_site_at(toe, tr_casting_pose(casting, frame)), foot->corrections[frame]);
    plant = tr_add_scaled(plant, holds[frame], share);
    their_plant = tr_add_scaled(their_plant, theirs[frame], share);
  }
  for (guint frame = contact.first; frame <= contact.last; frame++) {
    const TrVec3 creep = tr_sub(theirs[frame], their_plant);
    const double beyond = fmax(tr_length(creep) - MOST_CREEP * casting->leg_length, 0);
    holds[frame] = tr_sub(tr_add_scaled(plant, tr_unit(creep), beyond), holds[frame]);
  }
}

/* Over the frames between two contacts, either of which may be off the end. */
static void fade_holds(TrVec3 *holds, gint64 before, gint64 after, guint n_frames, double fade)
{
  if (before >= 0 && after < n_frames)
    fade = fmin(fade, (double)(after - before));
  for (gint64 frame = before + 1; frame < after; frame++) {
    if (before >= 0)
      holds[frame] = tr_scale(holds[before], 1 - tr_ease((double)(frame - before) / fade));
    if (after < n_frames)
      holds[frame] =
          tr_add_scaled(holds[frame], holds[after], 1 - tr_ease((double)(after - frame) / fade));
  }
}

static void hold_contacts(const TrCasting *casting, const Foot *foot)
{
  const TrPerformance *performance = casting->performance;
  const guint n = performance->n_frames;
  g_autofree TrVec3 *theirs =
      tr_performance_path(performance, tr_limb_toe(performance->sticks, &foot->leg->theirs));
  g_autoptr(GArray) contacts =
      tr_find_contacts(theirs, n, performance->rate, casting->leg_length / casting->scale);
  tr_casting_carry(casting, theirs);
  g_autofree TrVec3 *holds = g_new0(TrVec3, n);
  gint64 before = -1;
  for (guint i = 0; i < contacts->len; i++) {
    const TrFootfall contact = g_array_index(contacts, TrFootfall, i);
    hold_toe(casting, foot, theirs, contact, holds);
    fade_holds(holds, before, contact.first, n, FADE * performance->rate);
    before = contact.last;
  }
  fade_holds(holds, before, n, n, FADE * performance->rate);
  for (guint frame = 0; frame < n; frame++)
    foot->corrections[frame] = tr_add(foot->corrections[frame], holds[frame]);
}

/* What both feet ask for is better done by the hips than by the knees. */
static TrVec3 *find_lift(const TrCasting *casting, const Foot *feet)
{
  const guint n = casting->performance->n_frames;
  TrVec3 *lift = g_new0(TrVec3, n);
  for (guint frame = 0; frame < n; frame++) {
    const double weights[] = {pow(feet[0].nearness[frame], 4), pow(feet[1].nearness[frame], 4)};
    for (guint side = 0; side < 2; side++)
      lift[frame].y +=
          weights[side] * feet[side].corrections[frame].y / fmax(weights[0] + weights[1], 1);
  }
  tr_series_smooth(lift, n, HIP_SMOOTHING * casting->performance->rate);
  return lift;
}

/* A knee pops as it comes straight, so a leg may only stretch half of the way that it has left. */
static double drop_for(const TrCasting *casting, const Foot *foot, guint frame, TrVec3 lift)
{
  const TrSticks sticks = casting->puppet->sticks;
  const TrPlace *pose = tr_casting_pose(casting, frame);
  const TrVec3 leg = tr_sub(pose[foot->leg->ours.upper].at,
                            tr_site_at(tr_limb_end(sticks, &foot->leg->ours), pose));
  const double allowed = (tr_length(leg) + tr_limb_length(sticks, &foot->leg->ours)) / 2;
  const TrVec3 wanted = tr_sub(tr_add(leg, lift), foot->corrections[frame]);
  const double highest =
      sqrt(fmax(allowed * allowed - wanted.x * wanted.x - wanted.z * wanted.z, 0));
  return foot->nearness[frame] * CLAMP(wanted.y - highest, 0, MOST_CROUCH * casting->leg_length);
}

/* The hips start down before they must, so that they are never short and never jerk. */
static void lower_hips(const TrCasting *casting, const Foot *feet, TrVec3 *lift)
{
  enum { WIDEST = 200 };
  const guint n = casting->performance->n_frames;
  const guint reach = (guint)fmin(ceil(2 * HIP_SMOOTHING * casting->performance->rate), WIDEST);
  g_autofree double *needs = g_new(double, n);
  g_autofree TrVec3 *drops = g_new0(TrVec3, n);
  for (guint frame = 0; frame < n; frame++) {
    needs[frame] = fmax(drop_for(casting, &feet[0], frame, lift[frame]),
                        drop_for(casting, &feet[1], frame, lift[frame]));
    for (guint k = frame - MIN(frame, reach); k < MIN(frame + reach + 1, n); k++)
      drops[k].y = MAX(drops[k].y, needs[frame]);
  }
  tr_series_smooth(drops, n, reach / 2.5);
  for (guint frame = 0; frame < n; frame++)
    lift[frame].y -= fmax(drops[frame].y, needs[frame]);
}

void tr_casting_plant_feet(const TrCasting *casting)
{
  const guint n = casting->performance->n_frames;
  g_autofree TrVec3 *corrections = g_new0(TrVec3, (gsize)2 * n);
  g_autofree double *nearness = g_new0(double, (gsize)2 * n);
  const Foot feet[] = {{&casting->limbs[0], corrections, nearness},
                       {&casting->limbs[1], corrections + n, nearness + n}};
  for (guint side = 0; side < 2; side++) {
    match_clearance(casting, &feet[side]);
    hold_contacts(casting, &feet[side]);
  }
  g_autofree TrVec3 *lift = find_lift(casting, feet);
  lower_hips(casting, feet, lift);
  for (guint frame = 0; frame < n; frame++) {
    for (const Foot *foot = feet; foot < feet + 2; foot++) {
      const TrVec3 ankle = tr_site_at(tr_limb_end(casting->puppet->sticks, &foot->leg->ours),
                                      tr_casting_pose(casting, frame));
      tr_casting_reach(casting, foot->leg, frame,
                       tr_sub(tr_add(ankle, foot->corrections[frame]), lift[frame]));
    }
    casting->path[frame] = tr_add(casting->path[frame], lift[frame]);
    tr_casting_settle(casting, frame);
  }
}
