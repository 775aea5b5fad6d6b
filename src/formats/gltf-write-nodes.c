/* Writes the nodes of a glTF file, and the skins and clips that refer to them. */
#include "solvers/lists.h"
#include "src/formats/gltf-writer.h"
#include "src/formats/mend.h"

static guint write_skin(TrGltfWriter *writer, const TrArmature *armature)
{
  const gsize n = armature->joints->len;
  if (n == 0)
    return TR_NONE;
  json_t *json = tr_gltf_named(armature->name);
  float *matrices = g_new(float, 16 * n);
  for (guint i = 0; i < n; i++) {
    const TrArmatureJoint *joint = tr_armature_joint(armature, i);
    const TrVec3 columns[] = {joint->unbind.x, joint->unbind.y, joint->unbind.z,
                              joint->unbind.origin};
    for (guint k = 0; k < 16; k++)
      matrices[(gsize)16 * i + k] =
          (float)(k % 4 < 3 ? tr_component(columns[k / 4], k % 4) : k == 15);
    tr_gltf_append(json, "joints", json_integer(joint->node));
  }
  tr_gltf_set_whole(json, "inverseBindMatrices",
                    tr_gltf_add_accessor(writer, g_bytes_new_take(matrices, 16 * n * sizeof(float)),
                                         (TrGltfLayout){.component = TR_GLTF_FLOAT, .width = 16}));
  return tr_gltf_append(writer->root, "skins", json);
}

static void set_vector(TrGltfWriter *writer, json_t *json, const char *key, TrVec3 a, double usual)
{
  if (a.x != usual || a.y != usual || a.z != usual)
    tr_gltf_set_numbers(writer, json, key, (const double[]){a.x, a.y, a.z}, 3);
}

static gboolean shows_mesh(const TrGltfWriter *writer, const TrNode *node)
{
  return node->mesh != TR_NONE && writer->meshes[node->mesh] != TR_NONE;
}

static json_t *write_node(TrGltfWriter *writer, const TrNode *node, const guint *skins)
{
  json_t *json = tr_gltf_named(node->name);
  const TrQuat turn = tr_mend_turn(node->local.rotation);
  set_vector(writer, json, "translation", node->local.translation, 0);
  if (turn.w != 1 || tr_length(turn.v) > 0)
    tr_gltf_set_numbers(writer, json, "rotation",
                        (const double[]){turn.v.x, turn.v.y, turn.v.z, turn.w}, 4);
  set_vector(writer, json, "scale", node->local.scale, 1);
  if (!shows_mesh(writer, node))
    return json;
  tr_gltf_set_whole(json, "mesh", writer->meshes[node->mesh]);
  if (node->armature != TR_NONE && skins[node->armature] != TR_NONE &&
      tr_mesh_surface(tr_asset_mesh(writer->asset, node->mesh), 0)->weights.width > 0)
    tr_gltf_set_whole(json, "skin", skins[node->armature]);
  return json;
}

/* The joints of a skin must have one root. Where they have several, those become children of a
 * node after the last. Returns whether any does. */
static gboolean join_roots(const TrAsset *asset, guint *parents)
{
  g_autofree guint *order = tr_asset_order(asset);
  g_autofree guint *roots = tr_index_map_new(asset->nodes->len);
  for (guint i = 0; i < asset->nodes->len; i++)
    roots[order[i]] = parents[order[i]] == TR_NONE ? order[i] : roots[parents[order[i]]];
  gboolean has_joined = FALSE;
  for (guint i = 0; i < asset->armatures->len; i++) {
    const TrArmature *armature = tr_asset_armature(asset, i);
    for (guint k = 1; k < armature->joints->len; k++) {
      const guint one = roots[tr_armature_joint(armature, 0)->node];
      const guint other = roots[tr_armature_joint(armature, k)->node];
      if (one != other) {
        parents[one] = parents[other] = asset->nodes->len;
        has_joined = TRUE;
      }
    }
  }
  return has_joined;
}

