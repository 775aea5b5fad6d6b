#include "src/formats/gltf-reader.h"
#include "src/formats/mend.h"

#include <float.h>
#include <glib/gi18n-lib.h>

enum { MOST_CHANNELS = 4 * TR_MOST_NODES };

/* 0 if there is nothing for it to move. */
static guint width_of(const TrAsset *asset, const TrChannel *channel)
{
  if (channel->moves != TR_MOVES_MORPHS)
    return channel->moves == TR_MOVES_ROTATION ? 4 : 3;
  const guint mesh = tr_asset_node(asset, channel->node)->mesh;
  return mesh == TR_NONE ? 0 : tr_asset_mesh(asset, mesh)->morph_names->len;
}

static void read_keys(TrGltfReader *reader, const json_t *sampler, TrChannel *channel)
{
  channel->between = tr_gltf_word(reader, sampler, "interpolation", tr_gltf_betweens);
  channel->times = tr_gltf_floats(reader, json_object_get(sampler, "input"), 1, &channel->n_keys);
  const guint element = channel->moves == TR_MOVES_MORPHS ? 1 : channel->width;
  const guint64 n_needed = (guint64)channel->n_keys * (channel->width / element) *
                           (channel->between == TR_BETWEEN_CUBIC ? 3 : 1);
  guint n = (guint)MIN(n_needed, G_MAXUINT);
  channel->values = tr_gltf_floats(reader, json_object_get(sampler, "output"), element, &n);
  for (guint key = 1; key < channel->n_keys && tr_gltf_ok(reader); key++)
    if (channel->times[key] < channel->times[key - 1] || channel->times[key] > FLT_MAX / 2)
      tr_gltf_fail(reader, _("The times of its keys are not in order."));
  if (tr_gltf_ok(reader))
    tr_mend_channel(channel, -FLT_MAX);
}

void tr_gltf_read_clip(TrGltfReader *reader, const json_t *json)
{
  const TrClip *clip = tr_asset_add_clip(reader->asset, tr_gltf_name(json));
  const guint n = tr_gltf_count(reader, json, "channels", MOST_CHANNELS);
  for (guint i = 0; i < n && tr_gltf_ok(reader); i++) {
    const json_t *item = json_array_get(json_object_get(json, "channels"), i);
    const json_t *target = json_object_get(item, "target");
    const json_t *sampler = json_array_get(json_object_get(json, "samplers"),
                                           tr_gltf_whole(reader, item, "sampler", TR_NONE));
    if (!sampler || !json_object_get(target, "path"))
      tr_gltf_refuse(reader, sampler ? "path" : "sampler");
    TrChannel channel = {.node = tr_gltf_index(reader, json_object_get(target, "node"), "nodes")};
    if (channel.node != TR_NONE) {
      channel.moves = tr_gltf_word(reader, target, "path", tr_gltf_moves);
      channel.width = width_of(reader->asset, &channel);
    }
    if (channel.width == 0) {
      tr_asset_note(reader->asset, _("Animation of anything but nodes and morphs is left out."));
      continue;
    }
    read_keys(reader, sampler, &channel);
    g_array_append_val(clip->channels, channel);
  }
}
