#include "src/formats/gltf-reader.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

#define PLAIN_MAPPING ((TrGltfMapping){.scale = {1, 1}})

TrGltfMapping tr_gltf_mapping(const TrGltfReader *reader, guint material)
{
  return material == TR_NONE ? PLAIN_MAPPING
                             : g_array_index(reader->mappings, TrGltfMapping, material);
}

gboolean tr_gltf_mappings_agree(TrGltfMapping a, TrGltfMapping b)
{
  return a.set == b.set && a.rotation == b.rotation && a.offset[0] == b.offset[0] &&
         a.offset[1] == b.offset[1] && a.scale[0] == b.scale[0] && a.scale[1] == b.scale[1];
}

static TrGltfMapping read_mapping(TrGltfReader *reader, const json_t *use)
{
  const json_t *transform = tr_gltf_extension(use, "KHR_texture_transform");
  TrGltfMapping mapping = PLAIN_MAPPING;
  mapping.set =
      tr_gltf_whole(reader, transform, "texCoord", tr_gltf_whole(reader, use, "texCoord", 0));
  tr_gltf_numbers(reader, transform, "offset", mapping.offset, 2);
  tr_gltf_numbers(reader, transform, "scale", mapping.scale, 2);
  tr_gltf_numbers(reader, transform, "rotation", &mapping.rotation, 0);
  return mapping;
}

static TrImage *load_image(TrGltfReader *reader, guint index, gboolean is_drawn)
{
  const json_t *json = json_array_get(json_object_get(reader->root, "images"), index);
  const char *uri = json_string_value(json_object_get(json, "uri"));
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) found =
      uri ? tr_gltf_load_uri(reader, uri, &error) : tr_gltf_view(reader, json);
  const gsize size = found ? g_bytes_get_size(found) : 0;
  if (!tr_gltf_spend(reader, size))
    return NULL;
  /* A copy, so that the image does not keep the whole file in memory. */
  g_autoptr(GBytes) file = found ? g_bytes_new(g_bytes_get_data(found, NULL), size) : NULL;
  g_autofree char *place = g_strdup_printf("images[%u]", index);
  return tr_source_texture(reader->source, uri && !g_str_has_prefix(uri, "data:") ? uri : place,
                           file, error, is_drawn);
}

static TrImage *find_image(TrGltfReader *reader, guint index, gboolean is_drawn)
{
  gpointer image = NULL;
  gpointer key = GUINT_TO_POINTER(2 * index + (is_drawn ? 1 : 0));
  if (!g_hash_table_lookup_extended(reader->images, key, NULL, &image)) {
    image = load_image(reader, index, is_drawn);
    g_hash_table_insert(reader->images, key, image);
  }
  return tr_image_ref(image);
}

static TrWrap read_wrap(TrGltfReader *reader, const json_t *sampler, const char *key)
{
  const guint code = tr_gltf_whole(reader, sampler, key, 0);
  for (guint wrap = 0; wrap < G_N_ELEMENTS(tr_gltf_wraps); wrap++)
    if (code == tr_gltf_wraps[wrap])
      return wrap;
  return TR_WRAP_REPEAT;
}

static TrTexture read_texture(TrGltfReader *reader, const json_t *use, gboolean is_drawn)
{
  const json_t *json = tr_gltf_follow(reader, use, "index", "textures");
  const json_t *sampler = tr_gltf_follow(reader, json, "sampler", "samplers");
  const guint image = tr_gltf_index(reader, json_object_get(json, "source"), "images");
  if (image == TR_NONE) {
    tr_asset_note(reader->asset, _("A texture with no PNG or JPEG picture is left out."));
    return (TrTexture){0};
  }
  return (TrTexture){find_image(reader, image, is_drawn), read_wrap(reader, sampler, "wrapS"),
                     read_wrap(reader, sampler, "wrapT"),
                     tr_gltf_whole(reader, sampler, "magFilter", 0) == TR_GLTF_NEAREST};
}

/* A surface has one set of coordinates, so the first map decides which. */
static void read_maps(TrGltfReader *reader, const json_t *const uses[TR_N_MAPS],
                      TrMaterial *material)
{
  TrGltfMapping chosen = PLAIN_MAPPING;
  gboolean has_chosen = FALSE;
  for (guint map = 0; map < TR_N_MAPS; map++) {
    if (!uses[map])
      continue;
    const TrGltfMapping mapping = read_mapping(reader, uses[map]);
    chosen = has_chosen ? chosen : mapping;
    has_chosen = TRUE;
    if (tr_gltf_mappings_agree(mapping, chosen))
      material->maps[map] = read_texture(reader, uses[map], map == TR_MAP_COLOUR);
    else
      tr_asset_note(reader->asset,
                    _("Maps that need a second set of texture coordinates are left out."));
  }
  g_array_append_val(reader->mappings, chosen);
}

static void read_shares(TrGltfReader *reader, const json_t *object, const char *key, double *shares,
                        guint n)
{
  tr_gltf_numbers(reader, object, key, shares, n);
  for (guint i = 0; i < MAX(n, 1); i++)
    shares[i] = CLAMP(shares[i], 0, 1);
}

void tr_gltf_read_material(TrGltfReader *reader, const json_t *json)
{
  TrMaterial *material = tr_asset_add_material(reader->asset, tr_gltf_name(json));
  const json_t *metallic = json_object_get(json, "pbrMetallicRoughness");
  const json_t *glossy = tr_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
  const json_t *uses[TR_N_MAPS];
  for (guint map = 0; map < TR_N_MAPS; map++)
    uses[map] = json_object_get(map <= TR_MAP_METAL ? metallic : json, tr_gltf_maps[map]);
  if (glossy) {
    double gloss = 1;
    read_shares(reader, glossy, "diffuseFactor", material->colour, 4);
    read_shares(reader, glossy, "glossinessFactor", &gloss, 0);
    material->roughness = 1 - gloss;
    uses[TR_MAP_COLOUR] = json_object_get(glossy, "diffuseTexture");
  } else {
    material->metal = 1;
    read_shares(reader, metallic, "baseColorFactor", material->colour, 4);
    read_shares(reader, metallic, "metallicFactor", &material->metal, 0);
    read_shares(reader, metallic, "roughnessFactor", &material->roughness, 0);
  }
  read_shares(reader, json, "emissiveFactor", material->glow, 3);
  read_shares(reader, json, "alphaCutoff", &material->cutoff, 0);
  material->alpha = tr_gltf_word(reader, json, "alphaMode", tr_gltf_alphas);
  material->is_two_sided = json_is_true(json_object_get(json, "doubleSided"));
  material->is_unlit = tr_gltf_extension(json, "KHR_materials_unlit") != NULL;
  read_maps(reader, uses, material);
}
