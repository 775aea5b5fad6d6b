/* Finds the skin under a pixel. The stage must be deformed. */
#pragma once

#include "src/draw/camera.h"
#include "src/skin/stage.h"

typedef struct {
  const TrPiece *piece; /* NULL if there is none */
  guint triangle;
  double shares[3]; /* of its corners */
  guint vertex;     /* the nearest of those */
  TrVec3 at;
  TrVec3 inside; /* half way to where the line of sight comes out again */
} TrHit;

/* Of one skin, or of all for TR_NONE. */
TrHit tr_probe(const TrStage *stage, const TrCamera *camera, TrVec3 pixel, TrId skin);
/* The same for the nearest vertex within `reach` pixels, seen or not. */
TrHit tr_probe_vertex(const TrStage *stage, const TrCamera *camera, TrVec3 pixel, double reach,
                      TrId skin);

/* The same place among other positions of the piece's vertices. */
TrVec3 tr_hit_place(const TrHit *hit, const TrFloat3 *positions);
