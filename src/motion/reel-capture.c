#include "src/motion/reel-capture.h"

#include "src/capture/signals.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/motion/curve.h"

typedef struct {
  const TrFeed *feed;
  const TrPerformance *performance;
  TrVec3 *drift; /* by frame: what is taken from every place, or NULL */
  GArray *curves;
} Sampling;

/* A later curve of the same field takes the place of the first. */
static TrCurve *add_curve(const Sampling *sampling, TrId target, guint field)
{
  for (guint i = 0; i < sampling->curves->len; i++) {
    TrCurve *curve = &g_array_index(sampling->curves, TrCurve, i);
    if (curve->target == target && curve->field == field)
      return curve;
  }
  const TrRecord *record = tr_document_get(sampling->feed->document, target);
  TrCurve *curve = tr_curves_add(sampling->curves, sampling->feed->record->name, record, field);
  curve->n_samples = sampling->performance->n_frames;
  curve->samples = g_new0(TrVec3, curve->n_samples);
  curve->stays = record->kind->provides != TR_SLOT_POINT || field == 1;
  return curve;
}

static void add_point(const Sampling *sampling, TrId point, const TrVec3 *path)
{
  const guint n_axes =
      tr_record_is_spatial(tr_document_get(sampling->feed->document, point)) ? 3 : 2;
  for (guint axis = 0; axis < n_axes; axis++) {
    const TrCurve *curve = add_curve(sampling, point, axis);
    for (guint frame = 0; frame < curve->n_samples; frame++)
      curve->samples[frame].x = tr_component(path[frame], axis);
  }
}

/* A hinge keeps count of whole turns, from the one that its limits are in. */
static void add_hinge(const Sampling *sampling, const TrBone *bone, const TrQuat *turns)
{
  const TrCurve *curve = add_curve(sampling, bone->owner, TR_BONE_ANGLE);
  const double middle = (bone->least + bone->greatest) / 2;
  double angle = CLAMP(0, bone->least, bone->greatest);
  for (guint frame = 0; frame < curve->n_samples; frame++) {
    angle = isfinite(middle) ? middle : angle;
    angle += tr_wrap(tr_quat_twist(turns[frame], bone->axis) - angle);
    curve->samples[frame].x = angle / TR_DEGREE;
  }
}

/* `turns` are against its parent. */
static void add_bone(const Sampling *sampling, const TrBone *bone, const TrQuat *turns)
{
  if (bone->joint == TR_JOINT_HINGE)
    add_hinge(sampling, bone, turns);
  if (bone->joint != TR_JOINT_BALL)
    return;
  const TrRecord *record = tr_document_get(sampling->feed->document, bone->owner);
  const TrQuat own = tr_quat_about(tr_unit(tr_record_vector(record, TR_BONE_AXIS, tr_axis(2))),
                                   tr_record_number(record, TR_BONE_ANGLE) * TR_DEGREE);
  const TrCurve *curve = add_curve(sampling, bone->owner, TR_BONE_TURN);
  for (guint frame = 0; frame < curve->n_samples; frame++)
    curve->samples[frame] = tr_scale(tr_rotation_between(own, turns[frame]), 1 / TR_DEGREE);
}

static gboolean is_grounded(const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (ground, document)
    if (ground->kind == &tr_kind_fix && ground->operands[0] == point &&
        tr_record_mode(ground) == TR_MODE_ON)
      return TRUE;
  return FALSE;
}

static void add_puppet(const Sampling *sampling)
{
  const TrFeed *feed = sampling->feed;
  const TrPuppet *puppet = &feed->puppet;
  const gsize n_frames = sampling->performance->n_frames;
  const TrManner manner = {(TrViewpoint)tr_record_number(feed->record, TR_CAPTURE_VIEW),
                           tr_capture_has(feed->record, TR_CAPTURE_FOOT_LOCK),
                           tr_capture_has(feed->record, TR_CAPTURE_IN_PLACE)};
  g_autofree TrPlace *places = tr_retarget(puppet, sampling->performance, manner);
  g_autofree TrQuat *turns = g_new(TrQuat, n_frames);
  g_autofree TrVec3 *path = g_new(TrVec3, n_frames);
  for (gsize frame = 0; places && frame < n_frames; frame++)
    tr_sticks_localise(puppet->sticks, places + frame * puppet->sticks.n);
  for (guint i = 0; places && i < puppet->sticks.n; i++) {
    for (gsize frame = 0; frame < n_frames; frame++) {
      path[frame] = places[frame * puppet->sticks.n + i].at;
      turns[frame] = places[frame * puppet->sticks.n + i].turn;
    }
    if (puppet->joints[i] != TR_NONE)
      add_bone(sampling, &puppet->bones[i], turns);
    if (puppet->sticks.items[i].parent == TR_NONE &&
        !is_grounded(feed->document, puppet->bones[i].head))
      add_point(sampling, puppet->bones[i].head, path);
  }
}

