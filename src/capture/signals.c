#include "src/capture/signals.h"

typedef int (*Compare)(const char *one, const char *other);

static TrSignal find_whole(const TrCapture *capture, const char *name, Compare compare)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  for (guint m = 0; m < capture->markers->len; m++)
    if (compare(tr_capture_marker(capture, m)->name, name) == 0)
      return (TrSignal){TR_SIGNAL_MARKER, m, TR_NONE};
  for (guint j = 0; j < skeleton->joints->len; j++)
    if (compare(tr_capture_joint(skeleton, j)->name, name) == 0)
      return (TrSignal){TR_SIGNAL_JOINT, j, TR_NONE};
  return (TrSignal){TR_SIGNAL_NONE, TR_NONE, TR_NONE};
}

static TrSignal find_part(const TrCapture *capture, const char *name, Compare compare)
{
  static const char *const axes[] = {".x", ".y", ".z"};
  const char *dot = strrchr(name, '.');
  g_autofree char *stem = g_strndup(name, dot ? (gsize)(dot - name) : 0);
  const TrSignal whole = find_whole(capture, stem, compare);
  for (guint axis = 0; dot && axis < 3; axis++)
    if (compare(dot, axes[axis]) == 0)
      return (TrSignal){whole.type, whole.index, axis};
  const gboolean is_bend = dot && whole.type == TR_SIGNAL_JOINT && compare(dot, ".bend") == 0;
  return (TrSignal){is_bend ? TR_SIGNAL_BEND : TR_SIGNAL_NONE, whole.index, TR_NONE};
}

static TrSignal find_by(const TrCapture *capture, const char *name, Compare compare)
{
  TrSignal signal = find_whole(capture, name, compare);
  if (signal.type == TR_SIGNAL_NONE)
    signal = find_part(capture, name, compare);
  for (guint i = 0; i < capture->channels->len && signal.type == TR_SIGNAL_NONE; i++)
    if (compare(capture->channels->pdata[i], name) == 0)
      signal = (TrSignal){TR_SIGNAL_CHANNEL, i, TR_NONE};
  return signal;
}

TrSignal tr_signal_find(const TrCapture *capture, const char *name)
{
  const TrSignal exact = find_by(capture, name, strcmp);
  return exact.type != TR_SIGNAL_NONE ? exact : find_by(capture, name, g_ascii_strcasecmp);
}

GPtrArray *tr_signal_names(const TrCapture *capture)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (guint m = 0; m < capture->markers->len; m++)
    g_ptr_array_add(names, g_strdup(tr_capture_marker(capture, m)->name));
  for (guint j = 0; j < skeleton->joints->len; j++)
    g_ptr_array_add(names, g_strdup(tr_capture_joint(skeleton, j)->name));
  for (guint j = 0; j < skeleton->joints->len; j++)
    if (tr_capture_joint(skeleton, j)->parent != TR_NONE)
      g_ptr_array_add(names, g_strconcat(tr_capture_joint(skeleton, j)->name, ".bend", NULL));
  for (guint i = 0; i < capture->channels->len; i++)
    g_ptr_array_add(names, g_strdup(capture->channels->pdata[i]));
  return names;
}

static TrVec3 *bends_of(const TrPerformance *performance, guint joint)
{
  const TrStick *sticks = performance->sticks.items;
  guint before = joint;
  while (sticks[before].parent != TR_NONE &&
         tr_distance(sticks[before].head, sticks[joint].head) == 0)
    before = sticks[before].parent;
  TrVec3 *bends = g_new0(TrVec3, performance->n_frames);
  for (guint frame = 0; frame < performance->n_frames; frame++) {
    const TrPlace *pose = tr_performance_pose(performance, frame);
    const TrVec3 own = tr_rotate(pose[joint].turn, tr_sub(sticks[joint].tail, sticks[joint].head));
    bends[frame].x = tr_angle_between(tr_sub(pose[joint].at, pose[before].at), own) / TR_DEGREE;
  }
  return bends;
}

TrVec3 *tr_signal_series(TrSignal signal, const TrCapture *capture, const TrTreatment *treatment,
                         const TrPerformance *performance)
{
  switch (signal.type) {
  case TR_SIGNAL_CHANNEL:
    return tr_treat_channel(treatment, capture, signal.index);
  case TR_SIGNAL_BEND:
    return bends_of(performance, signal.index);
  case TR_SIGNAL_MARKER:
    return tr_treat_marker(treatment, capture, signal.index);
  case TR_SIGNAL_JOINT:
    return tr_performance_path(performance, (TrSite){.stick = signal.index});
  case TR_SIGNAL_NONE:
    break;
  }
  return NULL;
}
