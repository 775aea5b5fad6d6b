#include "src/capture/bearing.h"

#include "solvers/affine.h"

enum { MOST_GLANCES = 300 };
/* Only a person's legs give a size that is sure enough to tell the rarer units apart. */
enum { N_COMMON_UNITS = 3, N_UNITS = 6 };

/* Metres: from hip to ankle, and across anything else that is captured. */
#define USUAL_LEG 0.83
#define USUAL_SIZE 1.0

static TrSticks sticks_at(const TrCapture *skeleton, guint frame)
{
  g_autofree TrPlace *places = g_new(TrPlace, skeleton->joints->len + 1);
  tr_capture_pose(skeleton, frame, places);
  return tr_sticks_of_pose(skeleton, places);
}

TrBody tr_capture_body(const TrCapture *skeleton, TrVec3 up)
{
  const TrSticks sticks = sticks_at(skeleton, 0);
  const TrBody body = tr_body_find(sticks, tr_length(up) > 0 ? up : tr_axis(1));
  g_free(sticks.items);
  return body;
}

guint tr_capture_glance(const TrCapture *capture)
{
  return capture->n_frames / MOST_GLANCES + 1;
}

static double nearest_unit(double wanted, guint n_choices)
{
  static const double units[N_UNITS] = {1e-3, 1e-2, 1, 0.0254, TR_ACCLAIM_UNIT, 0.1};
  double best = units[0];
  for (guint i = 1; i < n_choices; i++)
    if (fabs(log(units[i] / wanted)) < fabs(log(best / wanted)))
      best = units[i];
  return best;
}

/* With `facing` from right to left. */
static TrBearing guess_by_body(const TrCapture *skeleton, const TrBody *body)
{
  g_autofree TrPlace *places = g_new(TrPlace, skeleton->joints->len);
  TrVec3 up = {0};
  for (guint frame = 0; frame < skeleton->n_frames; frame += tr_capture_glance(skeleton)) {
    tr_capture_pose(skeleton, frame, places);
    for (const TrBodyLimb *leg = body->limbs; leg < body->limbs + 2; leg++)
      up = tr_add(up, tr_sub(places[leg->upper].at,
                             places[leg->end == TR_NONE ? leg->lower : leg->end].at));
  }
  tr_capture_pose(skeleton, tr_capture_first_moving(skeleton), places);
  const TrSticks sticks = tr_sticks_of_pose(skeleton, places);
  const double unit = nearest_unit(USUAL_LEG / tr_body_leg_length(sticks, body), N_UNITS);
  g_free(sticks.items);
  return (TrBearing){unit, tr_nearest_axis(up), tr_body_across(body, places)};
}

/* The lowest marker is likely to stay near 0 along the axis that is up. */
static TrBearing guess_by_markers(const TrCapture *capture)
{
  double off_floor[3] = {0};
  double extent[3] = {0};
  for (guint frame = 0; frame < capture->n_frames; frame += tr_capture_glance(capture))
    for (guint axis = 0; axis < 3; axis++) {
      double least = NAN;
      double greatest = NAN;
      for (guint m = 0; m < capture->markers->len; m++) {
        least = fmin(least, tr_component(tr_capture_marker_at(capture, m, frame), axis));
        greatest = fmax(greatest, tr_component(tr_capture_marker_at(capture, m, frame), axis));
      }
      off_floor[axis] += isnan(least) ? 0 : fabs(least);
      extent[axis] = fmax(extent[axis], greatest - least);
    }
  const double size = tr_length(tr_vec(extent[0], extent[1], extent[2]));
  return (TrBearing){nearest_unit(USUAL_SIZE / size, N_COMMON_UNITS),
                     tr_axis(extent[2] > size / 10 && off_floor[2] < off_floor[1] ? 2 : 1),
                     {0, 0, 0}};
}

static TrBearing guess(const TrCapture *capture, TrVec3 up)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  const TrBody body = tr_capture_body(skeleton, up);
  if (tr_body_has_pair(&body, 0))
    return guess_by_body(skeleton, &body);
  if (capture->markers->len > 0)
    return guess_by_markers(capture);
  const TrSticks sticks = sticks_at(skeleton, 0);
  const double size = tr_sticks_size(sticks);
  g_free(sticks.items);
  return (TrBearing){nearest_unit(USUAL_SIZE / size, N_COMMON_UNITS), tr_axis(1), {0, 0, 0}};
}

TrVec3 tr_plain_facing(TrVec3 up)
{
  return up.z != 0 ? tr_vec(0, -up.z, 0) : tr_axis(2);
}

TrBearing tr_bearing_of(const TrCapture *capture, TrBearing given)
{
  given.up = tr_length(given.up) > 0 ? given.up : capture->up;
  given.unit = given.unit > 0 ? given.unit : capture->unit;
  const TrBearing guessed = guess(capture, given.up);
  const TrVec3 up = tr_length(given.up) > 0 ? given.up : guessed.up;
  const TrVec3 facing =
      tr_length(given.facing) > 0 ? tr_reject(given.facing, up) : tr_cross(guessed.facing, up);
  return (TrBearing){given.unit > 0 ? given.unit : guessed.unit, up,
                     tr_length(facing) > 0 ? tr_nearest_axis(facing) : tr_plain_facing(up)};
}

TrQuat tr_bearing_turn(TrBearing bearing)
{
  return tr_quat_inverse(tr_quat_facing(tr_cross(bearing.up, bearing.facing), bearing.up));
}

static double turn_after(const TrCapture *capture, guint joint, guint frame)
{
  return tr_length(tr_rotation_between(tr_capture_local(capture, joint, frame).turn,
                                       tr_capture_local(capture, joint, frame + 1).turn));
}

guint tr_capture_first_moving(const TrCapture *capture)
{
  /* Radians that some joint must turn by, and how many times what that joint does next. Others may
   * be fast or noisy from the start. */
  static const double least_jump = 0.5;
  static const double least_ratio = 5;
  for (guint j = 0; j < capture->joints->len && capture->n_frames > 2; j++)
    if (turn_after(capture, j, 0) > fmax(least_jump, least_ratio * turn_after(capture, j, 1)))
      return 1;
  return 0;
}
