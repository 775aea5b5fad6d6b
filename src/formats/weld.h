/* For STL and for assimp, which give each corner of each face a vertex of its own. */
#pragma once

#include "src/model/surface.h"

/* Makes one vertex of those that agree in everything. The triangles must be the surface's own. */
void tr_surface_merge_vertices(TrSurface *surface);
/* Finds normals for loose triangles: smooth, except at sharp edges. */
void tr_surface_smooth_facets(TrSurface *surface);
