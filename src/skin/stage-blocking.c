#include "src/skin/stage-blocking.h"

static guint root_of(const TrStage *stage, guint node)
{
  while (tr_asset_node(stage->asset, node)->parent != TR_NONE)
    node = tr_asset_node(stage->asset, node)->parent;
  return node;
}

static TrAffine map_of(TrPresence presence)
{
  const double k = presence.scale;
  return tr_affine_of((TrPlacement){presence.shift, presence.turn, {k, k, k}});
}

static void take_piece(const TrStage *stage, TrPiece *piece, TrPresence presence)
{
  piece->is_hidden = !presence.is_seen;
  stage->presences[root_of(stage, piece->node)] = presence;
  const guint index = tr_asset_node(stage->asset, piece->node)->armature;
  const TrArmature *armature = index == TR_NONE ? NULL : tr_asset_armature(stage->asset, index);
  for (guint j = 0; armature && j < armature->joints->len; j++)
    stage->presences[root_of(stage, tr_armature_joint(armature, j)->node)] = presence;
}

void tr_stage_take_blocking(TrStage *stage, const TrBlocking *blocking)
{
  if (!blocking)
    return;
  const guint n_nodes = stage->asset->nodes->len;
  stage->presences = g_new(TrPresence, n_nodes + 1);
  for (guint node = 0; node < n_nodes; node++)
    stage->presences[node] = TR_AS_SOLVED;
  for (guint i = 0; i < stage->pieces->len; i++)
    take_piece(stage, tr_stage_piece(stage, i),
               tr_blocking_presence(blocking, tr_stage_piece(stage, i)->skin));
  /* A skin that follows the bones of two actors goes where each takes it. */
  for (guint i = 0; i < stage->carriers->len; i++)
    if (tr_carrier(stage->carriers, i)->parent == TR_NONE)
      stage->presences[root_of(stage, stage->node_of[i])] =
          tr_blocking_presence(blocking, tr_carrier(stage->carriers, i)->id);
  for (guint node = 0; node < n_nodes; node++)
    stage->presences[node] = stage->presences[root_of(stage, node)];
}

/* A mesh file can hide a node only by a scale of 0. */
void tr_stage_block(const TrStage *stage)
{
  for (guint node = 0; stage->presences && node < stage->asset->nodes->len; node++) {
    const TrPresence presence = stage->presences[node];
    TrPlacement *local = &stage->locals[node];
    stage->places[node] = tr_affine_times(map_of(presence), stage->places[node]);
    if (tr_asset_node(stage->asset, node)->parent == TR_NONE)
      *local = (TrPlacement){tr_presence_show(presence, local->translation),
                             tr_quat_times(presence.turn, local->rotation),
                             tr_scale(local->scale, presence.is_seen ? presence.scale : 0)};
  }
}
