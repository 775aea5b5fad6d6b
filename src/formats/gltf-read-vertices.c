#include "src/formats/gltf-reader.h"
#include "src/formats/mend.h"

#include <glib/gi18n-lib.h>

static const json_t *numbered(const json_t *attributes, const char *name, guint number)
{
  g_autofree char *key = g_strdup_printf("%s_%u", name, number);
  return json_object_get(attributes, key);
}

/* NULL if there is no such attribute. */
static TrFloat3 *read_vectors(TrGltfReader *reader, const json_t *attributes, const char *key,
                              guint n)
{
  const json_t *index = json_object_get(attributes, key);
  return index ? (TrFloat3 *)tr_gltf_floats(reader, index, 3, &n) : NULL;
}

static TrUv *read_uvs(TrGltfReader *reader, const json_t *attributes, TrGltfMapping mapping,
                      guint n)
{
  const json_t *index = numbered(attributes, "TEXCOORD", mapping.set);
  TrUv *given = index ? (TrUv *)tr_gltf_floats(reader, index, 2, &n) : NULL;
  mapping.set = 0;
  if (!given || tr_gltf_mappings_agree(mapping, tr_gltf_mapping(reader, TR_NONE)))
    return given;
  TrUv *uvs = tr_shared_new(TrUv, n);
  const TrVec3 turn = tr_polar(1, mapping.rotation);
  for (guint i = 0; i < n; i++) {
    const double u = given[i].u * mapping.scale[0];
    const double v = given[i].v * mapping.scale[1];
    uvs[i] = (TrUv){(float)(mapping.offset[0] + turn.x * u + turn.y * v),
                    (float)(mapping.offset[1] - turn.y * u + turn.x * v)};
  }
  tr_shared_clear(&given);
  if (!tr_floats_are_finite((const float *)uvs, (gsize)2 * n))
    tr_gltf_refuse(reader, "KHR_texture_transform");
  return uvs;
}

static guint32 *read_colours(TrGltfReader *reader, const json_t *attributes, guint n)
{
  const json_t *accessor = tr_gltf_follow(reader, attributes, "COLOR_0", "accessors");
  const char *type = json_string_value(json_object_get(accessor, "type"));
  const guint width = g_strcmp0(type, "VEC3") == 0 ? 3 : 4;
  float *lights =
      accessor ? tr_gltf_floats(reader, json_object_get(attributes, "COLOR_0"), width, &n) : NULL;
  if (!lights)
    return NULL;
  guint32 *colours = tr_shared_new(guint32, n);
  for (gsize v = 0; v < n; v++) {
    const float *at = lights + v * width;
    colours[v] = tr_colour_pack((const double[]){tr_light_to_srgb(at[0]), tr_light_to_srgb(at[1]),
                                                 tr_light_to_srgb(at[2]), width == 4 ? at[3] : 1});
  }
  tr_shared_clear(&lights);
  return colours;
}

static void read_four_weights(TrGltfReader *reader, const json_t *attributes, guint set,
                              const TrSurface *surface)
{
  guint n = surface->n_vertices;
  guint32 *joints = tr_gltf_wholes(reader, numbered(attributes, "JOINTS", set), 4, &n);
  float *shares = tr_gltf_floats(reader, numbered(attributes, "WEIGHTS", set), 4, &n);
  for (gsize i = 0; joints && shares && i < (gsize)4 * n; i++) {
    const gsize place = i / 4 * surface->weights.width + (gsize)4 * set + i % 4;
    surface->weights.joints[place] = (guint16)MIN(joints[i], G_MAXUINT16);
    surface->weights.weights[place] = shares[i];
  }
  tr_shared_clear(&joints);
  tr_shared_clear(&shares);
}

static void read_weights(TrGltfReader *reader, const json_t *attributes, TrSurface *surface)
{
  guint n_sets = 0;
  while (numbered(attributes, "JOINTS", n_sets) || numbered(attributes, "WEIGHTS", n_sets))
    n_sets++;
  if (4 * n_sets > TR_MOST_INFLUENCES)
    tr_gltf_fail(reader, _("Its vertices follow more than the limit of %d joints each."),
                 TR_MOST_INFLUENCES);
  if (n_sets == 0 || !tr_gltf_spend(reader, (guint64)surface->n_vertices * n_sets * 8))
    return;
  surface->weights = tr_weights_new(surface->n_vertices, 4 * n_sets);
  for (guint set = 0; set < n_sets; set++)
    read_four_weights(reader, attributes, set, surface);
  for (guint v = 0; v < surface->n_vertices && tr_gltf_ok(reader); v++)
    tr_weights_tidy(&surface->weights, v);
}

void tr_gltf_read_vertices(TrGltfReader *reader, const json_t *primitive, TrGltfMapping mapping,
                           TrSurface *surface)
{
  const json_t *attributes = json_object_get(primitive, "attributes");
  guint n = 0;
  surface->positions =
      (TrFloat3 *)tr_gltf_floats(reader, json_object_get(attributes, "POSITION"), 3, &n);
  reader->n_vertices += n;
  if (!surface->positions || !tr_source_allows(reader->source, reader->n_vertices, 0))
    return;
  surface->n_vertices = n;
  const guint n_listed =
      tr_gltf_whole(reader, json_object_get(primitive, "extras"), "trammelListed", n);
  surface->n_listed = MIN(n_listed, n);
  surface->normals = read_vectors(reader, attributes, "NORMAL", n);
  surface->uvs = read_uvs(reader, attributes, mapping, n);
  surface->colours = read_colours(reader, attributes, n);
  read_weights(reader, attributes, surface);
  for (guint i = 0; i < surface->n_morphs; i++) {
    const json_t *target = json_array_get(json_object_get(primitive, "targets"), i);
    surface->morphs[i] = (TrMorph){read_vectors(reader, target, "POSITION", n),
                                   read_vectors(reader, target, "NORMAL", n)};
  }
}
