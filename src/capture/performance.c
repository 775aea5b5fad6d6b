#include "src/capture/performance.h"

#include "src/capture/series.h"
#include "src/capture/words.h"

guint tr_treatment_n_frames(const TrTreatment *treatment, const TrCapture *capture)
{
  const double seconds = (treatment->last - treatment->first) / capture->rate;
  return (guint)fmin(floor(seconds * treatment->rate + 1e-6), TR_MOST_CAPTURED_FRAMES) + 1;
}

static double captured_frame(const TrTreatment *treatment, const TrCapture *capture, guint frame)
{
  return fmin(treatment->first + frame * (capture->rate / treatment->rate), capture->n_frames - 1);
}

/* Takes a value for each captured frame. */
static TrVec3 *treat_series(const TrTreatment *treatment, const TrCapture *capture, TrVec3 *values)
{
  g_autofree TrVec3 *captured = values;
  if (!tr_series_bridge(captured, capture->n_frames))
    return NULL;
  const guint n = tr_treatment_n_frames(treatment, capture);
  TrVec3 *series = g_new(TrVec3, n);
  for (guint i = 0; i < n; i++) {
    const double frame = captured_frame(treatment, capture, i);
    series[i] = tr_lerp(captured[(guint)frame], captured[(guint)ceil(frame)], frame - floor(frame));
  }
  tr_series_smooth(series, n, treatment->smoothing * treatment->rate);
  return series;
}

TrVec3 *tr_treat_channel(const TrTreatment *treatment, const TrCapture *capture, guint channel)
{
  TrVec3 *values = g_new0(TrVec3, capture->n_frames);
  for (guint i = 0; i < capture->n_frames; i++)
    values[i].x = tr_capture_row(capture, i)[channel];
  return treat_series(treatment, capture, values);
}

static TrVec3 reflected(TrVec3 at)
{
  return tr_vec(-at.x, at.y, at.z);
}

static guint twin_marker(const TrCapture *capture, guint marker)
{
  g_autofree const char **names = g_new0(const char *, capture->markers->len);
  for (guint m = 0; m < capture->markers->len; m++)
    names[m] = tr_capture_marker(capture, m)->name;
  g_autoptr(GArray) words = tr_words_of(names, capture->markers->len);
  g_autofree guint *twins = tr_words_twins(words);
  return twins[marker];
}

TrVec3 *tr_treat_marker(const TrTreatment *treatment, const TrCapture *capture, guint marker)
{
  marker = treatment->is_mirrored ? twin_marker(capture, marker) : marker;
  const TrQuat turn = tr_bearing_turn(treatment->bearing);
  TrVec3 *values = g_new0(TrVec3, capture->n_frames);
  for (guint i = 0; i < capture->n_frames; i++) {
    const TrVec3 at = tr_rotate(turn, tr_capture_marker_at(capture, marker, i));
    values[i] = treatment->is_mirrored ? reflected(at) : at;
  }
  return treat_series(treatment, capture, values);
}

/* A quaternion is smoothed as four numbers, each time on the side of the last. */
static void smooth_joint(const TrPerformance *performance, guint joint, double deviation)
{
  const gsize n = performance->n_frames;
  g_autofree TrVec3 *places = g_new0(TrVec3, 3 * n);
  TrVec3 *vectors = places + n;
  TrVec3 *scalars = places + 2 * n;
  TrQuat turn = TR_NO_TURN;
  for (guint i = 0; i < n; i++) {
    const TrPlace place = tr_performance_pose(performance, i)[joint];
    turn = tr_quat_beside(place.turn, turn);
    places[i] = place.at;
    vectors[i] = turn.v;
    scalars[i].x = turn.w;
  }
  for (guint part = 0; part < 3; part++)
    tr_series_smooth(places + part * n, performance->n_frames, deviation);
  for (guint i = 0; i < n; i++)
    if (fabs(scalars[i].x) + tr_length(vectors[i]) > 1e-9)
      tr_performance_pose(performance, i)[joint] =
          (TrPlace){places[i], tr_quat_unit((TrQuat){scalars[i].x, vectors[i]})};
}

