#include "src/model/capture.h"

#include "src/model/error.h"

#include <glib/gi18n-lib.h>

static void clear_joint(TrCaptureJoint *joint)
{
  g_free(joint->name);
}

static void clear_marker(TrMarker *marker)
{
  g_free(marker->name);
}

TrCapture *tr_capture_new(double rate)
{
  TrCapture *capture = g_atomic_rc_box_new0(TrCapture);
  capture->channels = g_ptr_array_new_with_free_func(g_free);
  capture->joints = g_array_new(FALSE, FALSE, sizeof(TrCaptureJoint));
  capture->markers = g_array_new(FALSE, FALSE, sizeof(TrMarker));
  capture->rate = rate;
  g_array_set_clear_func(capture->joints, (GDestroyNotify)clear_joint);
  g_array_set_clear_func(capture->markers, (GDestroyNotify)clear_marker);
  return capture;
}

TrCapture *tr_capture_ref(TrCapture *capture)
{
  return capture ? g_atomic_rc_box_acquire(capture) : NULL;
}

static void clear_capture(TrCapture *capture)
{
  g_ptr_array_unref(capture->channels);
  g_array_unref(capture->joints);
  g_array_unref(capture->markers);
  g_free(capture->values);
  tr_capture_unref(capture->fitted);
  g_free(capture->misfit);
  g_bytes_unref(capture->file);
  g_bytes_unref(capture->skeleton_file);
}

void tr_capture_unref(TrCapture *capture)
{
  if (capture)
    g_atomic_rc_box_release_full(capture, (GDestroyNotify)clear_capture);
}

const char *tr_dof_keyword(TrDof dof)
{
  static const char *const keywords[] = {"Xposition", "Yposition", "Zposition",
                                         "Xrotation", "Yrotation", "Zrotation"};
  return keywords[dof];
}

guint tr_capture_add_channel(TrCapture *capture, const char *name)
{
  g_ptr_array_add(capture->channels, g_strdup(name));
  return capture->channels->len - 1;
}

TrCaptureJoint *tr_capture_add_joint(TrCapture *capture, const char *name, guint parent,
                                     const TrDof *dofs, guint n_dofs)
{
  TrCaptureJoint joint = {.name = g_strdup(name),
                          .parent = parent,
                          .axes = TR_NO_TURN,
                          .channel = capture->channels->len,
                          .n_dofs = n_dofs};
  for (guint i = 0; i < n_dofs; i++) {
    joint.dofs[i] = dofs[i];
    g_ptr_array_add(capture->channels, g_strconcat(name, ".", tr_dof_keyword(dofs[i]), NULL));
  }
  g_array_append_val(capture->joints, joint);
  return tr_capture_joint(capture, capture->joints->len - 1);
}

TrCaptureJoint *tr_capture_add_free_joint(TrCapture *capture, const char *name, guint parent,
                                          gboolean shifts)
{
  static const TrDof dofs[] = {TR_SHIFT_X, TR_SHIFT_Y, TR_SHIFT_Z, TR_TURN_Z, TR_TURN_X, TR_TURN_Y};
  return tr_capture_add_joint(capture, name, parent, shifts ? dofs : dofs + 3, shifts ? 6 : 3);
}

TrMarker *tr_capture_add_marker(TrCapture *capture, const char *name)
{
  const TrMarker marker = {g_strdup(name), capture->channels->len, TR_NONE, NAN, NAN};
  for (const char *axis = "xyz"; *axis; axis++)
    g_ptr_array_add(capture->channels, g_strdup_printf("%s.%c", name, *axis));
  g_array_append_val(capture->markers, marker);
  return tr_capture_marker(capture, capture->markers->len - 1);
}

gboolean tr_capture_allows(guint64 n_frames, guint64 n_channels, GError **error)
{
  if (n_channels > TR_MOST_CHANNELS)
    return tr_fail(error, _("It has more than the limit of %d channels."), TR_MOST_CHANNELS);
  if (n_frames > TR_MOST_CAPTURED_FRAMES)
    return tr_fail(error, _("It has more than the limit of %d frames."), TR_MOST_CAPTURED_FRAMES);
  return n_frames * n_channels <= TR_MOST_CAPTURED_VALUES ||
         tr_fail(error, _("It has more than the limit of %d numbers."), TR_MOST_CAPTURED_VALUES);
}

gboolean tr_capture_set_length(TrCapture *capture, guint64 n_frames, GError **error)
{
  if (!tr_capture_allows(n_frames, capture->channels->len, error))
    return FALSE;
  capture->values = g_renew(double, capture->values, n_frames * capture->channels->len + 1);
  capture->n_frames = (guint)n_frames;
  return TRUE;
}

gboolean tr_capture_has_skeleton(const TrCapture *capture)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  for (guint j = 0; j < skeleton->joints->len; j++) {
    const TrCaptureJoint *joint = tr_capture_joint(skeleton, j);
    if (joint->parent != TR_NONE || joint->n_dofs != 3 || tr_length(joint->tip) > 0)
      return TRUE;
  }
  return FALSE;
}

