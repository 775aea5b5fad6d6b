#include "src/model/joints.h"

#include "src/model/document.h"

static void list_once(GArray *joints, gboolean *is_listed, guint node)
{
  if (!is_listed[node])
    tr_indices_add(joints, node);
  is_listed[node] = TRUE;
}

GArray *tr_asset_joints(const TrAsset *asset)
{
  GArray *joints = tr_indices_new();
  g_autofree gboolean *is_listed = g_new0(gboolean, asset->nodes->len + 1);
  for (guint a = 0; a < asset->armatures->len; a++)
    for (guint j = 0; j < tr_asset_armature(asset, a)->joints->len; j++)
      list_once(joints, is_listed, tr_armature_joint(tr_asset_armature(asset, a), j)->node);
  for (guint c = 0; asset->armatures->len == 0 && c < asset->clips->len; c++) {
    const GArray *channels = tr_asset_clip(asset, c)->channels;
    for (guint i = 0; i < channels->len; i++)
      if (g_array_index(channels, TrChannel, i).moves <= TR_MOVES_ROTATION)
        list_once(joints, is_listed, g_array_index(channels, TrChannel, i).node);
  }
  return joints;
}

GArray *tr_asset_order_joints(const TrAsset *asset, const GArray *joints, guint *parents)
{
  GArray *order = tr_indices_new();
  g_autofree guint *nodes = tr_asset_order(asset);
  g_autofree guint *nearest = tr_index_map_new(asset->nodes->len);
  for (guint j = 0; j < joints->len; j++)
    nearest[g_array_index(joints, guint, j)] = j;
  for (guint i = 0; i < asset->nodes->len; i++) {
    const guint parent = tr_asset_node(asset, nodes[i])->parent;
    const guint above = parent == TR_NONE ? TR_NONE : nearest[parent];
    if (nearest[nodes[i]] == TR_NONE) {
      nearest[nodes[i]] = above;
    } else {
      parents[nearest[nodes[i]]] = above;
      tr_indices_add(order, nearest[nodes[i]]);
    }
  }
  return order;
}

void tr_asset_add_armature_of_all(TrAsset *asset)
{
  g_autofree TrAffine *places = tr_asset_places(asset);
  GArray *joints = tr_asset_add_armature(asset, NULL)->joints;
  for (guint i = 0; i < asset->nodes->len; i++)
    g_array_append_vals(joints, &(TrArmatureJoint){i, tr_affine_inverse(places[i])}, 1);
}

static gboolean can_be_name(const char *name)
{
  return name && *name && g_utf8_validate(name, -1, NULL) && !strchr(name, '\r') &&
         g_utf8_strlen(name, -1) <= TR_LONGEST_NAME;
}

void tr_asset_name_joints(TrAsset *asset)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < joints->len; i++) {
    const char *name = tr_asset_node(asset, g_array_index(joints, guint, i))->name;
    if (can_be_name(name))
      g_hash_table_replace(
          counts, g_strdup(name),
          GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1));
  }
  for (guint i = 0; i < joints->len; i++) {
    TrNode *node = tr_asset_node(asset, g_array_index(joints, guint, i));
    if (can_be_name(node->name) && GPOINTER_TO_UINT(g_hash_table_lookup(counts, node->name)) == 1)
      continue;
    GString *name = g_string_new(NULL);
    g_string_printf(name, "node_%u", g_array_index(joints, guint, i));
    while (g_hash_table_contains(counts, name->str))
      g_string_append_c(name, '_');
    g_free(node->name);
    node->name = g_string_free(name, FALSE);
  }
}

TrAsset *tr_asset_rename_joint(const TrAsset *asset, const char *old_name, const char *new_name)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  guint renamed = TR_NONE;
  guint namesake = TR_NONE;
  for (guint i = 0; i < joints->len; i++) {
    const guint node = g_array_index(joints, guint, i);
    if (g_strcmp0(tr_asset_node(asset, node)->name, old_name) == 0)
      renamed = node;
    else if (g_strcmp0(tr_asset_node(asset, node)->name, new_name) == 0)
      namesake = node;
  }
  if (renamed == TR_NONE || g_str_equal(old_name, new_name))
    return NULL;
  TrAsset *copy = tr_asset_copy(asset);
  g_free(tr_asset_node(copy, renamed)->name);
  tr_asset_node(copy, renamed)->name = g_strdup(new_name);
  /* Its bone is gone, or the name would not have been free. */
  if (namesake != TR_NONE)
    g_clear_pointer(&tr_asset_node(copy, namesake)->name, g_free);
  tr_asset_name_joints(copy);
  return copy;
}

gboolean tr_asset_is_rigged(const TrAsset *asset)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  g_autofree guint *order = tr_asset_order(asset);
  g_autofree gboolean *is_carried = g_new0(gboolean, asset->nodes->len + 1);
  for (guint i = 0; i < joints->len; i++)
    is_carried[g_array_index(joints, guint, i)] = TRUE;
  for (guint i = 0; i < asset->nodes->len; i++) {
    const TrNode *node = tr_asset_node(asset, order[i]);
    is_carried[order[i]] |= node->parent != TR_NONE && is_carried[node->parent];
    if (node->mesh != TR_NONE && (is_carried[order[i]] || node->armature != TR_NONE))
      return TRUE;
  }
  return FALSE;
}

/* Where the node takes a vertex, or its first joint does. */
static TrAffine map_of(const TrAsset *asset, guint node, const TrAffine *places)
{
  const guint armature = tr_asset_node(asset, node)->armature;
  if (armature == TR_NONE)
    return places[node];
  const TrArmatureJoint *joint = tr_armature_joint(tr_asset_armature(asset, armature), 0);
  return tr_affine_times(places[joint->node], joint->unbind);
}

gboolean tr_asset_is_flat(const TrAsset *asset)
{
  g_autofree TrAffine *places = tr_asset_places(asset);
  double z = NAN;
  for (guint i = 0; i < asset->nodes->len; i++) {
    if (tr_asset_node(asset, i)->mesh == TR_NONE)
      continue;
    const TrMesh *mesh = tr_asset_mesh(asset, tr_asset_node(asset, i)->mesh);
    const TrAffine map = map_of(asset, i, places);
    for (guint s = 0; s < mesh->surfaces->len; s++) {
      const TrSurface *surface = tr_mesh_surface(mesh, s);
      const TrVec3 first = tr_affine_point(map, tr_widen(surface->positions[0]));
      if (tr_affine_tilts(map) || !tr_surface_is_flat(surface) ||
          fabs(first.z - z) > 1e-6 * tr_length(first))
        return FALSE;
      z = first.z;
    }
  }
  return TRUE;
}

void tr_asset_name_morphs(TrAsset *asset)
{
  g_autoptr(GHashTable) weight_of = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint m = 0; m < asset->meshes->len; m++) {
    const TrMesh *mesh = tr_asset_mesh(asset, m);
    for (guint i = 0; i < mesh->morph_names->len; i++) {
      g_autofree char *given = mesh->morph_names->pdata[i];
      char *name = g_strdelimit(g_utf8_make_valid(given, -1), "\r", ' ');
      double *weight = &g_array_index(mesh->morph_weights, double, i);
      for (const double *other = NULL;
           (other = g_hash_table_lookup(weight_of, name)) && *other != *weight;) {
        g_autofree char *taken = name;
        name = g_strdup_printf("%s_%u", taken, m + 1);
      }
      mesh->morph_names->pdata[i] = name;
      g_hash_table_insert(weight_of, name, weight);
    }
  }
}
