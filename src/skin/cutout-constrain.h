/* Forces an edge into a Delaunay triangulation by flipping those that cross it, after Sloan (1993).
 * GTS's own way crashes among slivers, and on points that are in line. */
#pragma once

#include <gts.h>

/* The edge becomes a GtsConstraint. Returns FALSE if a vertex or another constraint is in its way.
 * Neither end may be on the surface's boundary. */
gboolean tr_constrain(GtsSurface *surface, GtsVertex *from, GtsVertex *to);
