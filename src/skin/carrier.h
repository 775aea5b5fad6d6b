/* Carriers are the bodies that skins can follow: all bones, and the links that have a rest pose. */
#pragma once

#include "src/assembly/assembly.h"

typedef struct {
  TrId id;
  char *name;
  guint parent; /* an earlier carrier, or TR_NONE */
  guint bone;   /* of the system, or TR_NONE for a link */
  guint n_points;
  guint *anchors;
  TrVec3 *rest;
} TrCarrier;

/* An array of TrCarrier. */
GArray *tr_carriers_new(const TrAssembly *assembly);

static inline const TrCarrier *tr_carrier(const GArray *carriers, guint index)
{
  return &g_array_index(carriers, TrCarrier, index);
}

/* From rest to a pose. */
TrAffine tr_carrier_motion(const TrCarrier *carrier, const TrState *state);

/* How far a place is from it, at rest. */
double tr_carrier_distance(const TrCarrier *carrier, TrVec3 at);

/* A table for tr_carrier_named(), which gives TR_NONE for NULL or a name that none has. */
GHashTable *tr_carriers_by_name(const GArray *carriers);
guint tr_carrier_named(GHashTable *by_name, const char *name);
