/* Cuts a polygon into triangles by clipping its ears. */
#pragma once

#include "src/model/surface.h"

enum { TR_MOST_CORNERS = 1000000 };

/* Appends to an array of TrTriangle, in the same sense as the polygon, which may be concave. The
 * corners are used up. */
void tr_polygon_cut(const TrFloat3 *positions, guint *corners, guint n, GArray *triangles);
