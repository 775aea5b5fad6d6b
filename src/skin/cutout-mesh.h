/* Joins seeds into well-shaped triangles. */
#pragma once

#include "src/model/progress.h"
#include "src/model/surface.h"
#include "src/skin/cutout-shape.h"

/* The constrained Delaunay triangles inside the rings, as an array of TrTriangle in an order that
 * depends only on the seeds. Returns NULL if it is cancelled, or the rings cross. Progress goes
 * from 0.65 to 0.85. */
GArray *tr_delaunay(const TrSeeds *seeds, TrProgress *progress);

/* Adds points until no triangle is thin, but for those in a corner or a strip that is thin too. */
void tr_refine(TrSeeds *seeds, GArray *triangles);
