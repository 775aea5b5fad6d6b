/* Moves particles through a world for a frame, or part of one. */
#pragma once

#include "solvers/particle.h"
#include "solvers/world.h"

enum { TR_MOST_SLICES = 16 };

/* A lapse, and the same cut into slices for the particles that need shorter steps. */
typedef struct {
  TrLapse whole;
  TrLapse slices[TR_MOST_SLICES];
  guint n_slices;
  TrVec3 *poses;
} TrFlight;

void tr_flight_init(TrFlight *flight, const TrLapse *lapse, guint n_anchors);
void tr_flight_clear(TrFlight *flight);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrFlight, tr_flight_clear)

/* From its start, or from their birth if that is later, to its end. For any number of threads. */
void tr_flight_carry(const TrFlight *flight, gboolean is_planar, TrParticle *particles, guint n);
