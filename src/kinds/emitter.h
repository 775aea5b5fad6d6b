/* What an emitter's record comes to in a pose. */
#pragma once

#include "solvers/emission.h"
#include "solvers/flock.h"
#include "src/model/document.h"

/* In a whole scene at once. */
enum { TR_MOST_PARTICLES = 1000000 };

typedef struct {
  TrVec3 colour;
  double opacity, size;
} TrParticleLook;

typedef struct {
  TrId id;
  double rate; /* 0 while it is off */
  guint pool;
  double inherit; /* the share of its point's velocity that particles get */
  TrNozzle nozzle;
  TrFlock flock;
  TrParticleLook young, old;
} TrEmitter;

/* `anchor_of` leads from an id to its place in `pose`. */
TrEmitter tr_emitter_read(const TrDocument *document, const TrRecord *record,
                          const guint *anchor_of, const TrVec3 *pose);
/* How long a scene with no end must run to show its particles well; 0 if it has none. */
double tr_emitters_seconds(const TrDocument *document);
