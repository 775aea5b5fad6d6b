/* Finds the skin under a pixel. The stage must be deformed. */
#pragma once

#include "src/draw/camera.h"
#include "src/skin/stage.h"

typedef struct {
  const TrPiece *piece; /* NULL if there is none */
  guint triangle;
  double shares[3]; /* of its corners */
  TrVec3 at;
  TrVec3 inside; /* half way to where the line of sight comes out again */
} TrHit;

TrHit tr_probe(const TrStage *stage, const TrCamera *camera, TrVec3 pixel);

typedef struct {
  const TrPiece *piece; /* NULL if there is none */
  guint vertex;
} TrNearVertex;

/* The nearest within `reach` pixels, of one skin or of all for TR_NONE. */
TrNearVertex tr_probe_vertex(const TrStage *stage, const TrCamera *camera, TrVec3 pixel,
                             double reach, TrId skin);

/* The same place among other positions of the piece's vertices. */
TrVec3 tr_hit_place(const TrHit *hit, const TrFloat3 *positions);
