/* A tripod reads how a bone is turned from the anchors that it carries. */
#pragma once

#include "solvers/quat.h"

enum { TR_TRIPOD_ANCHORS = 3 };

typedef struct {
  /* An origin, a point on its x axis, and one on the side of its y axis. A tripod that only turns
   * about z needs two of them, and one that never turns needs none; the rest repeat the origin. */
  guint anchors[TR_TRIPOD_ANCHORS];
  guint n_anchors;
  TrQuat rest; /* takes the scene's axes to its own, at rest */
} TrTripod;

/* The rotation from rest, given the places of the tripod's anchors. */
TrQuat tr_tripod_turn(const TrTripod *tripod, const TrVec3 *places);
/* The same, given the places of all anchors. */
TrQuat tr_tripod_turn_at(const TrTripod *tripod, const TrVec3 *at);
/* Turns a gradient by the tripod's rotation into one by each of its anchors. */
void tr_tripod_chain(const TrTripod *tripod, const TrVec3 *places, TrVec3 by_turn,
                     TrVec3 *gradient);
