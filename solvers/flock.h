/* Reynolds's three rules (SIGGRAPH 1987), by which each particle steers after those that it sees.
 */
#pragma once

#include "solvers/particle.h"

typedef struct {
  double sight;                /* how far each sees; 0 if they do not flock */
  double align, gather, avoid; /* rates */
  double speed;                /* that they keep to */
} TrFlock;

/* Changes only their velocities, each from how all were before. */
void tr_flock_steer(const TrFlock *flock, gboolean is_planar, double seconds, TrParticle *particles,
                    guint n);
