/* A limb to weigh: an open tube along x. */
#pragma once

#include "src/model/surface.h"

typedef struct {
  double length, radius, z;
  guint n_rings, n_around;
} Tube;

/* Ring by ring, from x = 0. */
static inline TrSurface tube_new(Tube tube)
{
  const guint n = tube.n_around;
  const TrSurface surface = tr_surface_new(tube.n_rings * n, 2 * (tube.n_rings - 1) * n, TR_NONE);
  for (guint ring = 0, v = 0; ring < tube.n_rings; ring++)
    for (guint k = 0; k < n; k++, v++) {
      const TrVec3 out = tr_polar(tube.radius, 2 * G_PI * k / n);
      surface.positions[v] =
          tr_narrow(tr_vec(tube.length * ring / (tube.n_rings - 1), out.x, out.y + tube.z));
      const guint next = ring * n + (k + 1) % n;
      if (ring + 1 < tube.n_rings) {
        surface.triangles[2 * (gsize)v] = (TrTriangle){{v, next, next + n}};
        surface.triangles[2 * (gsize)v + 1] = (TrTriangle){{v, next + n, v + n}};
      }
    }
  return surface;
}
