/* All of a scene's particles at one moment. They never change: the next moment is made from them,
 * so takes, checkpoints and frames share them, on any thread. */
#pragma once

#include "src/assembly/blocking.h"
#include "src/kinds/emitter.h"

/* One emitter's. */
typedef struct {
  TrEmitter emitter;     /* as it is at the moment */
  TrParticle *particles; /* the oldest first */
  guint n;
  guint32 n_made;
  double wait; /* for the next birth, as a share of the time between two */
} TrSpray;

typedef struct {
  double seconds;
  GArray *sprays; /* TrSpray, in the order of their records */
  TrVec3 *pose;
  guint n_anchors;
} TrParticles;

/* The document has the values of the moment, and `pose` has its points. With no `before` it is the
 * first, and has no particles yet. Returns NULL if the scene has no emitter. */
TrParticles *tr_particles_after(const TrParticles *before, const TrDocument *document,
                                const TrVec3 *pose, const TrBlocking *blocking, double seconds);

/* These three take NULL too. */
TrParticles *tr_particles_ref(TrParticles *particles);
void tr_particles_unref(TrParticles *particles);
gsize tr_particles_n_bytes(const TrParticles *particles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrParticles, tr_particles_unref)

static inline const TrSpray *tr_particles_spray(const TrParticles *particles, guint index)
{
  return &g_array_index(particles->sprays, TrSpray, index);
}
