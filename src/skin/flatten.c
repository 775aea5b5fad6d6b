#include "src/skin/flatten.h"

#include "solvers/lists.h"
#include "src/model/joints.h"
#include "src/skin/deform.h"

void tr_node_joints(const TrAsset *asset, guint node, const TrAffine *places, GArray *joints)
{
  g_array_set_size(joints, 0);
  if (tr_asset_node(asset, node)->armature == TR_NONE) {
    g_array_append_val(joints, places[node]);
    return;
  }
  const TrArmature *armature = tr_asset_armature(asset, tr_asset_node(asset, node)->armature);
  for (guint i = 0; i < armature->joints->len; i++) {
    const TrArmatureJoint *joint = tr_armature_joint(armature, i);
    const TrAffine map = tr_affine_times(places[joint->node], joint->unbind);
    g_array_append_val(joints, map);
  }
}

TrAffine tr_vertex_map(const TrSurface *surface, guint vertex, const GArray *joints)
{
  const TrWeights *weights = &surface->weights;
  if (joints->len == 1)
    return g_array_index(joints, TrAffine, 0);
  TrAffine sum = {0};
  for (gsize i = (gsize)vertex * weights->width; i < (vertex + 1UL) * weights->width; i++) {
    const TrAffine map = g_array_index(joints, TrAffine, weights->joints[i]);
    const double share = weights->weights[i];
    sum = (TrAffine){tr_add_scaled(sum.x, map.x, share), tr_add_scaled(sum.y, map.y, share),
                     tr_add_scaled(sum.z, map.z, share),
                     tr_add_scaled(sum.origin, map.origin, share)};
  }
  return sum;
}

/* Whether the joints move it by more than the rounding of a file's numbers. */
static gboolean is_moved(const TrDeformation *deformation)
{
  double size = 0;
  for (guint v = 0; v < deformation->surface->n_vertices; v++)
    size = fmax(size, tr_length(tr_widen(deformation->surface->positions[v])));
  for (guint i = 0; i < deformation->n_joints; i++)
    if (!tr_affine_is_identity(deformation->joints[i], size, 5e-7))
      return TRUE;
  return FALSE;
}

static TrMorph deformed(const TrDeformation *deformation)
{
  const guint n = deformation->surface->n_vertices;
  const TrMorph shape = {tr_shared_new(TrFloat3, n), tr_shared_new(TrFloat3, n)};
  tr_deform(deformation, shape.positions, shape.normals);
  return shape;
}

static void subtract(TrFloat3 *from, const TrFloat3 *base, guint n)
{
  for (guint v = 0; v < n; v++)
    from[v] = tr_narrow(tr_sub(tr_widen(from[v]), tr_widen(base[v])));
}

static void bake(TrSurface *surface, const GArray *joints)
{
  g_auto(TrSurface) old = tr_surface_copy(surface);
  TrDeformation deformation = {
      .surface = &old, .joints = &g_array_index(joints, TrAffine, 0), .n_joints = joints->len};
  tr_weights_clear(&surface->weights);
  if (!is_moved(&deformation))
    return;
  const TrMorph base = deformed(&deformation);
  g_autofree double *weights = g_new0(double, old.n_morphs + 1);
  deformation.morph_weights = weights;
  for (guint i = 0; i < old.n_morphs; i++) {
    weights[i] = 1;
    tr_shared_clear(&surface->morphs[i].positions);
    tr_shared_clear(&surface->morphs[i].normals);
    surface->morphs[i] = deformed(&deformation);
    subtract(surface->morphs[i].positions, base.positions, old.n_vertices);
    subtract(surface->morphs[i].normals, base.normals, old.n_vertices);
    weights[i] = 0;
  }
  tr_shared_clear(&surface->positions);
  tr_shared_clear(&surface->normals);
  surface->positions = base.positions;
  surface->normals = base.normals;
  for (guint v = 0; v < old.n_vertices; v++)
    surface->normals[v] = tr_narrow(tr_unit(tr_widen(surface->normals[v])));
  if (tr_affine_determinant(deformation.joints[0]) < 0)
    tr_surface_turn_inside_out(surface);
}

/* Only joints keep their names, so that a bone finds no other node that has its name. */
static void empty_nodes(TrAsset *flat, const TrAsset *asset)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  g_autofree gboolean *is_joint = g_new0(gboolean, flat->nodes->len + 1);
  for (guint i = 0; i < joints->len; i++)
    is_joint[g_array_index(joints, guint, i)] = TRUE;
  for (guint i = 0; i < flat->nodes->len; i++) {
    TrNode *node = tr_asset_node(flat, i);
    if (!is_joint[i] && node->mesh != TR_NONE)
      g_clear_pointer(&node->name, g_free);
    node->mesh = node->armature = TR_NONE;
  }
}

static void follow_meshes(const TrAsset *flat, const guint *new_node)
{
  for (guint c = 0; c < flat->clips->len; c++) {
    const GArray *channels = tr_asset_clip(flat, c)->channels;
    for (guint i = 0; i < channels->len; i++) {
      TrChannel *channel = &g_array_index(channels, TrChannel, i);
      if (channel->moves == TR_MOVES_MORPHS)
        channel->node = new_node[channel->node];
    }
  }
}

TrAsset *tr_asset_flatten(const TrAsset *asset)
{
  TrAsset *flat = tr_asset_copy(asset);
  g_array_set_size(flat->meshes, 0);
  g_array_set_size(flat->armatures, 0);
  g_ptr_array_set_size(flat->notes, 0);
  empty_nodes(flat, asset);
  if (flat->clips->len == 0)
    g_array_set_size(flat->nodes, 0);
  g_autofree TrAffine *places = tr_asset_places(asset);
  g_autofree guint *new_node = tr_index_map_new(asset->nodes->len);
  g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(TrAffine));
  for (guint i = 0; i < asset->nodes->len; i++) {
    const TrNode *node = tr_asset_node(asset, i);
    if (node->mesh == TR_NONE)
      continue;
    new_node[i] = flat->nodes->len;
    tr_asset_add_node(flat, node->name, TR_NONE)->mesh = flat->meshes->len;
    const TrMesh *mesh = tr_asset_add_mesh_like(flat, tr_asset_mesh(asset, node->mesh), 0);
    tr_node_joints(asset, i, places, joints);
    for (guint s = 0; s < mesh->surfaces->len; s++)
      bake(tr_mesh_surface(mesh, s), joints);
  }
  follow_meshes(flat, new_node);
  return flat;
}
