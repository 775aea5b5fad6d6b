#include "src/formats/gltf-writer.h"
#include "src/formats/mend.h"

static void set_attribute(TrGltfWriter *writer, json_t *attributes, const char *key, GBytes *data,
                          TrGltfLayout layout)
{
  layout.target = TR_GLTF_VERTICES;
  layout.has_bounds = g_str_equal(key, "POSITION");
  tr_gltf_set_whole(attributes, key, tr_gltf_add_accessor(writer, data, layout));
}

/* From a shared array, or with NULL all zero. */
static void set_floats(TrGltfWriter *writer, json_t *attributes, const char *key, float *shared,
                       guint n, guint width)
{
  const gsize size = sizeof(float) * n * width;
  set_attribute(writer, attributes, key,
                shared ? tr_gltf_borrow(shared, size) : g_bytes_new_take(g_malloc0(size), size),
                (TrGltfLayout){.component = TR_GLTF_FLOAT, .width = width});
}

/* Sixteen bits of linear light tell all the levels of sRGB apart. */
static void set_colours(TrGltfWriter *writer, json_t *attributes, const TrSurface *surface)
{
  const gsize n = surface->n_vertices;
  guint16 *lights = g_new(guint16, 4 * n);
  for (gsize v = 0; v < n; v++) {
    double parts[4];
    tr_colour_unpack(surface->colours[v], parts);
    for (guint k = 0; k < 4; k++)
      lights[4 * v + k] =
          (guint16)lrint(G_MAXUINT16 * (k < 3 ? tr_srgb_to_light(parts[k]) : parts[k]));
  }
  set_attribute(writer, attributes, "COLOR_0", g_bytes_new_take(lights, 4 * n * sizeof *lights),
                (TrGltfLayout){.component = TR_GLTF_UINT16, .width = 4, .is_normalised = TRUE});
}

/* Four columns of a table. */
static GBytes *take_four(const guint8 *table, gsize item_size, gsize n_rows, gsize width,
                         gsize first)
{
  guint8 *four = g_malloc_n(n_rows, 4 * item_size);
  for (gsize row = 0; row < n_rows; row++)
    memcpy(four + row * 4 * item_size, table + (row * width + first) * item_size, 4 * item_size);
  return g_bytes_new_take(four, n_rows * 4 * item_size);
}

static void set_weights(TrGltfWriter *writer, json_t *attributes, const TrSurface *surface)
{
  const guint n = surface->n_vertices;
  TrWeights tidy = tr_weights_new(n, surface->weights.width);
  memcpy(tidy.joints, surface->weights.joints, sizeof *tidy.joints * n * tidy.width);
  memcpy(tidy.weights, surface->weights.weights, sizeof *tidy.weights * n * tidy.width);
  for (guint v = 0; v < n; v++)
    tr_weights_tidy(&tidy, v);
  for (guint first = 0; first < tidy.width; first += 4) {
    g_autofree char *joints = g_strdup_printf("JOINTS_%u", first / 4);
    g_autofree char *weights = g_strdup_printf("WEIGHTS_%u", first / 4);
    set_attribute(writer, attributes, joints,
                  take_four((const guint8 *)tidy.joints, sizeof(guint16), n, tidy.width, first),
                  (TrGltfLayout){.component = TR_GLTF_UINT16, .width = 4});
    set_attribute(writer, attributes, weights,
                  take_four((const guint8 *)tidy.weights, sizeof(float), n, tidy.width, first),
                  (TrGltfLayout){.component = TR_GLTF_FLOAT, .width = 4});
  }
  tr_weights_clear(&tidy);
}

static gboolean is_textured(const TrAsset *asset, const TrSurface *surface)
{
  for (guint i = 0; i < surface->n_runs; i++)
    for (guint map = 0; map < TR_N_MAPS && surface->runs[i].material != TR_NONE; map++)
      if (tr_asset_material(asset, surface->runs[i].material)->maps[map].image)
        return TRUE;
  return FALSE;
}

