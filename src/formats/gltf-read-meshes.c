#include "src/formats/gltf-reader.h"
#include "src/formats/mend.h"

#include <glib/gi18n-lib.h>

enum { MOST_PRIMITIVES = 1000000 };
typedef enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN } Mode;

/* Primitives in a row that have the same vertices. */
typedef struct {
  const json_t *first; /* NULL before any */
  TrGltfMapping mapping;
  TrSurface surface;
  GArray *triangles, *runs;
} Group;

/* As places in the list of indices. */
static TrTriangle nth_triangle(Mode mode, guint i)
{
  if (mode == MODE_STRIP)
    return (TrTriangle){{i, i + 1 + i % 2, i + 2 - i % 2}};
  return mode == MODE_FAN ? (TrTriangle){{i + 1, i + 2, 0}}
                          : (TrTriangle){{3 * i, 3 * i + 1, 3 * i + 2}};
}

static void add_run(TrGltfReader *reader, const json_t *primitive, Mode mode, guint material,
                    Group *group)
{
  const json_t *accessor = json_object_get(primitive, "indices");
  guint n = accessor ? 0 : group->surface.n_vertices;
  guint32 *indices = accessor ? tr_gltf_wholes(reader, accessor, 1, &n) : NULL;
  const TrRun run = {group->triangles->len, mode == MODE_TRIANGLES ? n / 3 : MAX(n, 2) - 2,
                     material};
  reader->n_triangles += run.n;
  tr_source_allows(reader->source, 0, reader->n_triangles);
  tr_gltf_spend(reader, run.n * sizeof(TrTriangle));
  for (guint i = 0; i < run.n && tr_gltf_ok(reader); i++) {
    TrTriangle triangle = nth_triangle(mode, i);
    for (guint k = 0; indices && k < 3; k++) {
      triangle.corners[k] = indices[triangle.corners[k]];
      if (triangle.corners[k] >= group->surface.n_vertices)
        tr_gltf_fail(reader, _("A triangle uses vertex %u, but there are only %u."),
                     triangle.corners[k], group->surface.n_vertices);
    }
    g_array_append_val(group->triangles, triangle);
  }
  g_array_append_val(group->runs, run);
  tr_shared_clear(&indices);
}

static void close_group(TrGltfReader *reader, Group *group, const TrMesh *mesh)
{
  if (!group->first)
    return;
  TrSurface *surface = &group->surface;
  if (tr_gltf_ok(reader)) {
    tr_surface_take_runs(surface, group->triangles, group->runs);
    tr_mend_normals(surface, NULL);
  }
  g_array_append_val(mesh->surfaces, *surface);
  g_array_set_size(group->triangles, 0);
  g_array_set_size(group->runs, 0);
}

static gboolean has_same(const json_t *one, const json_t *other, const char *key)
{
  const json_t *value = json_object_get(one, key);
  return value ? json_equal(value, json_object_get(other, key)) : !json_object_get(other, key);
}

static gboolean belongs(const Group *group, const json_t *primitive, TrGltfMapping mapping)
{
  return group->first && has_same(group->first, primitive, "attributes") &&
         has_same(group->first, primitive, "targets") &&
         tr_gltf_mappings_agree(group->mapping, mapping) &&
         !json_object_get(json_object_get(primitive, "extras"), "trammelListed");
}

static void read_primitive(TrGltfReader *reader, const json_t *json, Group *group,
                           const TrMesh *mesh)
{
  const guint mode = tr_gltf_whole(reader, json, "mode", MODE_TRIANGLES);
  if (mode < MODE_TRIANGLES) {
    tr_asset_note(reader->asset, _("Points and lines are left out."));
    return;
  }
  if (mode > MODE_FAN)
    tr_gltf_refuse(reader, "mode");
  if (!json_object_get(json_object_get(json, "attributes"), "POSITION"))
    tr_gltf_refuse(reader, "POSITION");
  const guint material = tr_gltf_index(reader, json_object_get(json, "material"), "materials");
  const TrGltfMapping mapping = tr_gltf_mapping(reader, material);
  const guint n_morphs = mesh->morph_names->len;
  if (!belongs(group, json, mapping) &&
      tr_gltf_spend(reader, sizeof(TrSurface) + n_morphs * sizeof(TrMorph))) {
    close_group(reader, group, mesh);
    group->first = json;
    group->mapping = mapping;
    group->surface = (TrSurface){.n_morphs = n_morphs, .morphs = g_new0(TrMorph, n_morphs)};
    tr_gltf_read_vertices(reader, json, mapping, &group->surface);
  }
  add_run(reader, json, mode, material, group);
}

static void name_morphs(TrGltfReader *reader, const json_t *json, TrMesh *mesh, guint n)
{
  const json_t *names = json_object_get(json_object_get(json, "extras"), "targetNames");
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < n; i++) {
    const char *given = json_string_value(json_array_get(names, i));
    char *name =
        given && *given ? g_strdup(given) : g_strdup_printf("morph%u", ++reader->n_unnamed_morphs);
    while (g_hash_table_contains(taken, name)) {
      g_autofree char *repeat = name;
      name = g_strdup_printf("%s_%u", repeat, i + 1);
    }
    g_hash_table_add(taken, name);
    g_ptr_array_add(mesh->morph_names, name);
  }
  g_array_set_size(mesh->morph_weights, n);
  if (n > 0)
    tr_gltf_numbers(reader, json, "weights", &g_array_index(mesh->morph_weights, double, 0), n);
}

static void give_all_weights_or_none(TrGltfReader *reader, const TrMesh *mesh)
{
  gboolean has_weights = FALSE;
  for (guint i = 0; i < mesh->surfaces->len; i++)
    has_weights |= tr_mesh_surface(mesh, i)->weights.width > 0;
  for (guint i = 0; has_weights && i < mesh->surfaces->len; i++) {
    TrSurface *surface = tr_mesh_surface(mesh, i);
    if (surface->weights.width > 0)
      continue;
    tr_asset_note(reader->asset, _("Parts of a skin that have no weights follow its first joint."));
    surface->weights = tr_weights_new(surface->n_vertices, 4);
    for (guint v = 0; v < surface->n_vertices; v++)
      tr_weights_tidy(&surface->weights, v);
  }
}

void tr_gltf_read_mesh(TrGltfReader *reader, const json_t *json)
{
  TrMesh *mesh = tr_asset_add_mesh(reader->asset, tr_gltf_name(json));
  const json_t *primitives = json_object_get(json, "primitives");
  const guint n = tr_gltf_count(reader, json, "primitives", MOST_PRIMITIVES);
  guint n_morphs = 0;
  for (guint i = 0; i < n; i++) {
    const guint n_targets =
        tr_gltf_count(reader, json_array_get(primitives, i), "targets", TR_MOST_MORPHS);
    n_morphs = MAX(n_morphs, n_targets);
  }
  name_morphs(reader, json, mesh, n_morphs);
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(TrTriangle));
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TrRun));
  Group group = {.triangles = triangles, .runs = runs};
  for (guint i = 0; i < n && tr_gltf_ok(reader); i++)
    read_primitive(reader, json_array_get(primitives, i), &group, mesh);
  close_group(reader, &group, mesh);
  if (tr_gltf_ok(reader))
    give_all_weights_or_none(reader, mesh);
}
