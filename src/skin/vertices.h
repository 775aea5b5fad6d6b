/* Edits the vertices of a flat surface. Its picture stays where it is, and no triangle is ever
 * turned over. Each gives the surface new arrays. */
#pragma once

#include "src/model/surface.h"

/* These two return FALSE, and change nothing, where that cannot be done. */
gboolean tr_surface_move_vertex(TrSurface *surface, guint vertex, TrVec3 to);
/* The vertices after it move up. */
gboolean tr_surface_remove_vertex(TrSurface *surface, guint vertex);

/* Adds a last vertex, where a triangle's corners have these shares. */
void tr_surface_add_vertex(TrSurface *surface, guint triangle, const double *shares);
