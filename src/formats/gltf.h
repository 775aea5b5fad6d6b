/* The numbers and words of glTF 2.0, which its reader and its writer share. */
#pragma once

#include "src/model/asset.h"

/* Buffers are little-endian, and are copied as they are. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { TR_GLB_MAGIC = 0x46546C67, TR_GLB_JSON = 0x4E4F534A, TR_GLB_BINARY = 0x004E4942 };
enum { TR_GLTF_NEAREST = 9728, TR_GLTF_LINEAR = 9729 };

typedef enum {
  TR_GLTF_INT8 = 5120,
  TR_GLTF_UINT8 = 5121,
  TR_GLTF_INT16 = 5122,
  TR_GLTF_UINT16 = 5123,
  TR_GLTF_UINT32 = 5125,
  TR_GLTF_FLOAT = 5126,
} TrGltfComponent;

/* In the order of TrMoves, TrBetween and TrAlpha; each ends with NULL. */
extern const char *const tr_gltf_moves[];
extern const char *const tr_gltf_betweens[];
extern const char *const tr_gltf_alphas[];
/* In the order of TrMap and TrWrap. */
extern const char *const tr_gltf_maps[TR_N_MAPS];
extern const guint tr_gltf_wraps[3];

/* In bytes, or 0 if there is no such component. */
guint tr_gltf_component_size(TrGltfComponent component);
/* The type of an accessor with so many numbers in an element: 1 to 4, or 16. */
const char *tr_gltf_type(guint width);

gboolean tr_glb_save(const TrAsset *asset, const char *path, GError **error);
gboolean tr_gltf_save(const TrAsset *asset, const char *path, GError **error);
