/* The person who was captured: the standard one, reshaped, with markers pinned to it. Lengths here
 * are the file's over `metre`, so that every tolerance is in metres on a person of ordinary size.
 */
#pragma once

#include "src/capture/landmarks.h"

enum {
  TR_MOST_PINS = 128,
  TR_MOST_POSE_COLUMNS = 3 + 3 * TR_N_BODY_JOINTS,
  /* The numbers of a shape: the overall size, that of each segment, three to move each segment's
   * joint, and three to move each pin. */
  TR_SHAPE_SIZE = 0,
  TR_SHAPE_SEGMENTS = 1,
  TR_SHAPE_JOINTS = TR_SHAPE_SEGMENTS + TR_N_SEGMENTS,
  TR_SHAPE_PINS = TR_SHAPE_JOINTS + 3 * TR_N_SEGMENTS,
  TR_MOST_SHAPE_COLUMNS = TR_SHAPE_PINS + 3 * TR_MOST_PINS,
};

typedef struct {
  TrPlace root;
  double angles[TR_N_BODY_JOINTS][3]; /* as TrAnatomy has them; the root's are not used */
} TrPosture;

typedef struct {
  const TrCapture *capture;
  double metre; /* in the file's units */
  double noise; /* how far a marker is expected to be from its pin, along one axis */
  guint n_pins;
  TrLandmark pins[TR_MOST_PINS];
  double shape[TR_MOST_SHAPE_COLUMNS]; /* standard deviations from the standard person */

  /* What follows from the shape. Offsets are from a joint, in its axes. */
  double scales[TR_N_SEGMENTS];
  TrVec3 joint_offsets[TR_N_BODY_JOINTS], pin_offsets[TR_MOST_PINS];

  /* The unknown for each angle, or TR_NONE. Children come before their parents, so that a Cholesky
   * factor has no more entries than its matrix. The root's shifts are the last three. */
  guint columns[TR_N_BODY_JOINTS][3], n_columns;
} TrPerson;

/* A posture in the world's axes. */
typedef struct {
  TrPlace places[TR_N_BODY_JOINTS];
  TrVec3 axes[TR_N_BODY_JOINTS][3]; /* the angular velocity that each angle gives */
} TrPosed;

/* How a pin moves with each of the unknowns that move it, in ascending order. */
typedef struct {
  guint n;
  guint columns[TR_MOST_POSE_COLUMNS];
  TrVec3 rates[TR_MOST_POSE_COLUMNS];
} TrSlopes;

/* The standard person, with no pins. */
TrPerson *tr_person_new(const TrCapture *capture);
/* Call it after changing the shape or the pins. */
void tr_person_reshape(TrPerson *person);
void tr_person_unpin(TrPerson *person, guint pin);
/* Where a marker is. Returns FALSE in a gap, and for a place that is absurdly far. */
gboolean tr_person_sees(const TrPerson *person, guint marker, guint frame, TrVec3 *at);

TrPosture tr_posture_relaxed(void);
/* Adds a part of the change from one posture to another, within the limits. */
void tr_posture_shift(TrPosture *posture, const TrPosture *from, const TrPosture *to, double part);
void tr_person_pose(const TrPerson *person, const TrPosture *posture, TrPosed *posed);
/* From a joint to the end of its bone, at rest. */
TrVec3 tr_person_bone(const TrPerson *person, guint joint);

static inline TrVec3 tr_person_pin_at(const TrPerson *person, const TrPosed *posed, guint pin)
{
  const TrPlace *place = &posed->places[person->pins[pin].joint];
  return tr_add(place->at, tr_rotate(place->turn, person->pin_offsets[pin]));
}

void tr_person_pose_slopes(const TrPerson *person, const TrPosed *posed, guint pin,
                           TrSlopes *slopes);
void tr_person_shape_slopes(const TrPerson *person, const TrPosed *posed, guint pin,
                            TrSlopes *slopes);
