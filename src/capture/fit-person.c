#include "src/capture/fit-person.h"

/* A standard deviation of the first estimate of the size, as a part of it. */
#define SIZE_VARIATION 0.1
#define LEAST_SCALE 0.1
#define GREATEST_SCALE 10
#define FARTHEST 1e9

G_STATIC_ASSERT(TR_SHAPE_PINS + 3 <= TR_MOST_POSE_COLUMNS);

TrPerson *tr_person_new(const TrCapture *capture)
{
  TrPerson *person = g_new0(TrPerson, 1);
  person->capture = capture;
  for (guint j = TR_N_BODY_JOINTS; j-- > 0;)
    for (guint axis = 0; axis < 3; axis++) {
      const gboolean is_free = j == TR_PELVIS || tr_anatomy(j)->ranges[axis].spread > 0;
      person->columns[j][axis] = is_free ? person->n_columns++ : TR_NONE;
    }
  person->n_columns += 3;
  return person;
}

static TrVec3 standard_offset(guint joint)
{
  return tr_sub(tr_body_at(joint), tr_body_at(tr_body_parent(joint)));
}

/* The two sides move as mirror images, and the spine stays in the middle. */
static TrVec3 joint_slack(guint joint)
{
  const double slack = tr_anatomy(joint)->slack;
  const TrBodySide side = tr_body_side(joint);
  return tr_body_mirror(tr_vec(side == TR_MIDDLE ? 0 : slack, slack, slack), side);
}

static TrVec3 reshaped(TrVec3 standard, double scale, TrVec3 slack, const double *deviations)
{
  return tr_add(tr_scale(standard, scale),
                tr_vec(slack.x * deviations[0], slack.y * deviations[1], slack.z * deviations[2]));
}

void tr_person_reshape(TrPerson *person)
{
  const double *shape = person->shape;
  for (guint s = 0; s < TR_N_SEGMENTS; s++) {
    const double scale = 1 + SIZE_VARIATION * shape[TR_SHAPE_SIZE] +
                         tr_anatomy(s)->variation * shape[TR_SHAPE_SEGMENTS + s];
    person->scales[s] = CLAMP(scale, LEAST_SCALE, GREATEST_SCALE);
  }
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++)
    person->joint_offsets[j] =
        reshaped(standard_offset(j), person->scales[tr_anatomy(j)->parent], joint_slack(j),
                 &shape[TR_SHAPE_JOINTS + 3 * tr_body_segment(j)]);
  for (guint p = 0; p < person->n_pins; p++) {
    const TrLandmark *pin = &person->pins[p];
    person->pin_offsets[p] = reshaped(pin->offset, person->scales[tr_body_segment(pin->joint)],
                                      pin->slack, &shape[TR_SHAPE_PINS + 3 * p]);
  }
}

void tr_person_unpin(TrPerson *person, guint pin)
{
  const guint last = --person->n_pins;
  person->pins[pin] = person->pins[last];
  for (guint axis = 0; axis < 3; axis++) {
    person->shape[TR_SHAPE_PINS + 3 * pin + axis] = person->shape[TR_SHAPE_PINS + 3 * last + axis];
    person->shape[TR_SHAPE_PINS + 3 * last + axis] = 0;
  }
  tr_person_reshape(person);
}

gboolean tr_person_sees(const TrPerson *person, guint marker, guint frame, TrVec3 *at)
{
  *at = tr_scale(tr_capture_marker_at(person->capture, marker, frame), 1 / person->metre);
  return tr_dot(*at, *at) < FARTHEST * FARTHEST;
}

TrPosture tr_posture_relaxed(void)
{
  TrPosture posture = {.root.turn = TR_NO_TURN};
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++)
    for (guint axis = 0; axis < 3; axis++)
      posture.angles[j][axis] = tr_anatomy(j)->ranges[axis].relaxed;
  return posture;
}

void tr_posture_shift(TrPosture *posture, const TrPosture *from, const TrPosture *to, double part)
{
  const TrVec3 turn = tr_scale(tr_rotation_between(from->root.turn, to->root.turn), part);
  posture->root.turn = tr_quat_unit(tr_quat_times(tr_quat_from_vector(turn), posture->root.turn));
  posture->root.at = tr_add_scaled(posture->root.at, tr_sub(to->root.at, from->root.at), part);
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++)
    for (guint axis = 0; axis < 3; axis++) {
      const TrRange *range = &tr_anatomy(j)->ranges[axis];
      const double change = to->angles[j][axis] - from->angles[j][axis];
      posture->angles[j][axis] =
          CLAMP(posture->angles[j][axis] + part * change, range->least, range->most);
    }
}

/* A mirror keeps turns about x, and reverses the others. */
static TrVec3 turning_axis(guint joint, guint axis)
{
  return tr_scale(tr_axis(axis), axis > 0 && tr_body_side(joint) == TR_RIGHT ? -1 : 1);
}

