/* Which joints heat each vertex, and how strongly. */
#pragma once

#include "src/skin/heat-mesh.h"
#include "src/skin/heat.h"

enum { TR_MOST_TIES = 8 };

typedef struct {
  float heat;        /* its area over the square of its distance; 0 if it sees no heater */
  guint16 n_joints;  /* those of the nearest heaters that it sees, which share the heat */
  guint16 is_veiled; /* it sees them only through another piece */
  guint16 joints[TR_MOST_TIES];
} TrHeatSource;

static inline TrVec3 tr_heater_nearest(const TrHeater *heater, TrVec3 at)
{
  const TrVec3 along = tr_sub(heater->to, heater->from);
  const double reach = tr_dot(tr_sub(at, heater->from), along);
  const double whole = tr_dot(along, along);
  if (reach <= 0)
    return heater->from;
  return reach >= whole ? heater->to : tr_add_scaled(heater->from, along, reach / whole);
}

/* One for each vertex, or NULL if it is cancelled. Progress goes from 0.1 to 0.4. */
TrHeatSource *tr_heat_sources(const TrHeatMesh *mesh, const TrHeater *heaters, guint n_heaters,
                              TrProgress *progress);
