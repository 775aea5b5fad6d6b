/* Markers are put on a shoe or a cap at no exact height, which tilts the foot or the head all
 * through a capture. But a planted foot is flat, and an upright person's head is mostly level. */
#include "src/capture/fit-steps.h"

#include <gsl/gsl_statistics.h>

enum { MOST_GLIMPSES = 600 };

/* A steeper tilt is no accident of marking. A head may be bowed for long, so it is turned less. */
#define STEEPEST (40 * TR_DEGREE)
#define MOST_FOR_FOOT (25 * TR_DEGREE)
#define MOST_FOR_HEAD (15 * TR_DEGREE)
#define UPRIGHT (20 * TR_DEGREE)
/* A planted foot turns by less than this in a moment, and is this near its lowest. */
#define MOMENT 0.05
#define STILL (2 * TR_DEGREE)
#define LOW 0.03

typedef struct {
  TrPlace now[TR_N_BODY_JOINTS];
  TrQuat soon[TR_N_BODY_JOINTS];
  guint n_seen[TR_N_BODY_JOINTS]; /* markers that show how the joint is turned */
} Glimpse;

static void take_glimpse(const TrPerson *person, const TrPosture *postures, guint frame,
                         Glimpse *glimpse)
{
  const TrCapture *capture = person->capture;
  const guint soon = frame + (guint)ceil(MOMENT * capture->rate);
  TrPosed posed;
  tr_person_pose(person, &postures[frame], &posed);
  memcpy(glimpse->now, posed.places, sizeof glimpse->now);
  tr_person_pose(person, &postures[MIN(soon, capture->n_frames - 1)], &posed);
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++)
    glimpse->soon[j] = posed.places[j].turn;
  for (guint p = 0; p < person->n_pins; p++) {
    const guint joint = person->pins[p].joint;
    const gboolean is_toe = tr_body_segment(joint) == TR_TOES;
    TrVec3 at;
    if (tr_person_sees(person, person->pins[p].marker, frame, &at) &&
        (is_toe || tr_length(person->pins[p].offset) > LOW))
      glimpse->n_seen[is_toe ? tr_body_parent(joint) : joint]++;
  }
}

/* The file's own, or else the axis that the person mostly stands along, or else null. */
static TrVec3 find_up(const TrCapture *capture, const Glimpse *glimpses, guint n)
{
  if (tr_length(capture->up) > 0)
    return capture->up;
  TrVec3 sum = {0};
  for (guint i = 0; i < n; i++) {
    const TrPlace *places = glimpses[i].now;
    const TrVec3 feet =
        tr_lerp(places[TR_FOOT].at, places[tr_body_joint(TR_FOOT, TR_RIGHT)].at, 0.5);
    sum = tr_add(sum, tr_unit(tr_sub(places[TR_NECK].at, feet)));
  }
  for (guint axis = 0; axis < 3; axis++)
    if (fabs(tr_component(sum, axis)) > 0.8 * n)
      return tr_scale(tr_axis(axis), copysign(1, tr_component(sum, axis)));
  return tr_vec(0, 0, 0);
}

static TrVec3 own_up(const Glimpse *glimpse, guint joint, TrVec3 up)
{
  return tr_unrotate(glimpse->now[joint].turn, up);
}

static gboolean is_planted(const Glimpse *glimpse, guint foot, TrVec3 up, double lowest)
{
  return tr_dot(glimpse->now[foot].at, up) < lowest + LOW &&
         tr_angle_between(own_up(glimpse, foot, up), tr_unrotate(glimpse->soon[foot], up)) < STILL;
}

/* The turn from the joint's +y to where up usually is, when it should be there. */
static TrQuat find_correction(const Glimpse *glimpses, guint n, guint joint, TrVec3 up)
{
  double xs[MOST_GLIMPSES];
  double zs[MOST_GLIMPSES];
  guint n_seen = 0;
  for (guint i = 0; i < n; i++)
    if (glimpses[i].n_seen[joint] > 0)
      xs[n_seen++] = tr_dot(glimpses[i].now[joint].at, up);
  if (n_seen == 0)
    return TR_NO_TURN;
  const double lowest = gsl_stats_select(xs, 1, n_seen, n_seen / 10);
  guint n_level = 0;
  for (guint i = 0; i < n; i++) {
    const Glimpse *glimpse = &glimpses[i];
    const TrVec3 own = own_up(glimpse, joint, up);
    const gboolean should_be =
        joint == TR_HEAD ? tr_angle_between(own_up(glimpse, TR_CHEST, up), tr_axis(1)) < UPRIGHT
                         : is_planted(glimpse, joint, up, lowest);
    if (should_be && glimpse->n_seen[joint] > 0 && own.y > cos(STEEPEST)) {
      xs[n_level] = own.x;
      zs[n_level++] = own.z;
    }
  }
  if (n_level <= n_seen / (joint == TR_HEAD ? 3 : 20))
    return TR_NO_TURN;
  const double x = gsl_stats_median(xs, 1, n_level);
  const double z = gsl_stats_median(zs, 1, n_level);
  const double most = joint == TR_HEAD ? MOST_FOR_HEAD : MOST_FOR_FOOT;
  return tr_quat_about(tr_unit(tr_vec(z, 0, -x)), fmin(asin(hypot(x, z)), most));
}

void tr_fit_level(const TrPerson *person, const TrPosture *postures, TrQuat *corrections)
{
  const guint n_frames = person->capture->n_frames;
  const guint n = MIN(n_frames, MOST_GLIMPSES);
  g_autofree Glimpse *glimpses = g_new0(Glimpse, n);
  for (guint i = 0; i < n; i++)
    take_glimpse(person, postures, (guint)((guint64)i * n_frames / n), &glimpses[i]);
  const TrVec3 up = find_up(person->capture, glimpses, n);
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++) {
    const TrSegment segment = tr_body_segment(j);
    if (segment == TR_TOES)
      corrections[j] = corrections[tr_body_parent(j)];
    else if (segment == TR_HEAD || segment == TR_FOOT)
      corrections[j] = find_correction(glimpses, n, j, up);
    else
      corrections[j] = TR_NO_TURN;
  }
}
