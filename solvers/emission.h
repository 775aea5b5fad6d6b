/* Where a particle starts, how fast, and for how long. That is a function of its number and a seed
 * alone, so there is no generator whose state would have to be kept. */
#pragma once

#include "solvers/particle.h"

/* A value that differs from one particle to the next. */
typedef struct {
  double mean;
  double spread; /* half the width if it is uniform, and the standard deviation if normal */
} TrSpread;

/* An emitter at one moment. */
typedef struct {
  TrVec3 at;
  TrVec3 axis;   /* a unit vector */
  double cone;   /* radians from the axis, up to half a turn */
  double radius; /* of the disc square to the axis that they start on */
  TrSpread speed, life;
  gboolean is_normal, is_planar;
  guint64 seed;
} TrNozzle;

/* Part of the way from one to a later one. */
TrNozzle tr_nozzle_between(const TrNozzle *before, const TrNozzle *after, double fraction);
TrParticle tr_nozzle_emit(const TrNozzle *nozzle, guint32 number, double now);