static void follow_joint(const Sampling *sampling, const TrRecord *bone, guint joint, double gain)
{
  const TrPerformance *performance = sampling->performance;
  const guint parent = performance->sticks.items[joint].parent;
  g_autofree TrQuat *turns = g_new(TrQuat, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    turns[frame] = tr_slerp(
        TR_NO_TURN,
        parent == TR_NONE ? pose[joint].turn : tr_quat_against(pose[joint].turn, pose[parent].turn),
        gain);
  }
  const TrBone own = tr_bone_of_record(sampling->feed->document, bone);
  add_bone(sampling, &own, turns);
}

static void add_track(const Sampling *sampling, const TrRecord *track)
{
  const TrFeed *feed = sampling->feed;
  const TrRecord *target = tr_document_get(feed->document, track->operands[1]);
  const TrSignal signal = tr_signal_find(feed->capture, track->values[TR_TRACK_CHANNEL].text);
  const double gain = tr_record_number(track, TR_TRACK_GAIN);
  const gboolean is_whole = tr_signal_is_whole(signal);
  if (is_whole && signal.type == TR_SIGNAL_JOINT && tr_record_is_bone(target))
    follow_joint(sampling, target, signal.index, gain);
  g_autofree TrVec3 *values =
      tr_signal_series(signal, feed->capture, &feed->treatment, sampling->performance);
  if (!values || (is_whole && target->kind->provides != TR_SLOT_POINT))
    return;
  const TrVec3 offset = is_whole ? tr_record_vector(track, TR_TRACK_SHIFT, tr_vec(0, 0, 0))
                                 : tr_vec(tr_record_number(track, TR_TRACK_OFFSET), 0, 0);
  for (guint frame = 0; frame < sampling->performance->n_frames; frame++) {
    TrVec3 value = values[frame];
    if (signal.type >= TR_SIGNAL_MARKER)
      value = tr_scale(sampling->drift ? tr_sub(value, sampling->drift[frame]) : value,
                       tr_feed_scale(feed));
    if (signal.axis != TR_NONE)
      value = tr_vec(tr_component(value, signal.axis), 0, 0);
    values[frame] = tr_add_scaled(offset, value, gain);
  }
  if (is_whole) {
    add_point(sampling, target->id, values);
    return;
  }
  const TrCurve *curve = add_curve(sampling, target->id, tr_track_field(feed->document, track));
  memcpy(curve->samples, values, curve->n_samples * sizeof(TrVec3));
}

/* What the end lacks of the start is made up evenly on the way. */
static void close_loop(const TrCurve *curve)
{
  const guint last = curve->n_samples - 1;
  const TrVec3 end = curve->samples[last];
  for (guint frame = 1; frame <= last && curve->stays; frame++)
    curve->samples[frame] = tr_value_add(curve->type, curve->samples[frame], end, curve->samples[0],
                                         (double)frame / last);
}

GArray *tr_feed_curves(const TrFeed *feed)
{
  g_autoptr(TrPerformance) performance = tr_performance_new(feed->actor, &feed->treatment);
  Sampling sampling = {feed, performance, NULL, tr_curves_new()};
  if (tr_capture_has(feed->record, TR_CAPTURE_IN_PLACE) && performance->sticks.n > 0) {
    g_autofree TrVec3 *path = tr_performance_path(performance, (TrSite){0});
    sampling.drift = tr_path_drift(path, performance->n_frames, performance->rate);
  }
  add_puppet(&sampling);
  TR_FOREACH_RECORD (track, feed->document)
    if (track->kind == &tr_kind_track && track->operands[0] == feed->record->id &&
        tr_track_field(feed->document, track) != TR_NONE)
      add_track(&sampling, track);
  for (guint i = 0; i < sampling.curves->len && tr_capture_has(feed->record, TR_CAPTURE_LOOP); i++)
    close_loop(&g_array_index(sampling.curves, TrCurve, i));
  g_free(sampling.drift);
  return sampling.curves;
}
