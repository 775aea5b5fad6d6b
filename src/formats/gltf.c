#include "src/formats/gltf.h"

const char *const tr_gltf_moves[] = {"translation", "rotation", "scale", "weights", NULL};
const char *const tr_gltf_betweens[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
const char *const tr_gltf_alphas[] = {"OPAQUE", "MASK", "BLEND", NULL};
const char *const tr_gltf_maps[TR_N_MAPS] = {"baseColorTexture", "metallicRoughnessTexture",
                                             "normalTexture", "occlusionTexture",
                                             "emissiveTexture"};
const guint tr_gltf_wraps[3] = {10497, 33071, 33648};

guint tr_gltf_component_size(TrGltfComponent component)
{
  switch (component) {
  case TR_GLTF_INT8:
  case TR_GLTF_UINT8:
    return 1;
  case TR_GLTF_INT16:
  case TR_GLTF_UINT16:
    return 2;
  case TR_GLTF_UINT32:
  case TR_GLTF_FLOAT:
    return 4;
  }
  return 0;
}

const char *tr_gltf_type(guint width)
{
  static const char *const types[] = {"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"};
  return types[width < G_N_ELEMENTS(types) ? width : 0];
}
