/* Gives a surface other vertices and triangles. Each new vertex is a mix of up to three old ones,
 * in place, picture, colour, weights and morphs. */
#pragma once

#include "src/model/surface.h"

typedef struct {
  guint from[3];
  double shares[3]; /* they add up to 1 */
} TrMix;

typedef struct {
  TrTriangle triangle;
  guint material;
} TrFace;

/* As it is: arrays of TrMix and of TrFace, to be changed. */
GArray *tr_surface_mixes(const TrSurface *surface);
GArray *tr_surface_faces(const TrSurface *surface);
void tr_surface_remix(TrSurface *surface, const GArray *mixes, const GArray *faces);

TrVec3 tr_mix_vector(const TrFloat3 *vectors, const TrMix *mix);
TrUv tr_mix_uv(const TrUv *uvs, const TrMix *mix);