/* As a rotation vector s of length t grows by e, the angular velocity is
 * e + (1 - cos t) / t^2 s x e + (t - sin t) / t^3 s x (s x e). */
static void pose_joint(const TrPerson *person, guint joint, const double *angles, TrPosed *posed)
{
  const TrPlace parent = posed->places[tr_body_parent(joint)];
  const guint along = tr_anatomy(joint)->twist_axis;
  TrVec3 swing = {0};
  for (guint axis = 0; axis < 3; axis++)
    swing = tr_add_scaled(swing, turning_axis(joint, axis), axis == along ? 0 : angles[axis]);
  const TrQuat swung = tr_quat_from_vector(swing);
  const TrQuat turn =
      tr_quat_times(swung, tr_quat_about(turning_axis(joint, along), angles[along]));
  posed->places[joint] = tr_place_under(parent, (TrPlace){person->joint_offsets[joint], turn});

  const double t = fmax(tr_length(swing), 1e-4);
  const double first = 2 * tr_dot(swung.v, swung.v) / (t * t);
  const double second = (t - 2 * swung.w * tr_length(swung.v)) / (t * t * t);
  for (guint axis = 0; axis < 3; axis++) {
    const TrVec3 e = turning_axis(joint, axis);
    const TrVec3 across = tr_cross(swing, e);
    const TrVec3 velocity = axis == along ? tr_rotate(swung, e)
                                          : tr_add_scaled(tr_add_scaled(e, across, first),
                                                          tr_cross(swing, across), second);
    posed->axes[joint][axis] = tr_rotate(parent.turn, velocity);
  }
}

void tr_person_pose(const TrPerson *person, const TrPosture *posture, TrPosed *posed)
{
  posed->places[TR_PELVIS] = posture->root;
  for (guint axis = 0; axis < 3; axis++)
    posed->axes[TR_PELVIS][axis] = tr_axis(axis);
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++)
    pose_joint(person, j, posture->angles[j], posed);
}

TrVec3 tr_person_bone(const TrPerson *person, guint joint)
{
  const TrVec3 tip = tr_body_mirror(tr_anatomy(joint)->tip, tr_body_side(joint));
  return tr_length(tip) > 0 ? tr_scale(tip, person->scales[tr_body_segment(joint)])
                            : person->joint_offsets[joint + 1];
}

static void add_slope(TrSlopes *slopes, guint column, TrVec3 rate)
{
  slopes->columns[slopes->n] = column;
  slopes->rates[slopes->n++] = rate;
}

void tr_person_pose_slopes(const TrPerson *person, const TrPosed *posed, guint pin,
                           TrSlopes *slopes)
{
  const TrVec3 at = tr_person_pin_at(person, posed, pin);
  slopes->n = 0;
  for (guint j = person->pins[pin].joint; j != TR_NONE; j = tr_body_parent(j))
    for (guint axis = 0; axis < 3; axis++)
      if (person->columns[j][axis] != TR_NONE)
        add_slope(slopes, person->columns[j][axis],
                  tr_cross(posed->axes[j][axis], tr_sub(at, posed->places[j].at)));
  for (guint axis = 0; axis < 3; axis++)
    add_slope(slopes, person->n_columns - 3 + axis, tr_axis(axis));
}

static TrVec3 slack_rate(TrQuat turn, TrVec3 slack, guint axis)
{
  return tr_rotate(turn, tr_scale(tr_axis(axis), tr_component(slack, axis)));
}

void tr_person_shape_slopes(const TrPerson *person, const TrPosed *posed, guint pin,
                            TrSlopes *slopes)
{
  const TrLandmark *own = &person->pins[pin];
  TrVec3 rates[TR_SHAPE_PINS] = {{0}};
  TrVec3 span = own->offset;
  for (guint j = own->joint;; j = tr_body_parent(j)) {
    const TrSegment segment = tr_body_segment(j);
    const TrVec3 growth = tr_rotate(posed->places[j].turn, span);
    rates[TR_SHAPE_SIZE] = tr_add_scaled(rates[TR_SHAPE_SIZE], growth, SIZE_VARIATION);
    rates[TR_SHAPE_SEGMENTS + segment] = tr_scale(growth, tr_anatomy(j)->variation);
    if (j == TR_PELVIS)
      break;
    for (guint axis = 0; axis < 3; axis++)
      rates[TR_SHAPE_JOINTS + 3 * segment + axis] =
          slack_rate(posed->places[tr_body_parent(j)].turn, joint_slack(j), axis);
    span = standard_offset(j);
  }
  slopes->n = 0;
  for (guint column = 0; column < TR_SHAPE_PINS; column++)
    if (tr_dot(rates[column], rates[column]) > 0)
      add_slope(slopes, column, rates[column]);
  for (guint axis = 0; axis < 3; axis++)
    add_slope(slopes, TR_SHAPE_PINS + 3 * pin + axis,
              slack_rate(posed->places[own->joint].turn, own->slack, axis));
}
