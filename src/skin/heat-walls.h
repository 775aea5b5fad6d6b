/* What stands between a vertex and a heater: a tree of boxes over a mesh's triangles, or over the
 * rim of a flat one. */
#pragma once

#include "src/skin/heat-mesh.h"

typedef struct {
  float low[3], high[3];
} TrBox;

#define TR_EMPTY_BOX ((TrBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

void tr_box_include(TrBox *bounds, TrFloat3 at);
gboolean tr_box_meets_segment(const TrBox *bounds, TrVec3 from, TrVec3 to);

typedef enum {
  TR_SIGHT_CLEAR,
  TR_SIGHT_VEILED, /* only by other pieces than the vertex's own */
  TR_SIGHT_HIDDEN,
} TrSight;

typedef struct TrWalls TrWalls;

/* The mesh must outlast them. */
TrWalls *tr_walls_new(const TrHeatMesh *mesh);
void tr_walls_free(TrWalls *walls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrWalls, tr_walls_free)

TrSight tr_walls_sight(const TrWalls *walls, guint vertex, TrVec3 target);
