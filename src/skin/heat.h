/* Automatic weights, by the bone heat of Baran and Popović (2007). */
#pragma once

#include "src/model/progress.h"
#include "src/model/surface.h"

/* A bone is one of these, and a plate is one for each side. It may have no length. */
typedef struct {
  TrVec3 from, to;
  guint joint;
} TrHeater;

/* Replaces the weights of surfaces that are all in the heaters' space, and that count as one mesh.
 * There is at least one heater. Returns FALSE, with nothing changed, only if it is cancelled.
 * `n_rough` gets how many connected pieces had to be weighted by distance instead. */
gboolean tr_weigh_by_heat(TrSurface *const *surfaces, guint n_surfaces, const TrHeater *heaters,
                          guint n_heaters, guint *n_rough, TrProgress *progress);
