#include "src/formats/gltf-writer.h"

/* Takes the item, and returns its index in the root's list, where it is added only if it is new. */
static guint find_or_add(TrGltfWriter *writer, const char *list, json_t *item)
{
  const json_t *items = json_object_get(writer->root, list);
  for (guint i = 0; i < json_array_size(items); i++)
    if (json_equal(json_array_get(items, i), item)) {
      json_decref(item);
      return i;
    }
  return tr_gltf_append(writer->root, list, item);
}

static json_t *use_texture(TrGltfWriter *writer, const TrTexture *texture)
{
  json_t *sampler = json_object();
  tr_gltf_set_whole(sampler, "magFilter", texture->is_blocky ? TR_GLTF_NEAREST : TR_GLTF_LINEAR);
  tr_gltf_set_whole(sampler, "wrapS", tr_gltf_wraps[texture->wrap_u]);
  tr_gltf_set_whole(sampler, "wrapT", tr_gltf_wraps[texture->wrap_v]);
  json_t *json = json_object();
  tr_gltf_set_whole(json, "sampler", find_or_add(writer, "samplers", sampler));
  tr_gltf_set_whole(json, "source", tr_gltf_add_image(writer, texture->image));
  return json_pack("{si}", "index", (int)find_or_add(writer, "textures", json));
}

static void set_shares(TrGltfWriter *writer, json_t *object, const char *key, const double *shares,
                       guint n)
{
  double clamped[4];
  for (guint i = 0; i < MAX(n, 1); i++)
    clamped[i] = fmin(fmax(shares[i], 0), 1);
  tr_gltf_set_numbers(writer, object, key, clamped, n);
}

static json_t *write_material(TrGltfWriter *writer, const TrMaterial *material)
{
  json_t *json = tr_gltf_named(material->name);
  json_t *metallic = json_object();
  json_object_set_new(json, "pbrMetallicRoughness", metallic);
  set_shares(writer, metallic, "baseColorFactor", material->colour, 4);
  set_shares(writer, metallic, "metallicFactor", &material->metal, 0);
  set_shares(writer, metallic, "roughnessFactor", &material->roughness, 0);
  set_shares(writer, json, "emissiveFactor", material->glow, 3);
  for (guint map = 0; map < TR_N_MAPS; map++)
    if (material->maps[map].image)
      json_object_set_new(map <= TR_MAP_METAL ? metallic : json, tr_gltf_maps[map],
                          use_texture(writer, &material->maps[map]));
  json_object_set_new(json, "alphaMode", json_string(tr_gltf_alphas[material->alpha]));
  if (material->alpha == TR_ALPHA_MASK)
    set_shares(writer, json, "alphaCutoff", &material->cutoff, 0);
  json_object_set_new(json, "doubleSided", json_boolean(material->is_two_sided));
  if (material->is_unlit) {
    json_object_set_new(json, "extensions", json_pack("{s{}}", "KHR_materials_unlit"));
    find_or_add(writer, "extensionsUsed", json_string("KHR_materials_unlit"));
  }
  return json;
}

void tr_gltf_write_materials(TrGltfWriter *writer)
{
  for (guint i = 0; i < writer->asset->materials->len; i++)
    tr_gltf_append(writer->root, "materials",
                   write_material(writer, tr_asset_material(writer->asset, i)));
}