void tr_gltf_write_nodes(TrGltfWriter *writer)
{
  const TrAsset *asset = writer->asset;
  g_autofree guint *skins = tr_index_map_new(asset->armatures->len);
  for (guint i = 0; i < asset->armatures->len; i++)
    skins[i] = write_skin(writer, tr_asset_armature(asset, i));
  g_autofree guint *parents = tr_index_map_new(asset->nodes->len + 1);
  for (guint i = 0; i < asset->nodes->len; i++) {
    parents[i] = tr_asset_node(asset, i)->parent;
    tr_gltf_append(writer->root, "nodes", write_node(writer, tr_asset_node(asset, i), skins));
  }
  if (join_roots(asset, parents))
    tr_gltf_append(writer->root, "nodes", tr_gltf_named("root"));
  const json_t *nodes = json_object_get(writer->root, "nodes");
  json_t *scene = json_object();
  for (guint i = 0; i < json_array_size(nodes); i++)
    if (parents[i] == TR_NONE)
      tr_gltf_append(scene, "nodes", json_integer(i));
    else
      tr_gltf_append(json_array_get(nodes, parents[i]), "children", json_integer(i));
  tr_gltf_set_whole(writer->root, "scene", tr_gltf_append(writer->root, "scenes", scene));
}

static json_t *write_sampler(TrGltfWriter *writer, TrChannel channel)
{
  channel.times = tr_shared_ref(channel.times);
  channel.values = tr_shared_ref(channel.values);
  tr_mend_channel(&channel, 0);
  const gsize value_size = channel.width * sizeof(float);
  const gboolean is_cubic = channel.between == TR_BETWEEN_CUBIC;
  GBytes *values = NULL;
  if (is_cubic && channel.n_keys == 1) {
    /* A spline needs two keys. */
    values = g_bytes_new(channel.values + channel.width, value_size);
    channel.between = TR_BETWEEN_STEP;
  } else
    values = tr_gltf_borrow(channel.values, value_size * channel.n_keys * (is_cubic ? 3 : 1));
  const guint input = tr_gltf_add_accessor(
      writer, tr_gltf_borrow(channel.times, channel.n_keys * sizeof(float)),
      (TrGltfLayout){.component = TR_GLTF_FLOAT, .width = 1, .has_bounds = TRUE});
  const guint width = channel.moves == TR_MOVES_MORPHS ? 1 : channel.width;
  const guint output = tr_gltf_add_accessor(
      writer, values, (TrGltfLayout){.component = TR_GLTF_FLOAT, .width = width});
  tr_shared_clear(&channel.times);
  tr_shared_clear(&channel.values);
  return json_pack("{sisiss}", "input", (int)input, "output", (int)output, "interpolation",
                   tr_gltf_betweens[channel.between]);
}

static gboolean has_its_target(const TrGltfWriter *writer, const TrChannel *channel)
{
  const TrNode *node = tr_asset_node(writer->asset, channel->node);
  return channel->moves != TR_MOVES_MORPHS ||
         (shows_mesh(writer, node) && channel->width > 0 &&
          channel->width == tr_asset_mesh(writer->asset, node->mesh)->morph_names->len);
}

static void write_clip(TrGltfWriter *writer, const TrClip *clip)
{
  /* A target may have only one channel, and it is the last that would be seen. */
  g_autoptr(GHashTable) last = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < clip->channels->len; i++) {
    TrChannel *channel = &g_array_index(clip->channels, TrChannel, i);
    g_hash_table_insert(last, GUINT_TO_POINTER(4 * channel->node + channel->moves), channel);
  }
  json_auto_t *json = tr_gltf_named(clip->name);
  for (guint i = 0; i < clip->channels->len; i++) {
    const TrChannel *channel = &g_array_index(clip->channels, TrChannel, i);
    if (!has_its_target(writer, channel) ||
        g_hash_table_lookup(last, GUINT_TO_POINTER(4 * channel->node + channel->moves)) != channel)
      continue;
    const guint sampler = tr_gltf_append(json, "samplers", write_sampler(writer, *channel));
    tr_gltf_append(json, "channels",
                   json_pack("{sis{siss}}", "sampler", (int)sampler, "target", "node",
                             (int)channel->node, "path", tr_gltf_moves[channel->moves]));
  }
  if (json_object_get(json, "channels"))
    tr_gltf_append(writer->root, "animations", json_incref(json));
}

void tr_gltf_write_clips(TrGltfWriter *writer)
{
  for (guint i = 0; i < writer->asset->clips->len; i++)
    write_clip(writer, tr_asset_clip(writer->asset, i));
}
