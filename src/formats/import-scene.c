/* The nodes and clips of an imported scene. */
#include "src/formats/import.h"

#include <glib/gi18n-lib.h>

enum { USUAL_TICKS_A_SECOND = 25 };

/* Parents come before their children. Returns assimp's node for each. */
static GPtrArray *add_nodes(TrImport *import)
{
  TrAsset *asset = import->source->asset;
  GPtrArray *found = g_ptr_array_new();
  g_ptr_array_add(found, import->scene->mRootNode);
  tr_asset_add_node(asset, NULL, TR_NONE);
  for (guint i = 0; i < found->len; i++) {
    struct aiNode *from = found->pdata[i];
    TrNode *node = tr_asset_node(asset, i);
    node->name = g_strdup(from->mName.data);
    node->local = tr_placement_of(tr_import_affine(from->mTransformation));
    if (!g_hash_table_contains(import->nodes, from->mName.data))
      g_hash_table_insert(import->nodes, from->mName.data, GUINT_TO_POINTER(i + 1));
    for (guint k = 0; k < from->mNumChildren; k++) {
      g_ptr_array_add(found, from->mChildren[k]);
      tr_asset_add_node(asset, NULL, i);
    }
  }
  if (import->format->is_in_metres) {
    tr_asset_node(asset, 0)->local.scale = tr_vec(1, 1, 1);
    asset->stood_up = tr_asset_node(asset, 0)->local.rotation;
  }
  return found;
}

/* The clip's last, with room for its keys; or NULL if it would move nothing. */
static TrChannel *add_channel(const TrClip *clip, guint node, TrMoves moves, guint n_keys,
                              guint width)
{
  if (node == TR_NONE || n_keys == 0 || width == 0)
    return NULL;
  const TrChannel channel = {node,
                             moves,
                             TR_BETWEEN_LINEAR,
                             n_keys,
                             width,
                             tr_shared_new(float, n_keys),
                             tr_shared_new(float, (gsize)n_keys *width)};
  g_array_append_val(clip->channels, channel);
  return &g_array_index(clip->channels, TrChannel, clip->channels->len - 1);
}

static void add_vectors(const TrClip *clip, guint node, TrMoves moves,
                        const struct aiVectorKey *keys, guint n, double tick)
{
  const TrChannel *channel = add_channel(clip, node, moves, n, 3);
  for (guint i = 0; channel && i < n; i++) {
    channel->times[i] = (float)(keys[i].mTime * tick);
    ((TrFloat3 *)channel->values)[i] = tr_narrow(tr_import_vector(keys[i].mValue));
  }
}

static void add_moves(const TrImport *import, const TrClip *clip, const struct aiNodeAnim *from,
                      double tick)
{
  const guint node = tr_import_find_node(import, from->mNodeName.data);
  add_vectors(clip, node, TR_MOVES_TRANSLATION, from->mPositionKeys, from->mNumPositionKeys, tick);
  add_vectors(clip, node, TR_MOVES_SCALE, from->mScalingKeys, from->mNumScalingKeys, tick);
  const TrChannel *channel = add_channel(clip, node, TR_MOVES_ROTATION, from->mNumRotationKeys, 4);
  for (gsize i = 0; channel && i < channel->n_keys; i++) {
    const struct aiQuaternion turn = from->mRotationKeys[i].mValue;
    const float parts[] = {turn.x, turn.y, turn.z, turn.w};
    channel->times[i] = (float)(from->mRotationKeys[i].mTime * tick);
    memcpy(channel->values + 4 * i, parts, sizeof parts);
  }
}

static void add_morphing(const TrImport *import, const TrClip *clip,
                         const struct aiMeshMorphAnim *from, double tick)
{
  const TrAsset *asset = import->source->asset;
  /* From FBX, the node's name is followed by a star and a number. */
  g_autofree char *name = g_strndup(from->mName.data, strcspn(from->mName.data, "*"));
  const guint node = tr_import_find_node(import, name);
  const guint mesh = node == TR_NONE ? TR_NONE : tr_asset_node(asset, node)->mesh;
  const guint width = mesh == TR_NONE ? 0 : tr_asset_mesh(asset, mesh)->morph_names->len;
  const TrChannel *channel = add_channel(clip, node, TR_MOVES_MORPHS, from->mNumKeys, width);
  for (gsize i = 0; channel && i < channel->n_keys; i++) {
    const struct aiMeshMorphKey *key = &from->mKeys[i];
    float *values = channel->values + i * width;
    channel->times[i] = (float)(key->mTime * tick);
    if (i > 0)
      memcpy(values, values - width, width * sizeof *values);
    for (guint k = 0; k < key->mNumValuesAndWeights; k++)
      if (key->mValues[k] < width)
        values[key->mValues[k]] = (float)key->mWeights[k];
  }
}

static void add_clip(const TrImport *import, const struct aiAnimation *from)
{
  const TrClip *clip =
      tr_asset_add_clip(import->source->asset, from->mName.length ? from->mName.data : NULL);
  const double tick =
      1 / (from->mTicksPerSecond > 0 ? from->mTicksPerSecond : USUAL_TICKS_A_SECOND);
  for (guint i = 0; i < from->mNumChannels; i++)
    add_moves(import, clip, from->mChannels[i], tick);
  for (guint i = 0; i < from->mNumMorphMeshChannels; i++)
    add_morphing(import, clip, from->mMorphMeshChannels[i], tick);
}

void tr_import_scene(TrSource *source, const TrImportFormat *format, const struct aiScene *scene)
{
  g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
  TrImport import = {.source = source, .format = format, .scene = scene, .nodes = nodes};
  g_autoptr(GPtrArray) found = add_nodes(&import);
  tr_import_materials(&import);
  for (guint i = 0; i < found->len && !source->has_stopped; i++) {
    const struct aiNode *from = found->pdata[i];
    if (from->mNumMeshes > 0)
      tr_import_meshes(&import, i, from->mMeshes, from->mNumMeshes);
  }
  for (guint i = 0; i < scene->mNumAnimations; i++)
    add_clip(&import, scene->mAnimations[i]);
  if (import.n_triangles == 0 && source->asset->clips->len == 0)
    tr_source_fail(source, _("It has no faces."));
}
