/* Tells from their names which markers are on which places of one person. */
#pragma once

#include "src/capture/landmarks-body.h"
#include "src/model/capture.h"

typedef struct {
  guint marker, joint;
  TrVec3 offset; /* from the joint, on the standard person */
  TrVec3 slack;  /* a standard deviation from that along each axis */
  TrBodySide side;
  gboolean is_named; /* or else it was placed by how it moves */
} TrLandmark;

/* An array of TrLandmark, in the markers' order. Of several people, the best known is taken. */
GArray *tr_landmarks_of(const TrCapture *capture);
/* Whether they place both hips and a leg, or both shoulders and an arm. */
gboolean tr_landmarks_suffice(const GArray *landmarks);
/* Whether it has a place of its own, and is not just somewhere on its segment. */
gboolean tr_landmark_is_definite(const TrLandmark *landmark);
