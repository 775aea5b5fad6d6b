#include "src/capture/casting.h"
#include "src/capture/series.h"

/* Seconds: longer than a step. */
#define DRIFT_SMOOTHING 0.5
/* How much of its length a pinned limb is asked for. */
#define TAUT 0.97

TrVec3 *tr_path_drift(const TrVec3 *path, guint n, double rate)
{
  TrVec3 *drift = g_new(TrVec3, n);
  for (guint frame = 0; frame < n; frame++)
    drift[frame] = tr_reject(tr_sub(path[frame], path[0]), tr_axis(1));
  tr_series_smooth(drift, n, DRIFT_SMOOTHING * rate);
  return drift;
}

/* How far the figure must go for a pinned limb to reach its pin. */
static TrVec3 pull_of(const TrCasting *casting, const TrTether *tether, guint frame)
{
  const TrSticks sticks = casting->puppet->sticks;
  for (const TrCastLimb *limb = casting->limbs; limb < casting->limbs + TR_N_LIMBS; limb++) {
    if (!tr_sticks_carry(sticks, limb->ours.lower, tether->stick))
      continue;
    const TrVec3 way = tr_sub(tether->at, tr_casting_pose(casting, frame)[limb->ours.upper].at);
    const double slack = TAUT * tr_limb_length(sticks, &limb->ours);
    return tr_scale(tr_unit(way), fmax(tr_length(way) - slack, 0));
  }
  return tr_vec(0, 0, 0);
}

static void shift_frame(const TrCasting *casting, guint frame, TrVec3 shift)
{
  TrPlace *pose = tr_casting_pose(casting, frame);
  for (guint i = 0; i < casting->puppet->sticks.n; i++)
    pose[i].at = tr_add(pose[i].at, shift);
}

static void keep_tethered(const TrCasting *casting, guint frame)
{
  enum { ROUNDS = 20 };
  const GArray *tethers = casting->puppet->tethers;
  for (guint i = 0; i < ROUNDS * tethers->len; i++)
    shift_frame(casting, frame,
                pull_of(casting, &g_array_index(tethers, TrTether, i % tethers->len), frame));
}

TrPlace *tr_retarget(const TrPuppet *puppet, const TrPerformance *performance, TrManner manner)
{
  const guint n = performance->n_frames;
  TrCasting casting;
  if (!tr_casting_init(&casting, puppet, performance))
    return NULL;
  const gboolean is_projected = puppet->is_planar && puppet->likeness == 0;
  if (is_projected)
    tr_casting_project(&casting, manner.viewpoint);
  else
    tr_casting_mimic(&casting);
  tr_casting_lay_path(&casting);
  for (guint frame = 0; frame < n; frame++) {
    tr_casting_settle(&casting, frame);
    if (is_projected && casting.has_legs && !casting.is_seen_from_side)
      tr_casting_foreshorten(&casting, frame);
  }
  if (manner.plants_feet && casting.has_legs)
    tr_casting_plant_feet(&casting);
  g_autofree TrVec3 *drift =
      manner.stays_in_place ? tr_path_drift(casting.path, n, performance->rate) : NULL;
  for (guint frame = 0; frame < n; frame++) {
    if (drift)
      shift_frame(&casting, frame, tr_neg(drift[frame]));
    keep_tethered(&casting, frame);
  }
  TrPlace *places = g_steal_pointer(&casting.places);
  tr_casting_clear(&casting);
  return places;
}
