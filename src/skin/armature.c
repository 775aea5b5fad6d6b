#include "src/skin/armature.h"

#include "src/model/joints.h"

static void weigh_rigidly(TrSurface *surface, guint joint)
{
  tr_weights_clear(&surface->weights);
  surface->weights = tr_weights_new(surface->n_vertices, 4);
  for (gsize v = 0; v < surface->n_vertices; v++) {
    surface->weights.joints[4 * v] = (guint16)joint;
    surface->weights.weights[4 * v] = 1;
  }
}

/* The armature lists every joint, because once there is one, clips no longer make nodes joints. */
gboolean tr_asset_give_weights(TrAsset *asset, guint node)
{
  if (tr_asset_node(asset, node)->armature != TR_NONE)
    return TRUE;
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  guint holder = node;
  while (holder != TR_NONE && !tr_indices_contain(tr_indices_of(joints), holder))
    holder = tr_asset_node(asset, holder)->parent;
  if (holder == TR_NONE || joints->len > TR_MOST_JOINTS)
    return FALSE;
  g_autofree TrAffine *places = tr_asset_places(asset);
  const TrMesh *mesh = tr_asset_own_mesh(asset, node);
  tr_asset_node(asset, node)->armature = asset->armatures->len;
  const TrArmature *armature = tr_asset_add_armature(asset, NULL);
  for (guint j = 0; j < joints->len; j++) {
    const guint each = g_array_index(joints, guint, j);
    const TrArmatureJoint joint = {each,
                                   tr_affine_times(tr_affine_inverse(places[each]), places[node])};
    g_array_append_val(armature->joints, joint);
    for (guint s = 0; each == holder && s < mesh->surfaces->len; s++)
      weigh_rigidly(tr_mesh_surface(mesh, s), j);
  }
  return TRUE;
}

guint *tr_armature_carriers(const TrAsset *asset, guint node, const GArray *carriers)
{
  const TrArmature *armature = tr_asset_armature(asset, tr_asset_node(asset, node)->armature);
  g_autoptr(GHashTable) named = tr_carriers_by_name(carriers);
  guint *carrier_of = tr_index_map_new(armature->joints->len + 1);
  for (guint j = 0; j < armature->joints->len; j++)
    carrier_of[j] =
        tr_carrier_named(named, tr_asset_node(asset, tr_armature_joint(armature, j)->node)->name);
  return carrier_of;
}

/* The joint of the asset that has the name of the carrier, or else of its nearest ancestor, which
 * `carrier` then is. */
static guint nearest_node(const TrAsset *asset, const GArray *carriers, guint *carrier)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  for (; *carrier != TR_NONE; *carrier = tr_carrier(carriers, *carrier)->parent)
    for (guint i = 0; i < joints->len; i++)
      if (g_strcmp0(tr_asset_node(asset, g_array_index(joints, guint, i))->name,
                    tr_carrier(carriers, *carrier)->name) == 0)
        return g_array_index(joints, guint, i);
  return TR_NONE;
}

guint tr_armature_add_carrier(TrAsset *asset, guint node, const TrEasel *easel, guint carrier)
{
  const TrArmature *armature = tr_asset_armature(asset, tr_asset_node(asset, node)->armature);
  const TrCarrier *wanted = tr_carrier(easel->carriers, carrier);
  g_autoptr(GArray) places = tr_asset_places_array(asset);
  guint found = carrier;
  const guint nearest = nearest_node(asset, easel->carriers, &found);
  TrArmatureJoint added = {.node = nearest};
  if (found != carrier)
    added.node =
        tr_asset_add_joint(asset, places, wanted->name, nearest,
                           tr_affine_point(tr_affine_inverse(easel->placement), wanted->rest[0]));
  /* A file's rest pose need not be the one that it was bound in, so it does as its parent does. */
  const TrArmatureJoint *like = tr_armature_joint(armature, 0);
  for (guint j = 0; j < armature->joints->len; j++)
    if (tr_armature_joint(armature, j)->node == tr_asset_node(asset, added.node)->parent)
      like = tr_armature_joint(armature, j);
  added.unbind =
      tr_affine_times(tr_affine_inverse(g_array_index(places, TrAffine, added.node)),
                      tr_affine_times(g_array_index(places, TrAffine, like->node), like->unbind));
  g_array_append_val(armature->joints, added);
  return armature->joints->len - 1;
}