static void pair_off(guint *twins, guint one, guint other)
{
  if (one == TR_NONE || other == TR_NONE)
    return;
  twins[one] = other;
  twins[other] = one;
}

/* Limbs are twins even where their names do not say so. */
static guint *find_twins(const TrPerformance *performance)
{
  g_autoptr(GArray) words = tr_sticks_words(performance->sticks);
  guint *twins = tr_words_twins(words);
  for (guint i = 0; i < TR_N_LIMBS; i += 2) {
    const TrBodyLimb *pair = &performance->body.limbs[i];
    pair_off(twins, pair[0].collar, pair[1].collar);
    pair_off(twins, pair[0].upper, pair[1].upper);
    pair_off(twins, pair[0].lower, pair[1].lower);
    pair_off(twins, pair[0].end, pair[1].end);
    pair_off(twins, pair[0].toe, pair[1].toe);
  }
  return twins;
}

static void mirror(const TrPerformance *performance)
{
  const guint n = performance->sticks.n;
  g_autofree guint *twins = find_twins(performance);
  g_autofree TrStick *sticks = g_memdup2(performance->sticks.items, n * sizeof(TrStick));
  for (guint j = 0; j < n; j++) {
    performance->sticks.items[j].head = reflected(sticks[twins[j]].head);
    performance->sticks.items[j].tail = reflected(sticks[twins[j]].tail);
  }
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    TrPlace *pose = tr_performance_pose(performance, frame);
    g_autofree TrPlace *old = g_memdup2(pose, n * sizeof(TrPlace));
    for (guint j = 0; j < n; j++) {
      const TrPlace twin = old[twins[j]];
      pose[j] = (TrPlace){reflected(twin.at), {twin.turn.w, tr_neg(reflected(twin.turn.v))}};
    }
  }
}

TrPerformance *tr_performance_new(const TrActor *actor, const TrTreatment *treatment)
{
  const TrCapture *skeleton = actor->skeleton;
  const guint n = actor->sticks.n;
  const guint n_frames = tr_treatment_n_frames(treatment, skeleton);
  TrPerformance *performance = g_new(TrPerformance, 1);
  *performance = (TrPerformance){{g_memdup2(actor->sticks.items, n * sizeof(TrStick)), n},
                                 actor->body,
                                 n_frames,
                                 treatment->rate,
                                 g_new(TrPlace, (gsize)n_frames * n + 1)};
  for (guint frame = 0; frame < n_frames; frame++)
    tr_capture_locals(skeleton, captured_frame(treatment, skeleton, frame),
                      tr_performance_pose(performance, frame));
  for (guint j = 0; j < n && treatment->smoothing > 0; j++)
    smooth_joint(performance, j, treatment->smoothing * treatment->rate);
  const TrPlace world = {.turn = tr_bearing_turn(treatment->bearing)};
  for (guint frame = 0; frame < n_frames; frame++) {
    TrPlace *pose = tr_performance_pose(performance, frame);
    tr_capture_compose(skeleton, pose);
    for (guint j = 0; j < n; j++) {
      pose[j] = tr_place_under(world, pose[j]);
      pose[j].turn = tr_quat_times(pose[j].turn, tr_quat_inverse(actor->turns[j]));
    }
  }
  if (treatment->is_mirrored)
    mirror(performance);
  return performance;
}

void tr_performance_free(TrPerformance *performance)
{
  g_free(performance->sticks.items);
  g_free(performance->places);
  g_free(performance);
}

TrVec3 *tr_performance_path(const TrPerformance *performance, TrSite site)
{
  TrVec3 *path = g_new(TrVec3, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++)
    path[frame] = tr_site_at(site, tr_performance_pose(performance, frame));
  return path;
}
