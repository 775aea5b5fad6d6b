/* Moves a surface's vertices by its morphs, and then by its joints. */
#pragma once

#include "solvers/affine.h"
#include "src/model/surface.h"

typedef enum { TR_BLEND_LINEAR, TR_BLEND_DUAL } TrBlend;

typedef struct {
  const TrSurface *surface;
  /* Where each joint takes a vertex. With only one, the weights are not read. */
  const TrAffine *joints;
  guint n_joints;
  const double *morph_weights; /* one for each morph, or NULL for none */
  TrBlend blend;
  gboolean is_portable; /* does without the vector instructions that only some processors have */
} TrDeformation;

/* Both arrays have room for one vertex to spare. Normals are about of unit length. */
void tr_deform(const TrDeformation *deformation, TrFloat3 *positions, TrFloat3 *normals);
