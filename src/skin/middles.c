#include "src/skin/middles.h"

#include "solvers/bounds.h"
#include "solvers/lists.h"
#include "src/model/joints.h"
#include "src/skin/flatten.h"

/* For each node, the nearest joint among itself and its ancestors, or TR_NONE. */
static guint *list_holders(const TrAsset *asset)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  g_autofree guint *order = tr_asset_order(asset);
  guint *holders = tr_index_map_new(asset->nodes->len);
  for (guint j = 0; j < joints->len; j++)
    holders[g_array_index(joints, guint, j)] = g_array_index(joints, guint, j);
  for (guint i = 0; i < asset->nodes->len; i++) {
    const guint parent = tr_asset_node(asset, order[i])->parent;
    if (holders[order[i]] == TR_NONE && parent != TR_NONE)
      holders[order[i]] = holders[parent];
  }
  return holders;
}

static void add_surface(const TrSurface *surface, const TrArmature *armature, guint holder,
                        const GArray *maps, TrBounds *extents)
{
  for (gsize v = 0; v < surface->n_vertices; v++) {
    const guint joint = armature ? surface->weights.joints[v * surface->weights.width] : 0;
    tr_bounds_add(
        &extents[armature ? tr_armature_joint(armature, joint)->node : holder],
        tr_affine_point(g_array_index(maps, TrAffine, joint), tr_widen(surface->positions[v])), 0);
  }
}

TrVec3 *tr_asset_middles(const TrAsset *asset)
{
  const guint n = asset->nodes->len;
  g_autofree TrAffine *places = tr_asset_places(asset);
  g_autofree guint *holders = list_holders(asset);
  g_autofree TrBounds *extents = tr_bounds_new_array(n);
  g_autoptr(GArray) maps = g_array_new(FALSE, FALSE, sizeof(TrAffine));
  for (guint i = 0; i < n; i++) {
    const TrNode *node = tr_asset_node(asset, i);
    if (node->mesh == TR_NONE || (node->armature == TR_NONE && holders[i] == TR_NONE))
      continue;
    const TrMesh *mesh = tr_asset_mesh(asset, node->mesh);
    tr_node_joints(asset, i, places, maps);
    for (guint s = 0; s < mesh->surfaces->len; s++)
      add_surface(tr_mesh_surface(mesh, s),
                  node->armature == TR_NONE ? NULL : tr_asset_armature(asset, node->armature),
                  holders[i], maps, extents);
  }
  TrVec3 *middles = g_new0(TrVec3, n + 1);
  for (guint i = 0; i < n; i++)
    middles[i] = tr_bounds_middle_or(extents[i], places[i].origin);
  return middles;
}