/* What all the primitives of a surface have in common. */
static json_t *write_vertices(TrGltfWriter *writer, const TrSurface *surface)
{
  const guint n = surface->n_vertices;
  json_t *attributes = json_object();
  json_t *json = json_pack("{so}", "attributes", attributes);
  set_floats(writer, attributes, "POSITION", (float *)surface->positions, n, 3);
  set_floats(writer, attributes, "NORMAL", (float *)surface->normals, n, 3);
  if (surface->uvs || is_textured(writer->asset, surface))
    set_floats(writer, attributes, "TEXCOORD_0", (float *)surface->uvs, n, 2);
  if (surface->colours)
    set_colours(writer, attributes, surface);
  if (surface->weights.width > 0)
    set_weights(writer, attributes, surface);
  for (guint i = 0; i < surface->n_morphs; i++) {
    json_t *target = json_object();
    set_floats(writer, target, "POSITION", (float *)surface->morphs[i].positions, n, 3);
    if (surface->morphs[i].normals)
      set_floats(writer, target, "NORMAL", (float *)surface->morphs[i].normals, n, 3);
    tr_gltf_append(json, "targets", target);
  }
  return json;
}

static void write_surface(TrGltfWriter *writer, json_t *mesh, const TrSurface *original)
{
  g_auto(TrSurface) surface = tr_surface_copy(original);
  tr_mend_normals(&surface, NULL);
  json_auto_t *common = write_vertices(writer, &surface);
  g_autoptr(GBytes) triangles =
      tr_gltf_borrow(surface.triangles, surface.n_triangles * sizeof(TrTriangle));
  for (guint i = 0; i < surface.n_runs; i++) {
    const TrRun run = surface.runs[i];
    if (run.n == 0)
      continue;
    json_t *json = json_copy(common);
    GBytes *indices = g_bytes_new_from_bytes(triangles, run.first * sizeof(TrTriangle),
                                             run.n * sizeof(TrTriangle));
    const TrGltfLayout layout = {
        .component = TR_GLTF_UINT32, .width = 1, .target = TR_GLTF_INDICES};
    tr_gltf_set_whole(json, "indices", tr_gltf_add_accessor(writer, indices, layout));
    if (run.material != TR_NONE)
      tr_gltf_set_whole(json, "material", run.material);
    /* This also marks where a surface starts, in case the last has equal vertices. */
    if (run.first == 0)
      json_object_set_new(json, "extras",
                          json_pack("{si}", "trammelListed", (int)surface.n_listed));
    tr_gltf_append(mesh, "primitives", json);
  }
}

static void write_morphs(TrGltfWriter *writer, json_t *json, const TrMesh *mesh)
{
  json_t *extras = json_object();
  for (guint i = 0; i < mesh->morph_names->len; i++)
    tr_gltf_append(extras, "targetNames", tr_gltf_text(mesh->morph_names->pdata[i]));
  tr_gltf_set_numbers(writer, json, "weights", &g_array_index(mesh->morph_weights, double, 0),
                      mesh->morph_weights->len);
  json_object_set_new(json, "extras", extras);
}

void tr_gltf_write_meshes(TrGltfWriter *writer)
{
  for (guint i = 0; i < writer->asset->meshes->len; i++) {
    const TrMesh *mesh = tr_asset_mesh(writer->asset, i);
    json_auto_t *json = tr_gltf_named(mesh->name);
    for (guint k = 0; k < mesh->surfaces->len; k++)
      if (tr_mesh_surface(mesh, k)->n_triangles > 0)
        write_surface(writer, json, tr_mesh_surface(mesh, k));
    if (mesh->morph_names->len > 0)
      write_morphs(writer, json, mesh);
    if (json_object_get(json, "primitives"))
      writer->meshes[i] = tr_gltf_append(writer->root, "meshes", json_incref(json));
  }
}
