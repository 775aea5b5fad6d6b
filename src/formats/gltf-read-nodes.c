#include "solvers/lists.h"
#include "src/formats/gltf-reader.h"
#include "src/formats/mend.h"

#include <float.h>
#include <glib/gi18n-lib.h>

/* From a 4 x 4 matrix, column by column. */
#define AFFINE(m)                                                                                  \
  ((TrAffine){{(m)[0], (m)[1], (m)[2]},                                                            \
              {(m)[4], (m)[5], (m)[6]},                                                            \
              {(m)[8], (m)[9], (m)[10]},                                                           \
              {(m)[12], (m)[13], (m)[14]}})

void tr_gltf_read_skin(TrGltfReader *reader, const json_t *json)
{
  const TrArmature *armature = tr_asset_add_armature(reader->asset, tr_gltf_name(json));
  const guint n = tr_gltf_count(reader, json, "joints", TR_MOST_JOINTS);
  const json_t *accessor = json_object_get(json, "inverseBindMatrices");
  guint n_matrices = 0;
  float *matrices = accessor ? tr_gltf_floats(reader, accessor, 16, &n_matrices) : NULL;
  if (n == 0)
    tr_gltf_refuse(reader, "joints");
  else if (accessor && n_matrices < n)
    tr_gltf_fail(reader, _("It has %u joints, but matrices for only %u."), n, n_matrices);
  tr_gltf_spend(reader, n * sizeof(TrArmatureJoint));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (gsize i = 0; i < n && tr_gltf_ok(reader); i++) {
    const TrArmatureJoint joint = {
        tr_gltf_index(reader, json_array_get(json_object_get(json, "joints"), i), "nodes"),
        matrices ? AFFINE(matrices + 16 * i) : TR_IDENTITY};
    if (!g_hash_table_add(seen, GUINT_TO_POINTER(joint.node)))
      tr_gltf_fail(reader, _("It lists nodes[%u] as a joint twice."), joint.node);
    g_array_append_val(armature->joints, joint);
  }
  tr_shared_clear(&matrices);
}

static TrPlacement read_placement(TrGltfReader *reader, const json_t *json)
{
  if (json_object_get(json, "matrix")) {
    double matrix[16] = {0};
    tr_gltf_numbers(reader, json, "matrix", matrix, 16);
    TrPlacement placement = tr_placement_of(AFFINE(matrix));
    placement.rotation = tr_mend_turn(placement.rotation);
    return placement;
  }
  double move[] = {0, 0, 0};
  double turn[] = {0, 0, 0, 1};
  double scale[] = {1, 1, 1};
  tr_gltf_numbers(reader, json, "translation", move, 3);
  tr_gltf_numbers(reader, json, "rotation", turn, 4);
  tr_gltf_numbers(reader, json, "scale", scale, 3);
  return (TrPlacement){{move[0], move[1], move[2]},
                       tr_mend_turn((TrQuat){turn[3], {turn[0], turn[1], turn[2]}}),
                       {scale[0], scale[1], scale[2]}};
}

void tr_gltf_read_node(TrGltfReader *reader, const json_t *json)
{
  TrNode *node = tr_asset_add_node(reader->asset, tr_gltf_name(json), TR_NONE);
  node->local = read_placement(reader, json);
  node->mesh = tr_gltf_index(reader, json_object_get(json, "mesh"), "meshes");
  node->armature = tr_gltf_index(reader, json_object_get(json, "skin"), "skins");
  if (node->mesh == TR_NONE)
    return;
  const GArray *weights = tr_asset_mesh(reader->asset, node->mesh)->morph_weights;
  if (weights->len > 0)
    tr_gltf_numbers(reader, json, "weights", &g_array_index(weights, double, 0), weights->len);
}

static void adopt_children(TrGltfReader *reader, guint parent)
{
  const json_t *json = json_array_get(json_object_get(reader->root, "nodes"), parent);
  const guint n = tr_gltf_count(reader, json, "children", TR_MOST_NODES);
  for (guint i = 0; i < n; i++) {
    const guint child =
        tr_gltf_index(reader, json_array_get(json_object_get(json, "children"), i), "nodes");
    if (child == TR_NONE)
      return;
    if (tr_asset_node(reader->asset, child)->parent != TR_NONE)
      tr_gltf_fail(reader, _("Its child nodes[%u] has a parent already."), child);
    tr_asset_node(reader->asset, child)->parent = parent;
  }
}

