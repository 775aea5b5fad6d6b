/* Surfaces as heat flows through them: welded into one mesh, and sorted into connected pieces. */
#pragma once

#include "src/model/progress.h"
#include "src/model/surface.h"

typedef struct {
  guint to;
  float conductance; /* the cotangent weight, kept above zero */
} TrHeatLink;

typedef struct {
  guint n_vertices, n_triangles, n_pieces;
  guint *vertex_of;    /* for each vertex of each surface in turn */
  TrFloat3 *positions; /* with z = 0 if it is flat */
  gboolean is_flat;
  TrTriangle *triangles; /* only those that have an area */
  guint *piece_of;
  guint *piece_start; /* piece i has the vertices from piece_start[i] up to piece_start[i + 1] */

  float *areas;      /* a third of each vertex's triangles */
  guint *link_start; /* likewise, each vertex's links */
  TrHeatLink *links;
  GArray *rim; /* if it is flat, a TrTriangle (a, b, b) for each edge of only one triangle */
} TrHeatMesh;

/* Fills in the first group of fields. Returns FALSE if it is cancelled. */
gboolean tr_heat_mesh_weld(TrHeatMesh *mesh, TrSurface *const *surfaces, guint n_surfaces,
                           TrProgress *progress);
/* Fills in the rest. */
void tr_heat_mesh_link(TrHeatMesh *mesh);
/* About how far each vertex of a flat mesh is from the rim. */
float *tr_heat_mesh_depths(const TrHeatMesh *mesh);
void tr_heat_mesh_clear(TrHeatMesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrHeatMesh, tr_heat_mesh_clear)