TrPlace tr_capture_local(const TrCapture *capture, guint joint, guint frame)
{
  const TrCaptureJoint *own = tr_capture_joint(capture, joint);
  const double *values = tr_capture_row(capture, frame) + own->channel;
  double at[] = {own->offset.x, own->offset.y, own->offset.z};
  TrQuat turn = own->axes;
  for (guint i = 0; i < own->n_dofs; i++) {
    const TrDof dof = own->dofs[i];
    if (dof < TR_TURN_X)
      at[dof] = values[i] + (own->adds ? at[dof] : 0);
    else if (values[i] != 0)
      turn = tr_quat_times(turn, tr_quat_about(tr_axis(dof - TR_TURN_X), values[i] * TR_DEGREE));
  }
  return (TrPlace){tr_vec(at[0], at[1], at[2]), tr_quat_times(turn, tr_quat_inverse(own->axes))};
}

/* The angles for which turn = R1 x R2 x R3 about three different axes. The first is taken from what
 * the others leave, so that they are exact together even where the outer two line up. */
static void decompose(TrQuat turn, const guint *axes, double *radians)
{
  const double handed = axes[1] == (axes[0] + 1) % 3 ? 1 : -1;
  const TrVec3 row = tr_unrotate(turn, tr_axis(axes[0]));
  const double first = tr_component(row, axes[0]);
  const double second = tr_component(row, axes[1]);
  radians[1] = atan2(handed * tr_component(row, axes[2]), hypot(first, second));
  radians[2] = atan2(-handed * second, first);
  const TrQuat inner = tr_quat_times(tr_quat_about(tr_axis(axes[1]), radians[1]),
                                     tr_quat_about(tr_axis(axes[2]), radians[2]));
  radians[0] = tr_quat_twist(tr_quat_times(turn, tr_quat_inverse(inner)), tr_axis(axes[0]));
}

/* Each turn has two sets of angles, and any of them can be whole turns further on. */
static void keep_near(double *radians, const double *last)
{
  const double other[] = {radians[0] + G_PI, G_PI - radians[1], radians[2] + G_PI};
  double advantage = 0;
  for (guint i = 0; i < 3; i++)
    advantage += fabs(tr_wrap(radians[i] - last[i])) - fabs(tr_wrap(other[i] - last[i]));
  for (guint i = 0; i < 3; i++)
    radians[i] = last[i] + tr_wrap((advantage > 0 ? other[i] : radians[i]) - last[i]);
}

void tr_capture_set_local(const TrCapture *capture, guint joint, guint frame, TrPlace local)
{
  const TrCaptureJoint *own = tr_capture_joint(capture, joint);
  double *values = tr_capture_row(capture, frame) + own->channel;
  const TrVec3 shift = own->adds ? tr_sub(local.at, own->offset) : local.at;
  guint columns[3];
  guint axes[3];
  double last[3];
  guint n = 0;
  for (guint i = 0; i < own->n_dofs; i++) {
    if (own->dofs[i] < TR_TURN_X) {
      values[i] = tr_component(shift, own->dofs[i]);
    } else if (n < 3) {
      last[n] = frame > 0 ? tr_capture_row(capture, frame - 1)[own->channel + i] * TR_DEGREE : 0;
      axes[n] = own->dofs[i] - TR_TURN_X;
      columns[n++] = i;
    }
  }
  if (n < 3)
    return;
  double radians[3];
  decompose(tr_quat_against(tr_quat_times(local.turn, own->axes), own->axes), axes, radians);
  keep_near(radians, last);
  for (guint i = 0; i < 3; i++)
    values[columns[i]] = radians[i] / TR_DEGREE;
}

void tr_capture_locals(const TrCapture *capture, double frame, TrPlace *places)
{
  frame = CLAMP(frame, 0, capture->n_frames - 1);
  frame = fabs(frame - round(frame)) < 1e-9 ? round(frame) : frame;
  const guint whole = (guint)frame;
  for (guint j = 0; j < capture->joints->len; j++) {
    places[j] = tr_capture_local(capture, j, whole);
    if (frame == whole)
      continue;
    const TrPlace next = tr_capture_local(capture, j, whole + 1);
    places[j] = (TrPlace){tr_lerp(places[j].at, next.at, frame - whole),
                          tr_slerp(places[j].turn, next.turn, frame - whole)};
  }
}

void tr_capture_compose(const TrCapture *capture, TrPlace *places)
{
  for (guint j = 0; j < capture->joints->len; j++)
    if (tr_capture_joint(capture, j)->parent != TR_NONE)
      places[j] = tr_place_under(places[tr_capture_joint(capture, j)->parent], places[j]);
}

void tr_capture_pose(const TrCapture *capture, double frame, TrPlace *places)
{
  tr_capture_locals(capture, frame, places);
  tr_capture_compose(capture, places);
}