/* Climbs from each node until it meets a climb: an earlier one, or in a loop its own. */
static void refuse_loops(TrGltfReader *reader)
{
  g_autofree guint *climbed_from = tr_index_map_new(reader->asset->nodes->len);
  for (guint start = 0; start < reader->asset->nodes->len; start++) {
    guint at = start;
    for (; at != TR_NONE && climbed_from[at] == TR_NONE;
         at = tr_asset_node(reader->asset, at)->parent)
      climbed_from[at] = start;
    reader->item = at;
    if (at != TR_NONE && climbed_from[at] == start)
      tr_gltf_fail(reader, _("It is its own ancestor."));
  }
}

static void hide_other_scenes(TrGltfReader *reader)
{
  const json_t *scene = tr_gltf_follow(reader, reader->root, "scene", "scenes");
  scene = scene ? scene : json_array_get(json_object_get(reader->root, "scenes"), 0);
  if (!scene)
    return;
  const guint n_nodes = reader->asset->nodes->len;
  g_autofree gboolean *is_shown = g_new0(gboolean, n_nodes + 1);
  const guint n_roots = tr_gltf_count(reader, scene, "nodes", TR_MOST_NODES);
  for (guint i = 0; i < n_roots; i++) {
    const guint root =
        tr_gltf_index(reader, json_array_get(json_object_get(scene, "nodes"), i), "nodes");
    is_shown[MIN(root, n_nodes)] = TRUE;
  }
  g_autofree guint *order = tr_asset_order(reader->asset);
  for (guint i = 0; i < n_nodes; i++) {
    TrNode *node = tr_asset_node(reader->asset, order[i]);
    is_shown[order[i]] |= node->parent != TR_NONE && is_shown[node->parent];
    if (!is_shown[order[i]] && node->mesh != TR_NONE) {
      tr_asset_note(reader->asset, _("Meshes outside the file's main scene are not shown."));
      node->mesh = TR_NONE;
    }
  }
}

/* 0 if it has no weights. */
static guint count_joints(const TrMesh *mesh)
{
  guint n = 0;
  for (guint i = 0; i < mesh->surfaces->len; i++) {
    const TrSurface *surface = tr_mesh_surface(mesh, i);
    for (gsize k = 0; k < (gsize)surface->n_vertices * surface->weights.width; k++)
      n = MAX(n, surface->weights.joints[k] + 1U);
  }
  return n;
}

static void check_skin(TrGltfReader *reader, TrNode *node, const TrMesh *mesh)
{
  const guint n_needed = count_joints(mesh);
  const guint n_joints = tr_asset_armature(reader->asset, node->armature)->joints->len;
  if (n_needed > n_joints)
    tr_gltf_fail(reader, _("Its mesh follows joint %u, but its skin has only %u."), n_needed - 1,
                 n_joints);
  if (n_needed == 0) {
    tr_asset_note(reader->asset, _("A skin is ignored, because its mesh has no weights."));
    node->armature = TR_NONE;
  }
}

/* A mesh counts against the limits as often as it is shown. */
static void check_nodes(TrGltfReader *reader)
{
  g_autofree TrAffine *places = tr_asset_places(reader->asset);
  guint64 n_vertices = 0;
  guint64 n_triangles = 0;
  for (guint i = 0; i < reader->asset->nodes->len && tr_gltf_ok(reader); i++) {
    TrNode *node = tr_asset_node(reader->asset, i);
    reader->item = i;
    if (!(tr_length(places[i].x) + tr_length(places[i].y) + tr_length(places[i].z) +
              tr_length(places[i].origin) <=
          FLT_MAX))
      tr_gltf_fail(reader, _("It is too large or too far away to be placed."));
    if (node->mesh == TR_NONE) {
      node->armature = TR_NONE;
      continue;
    }
    const TrMesh *mesh = tr_asset_mesh(reader->asset, node->mesh);
    for (guint k = 0; k < mesh->surfaces->len; k++) {
      n_vertices += tr_mesh_surface(mesh, k)->n_vertices;
      n_triangles += tr_mesh_surface(mesh, k)->n_triangles;
    }
    if (tr_source_allows(reader->source, n_vertices, n_triangles) && node->armature != TR_NONE)
      check_skin(reader, node, mesh);
  }
}

void tr_gltf_link_nodes(TrGltfReader *reader)
{
  reader->list = "nodes";
  for (reader->item = 0; reader->item < reader->asset->nodes->len; reader->item++)
    adopt_children(reader, reader->item);
  refuse_loops(reader);
  reader->list = NULL;
  if (!tr_gltf_ok(reader))
    return;
  hide_other_scenes(reader);
  reader->list = "nodes";
  check_nodes(reader);
  reader->list = NULL;
}
