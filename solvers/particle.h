/* A particle is a point that the world moves, and that acts on nothing. Lengths are the pose's own,
 * and times are in seconds. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  TrVec3 at, velocity;
  double born;
  float life;
  guint32 number; /* how many its emitter made before it */
} TrParticle;
