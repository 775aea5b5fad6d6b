#include "src/skin/stage-pose.h"

#include "src/skin/clip.h"
#include "src/skin/flatten.h"
#include "src/skin/stage-blocking.h"

static TrAffine place_above(const TrStage *stage, const TrAffine *places, guint node)
{
  const guint parent = tr_asset_node(stage->asset, node)->parent;
  return parent == TR_NONE ? TR_IDENTITY : places[parent];
}

/* A carrier is rigid, so the node keeps its scale; and one that it leaves alone keeps every digit.
 */
static TrPlacement carried_to(TrPlacement local, TrAffine map)
{
  const TrQuat rotation = tr_quat_facing(tr_scale(map.x, copysign(1, local.scale.x)),
                                         tr_scale(map.y, copysign(1, local.scale.y)));
  if (local.scale.x * local.scale.y != 0 &&
      tr_length(tr_quat_against(rotation, local.rotation).v) > 1e-11)
    local.rotation = rotation;
  if (tr_distance(map.origin, local.translation) > 1e-11 * tr_length(local.translation))
    local.translation = map.origin;
  return local;
}

static void follow_carriers(const TrStage *stage, const TrState *state, TrAffine *places)
{
  for (guint i = 0; i < stage->asset->nodes->len; i++) {
    const guint node = stage->order[i];
    const TrAffine above = place_above(stage, places, node);
    stage->locals[node] = tr_asset_node(stage->asset, node)->local;
    if (stage->carrier_of[node] == TR_NONE) {
      places[node] = tr_affine_times(above, tr_affine_of(stage->locals[node]));
      continue;
    }
    places[node] = tr_affine_times(
        tr_carrier_motion(tr_carrier(stage->carriers, stage->carrier_of[node]), state),
        g_array_index(stage->rest, TrAffine, node));
    /* A part that is hidden by a scale of 0 tells nothing of where its children are. */
    if (tr_affine_determinant(above) != 0)
      stage->locals[node] =
          carried_to(stage->locals[node], tr_affine_times(tr_affine_inverse(above), places[node]));
  }
}

static void play(const TrStage *stage, TrCue cue)
{
  const GArray *channels = tr_asset_clip(stage->asset, cue.clip)->channels;
  for (guint i = 0; i < channels->len; i++) {
    const TrChannel *channel = &g_array_index(channels, TrChannel, i);
    if (channel->moves != TR_MOVES_MORPHS)
      tr_channel_place(channel, cue.seconds, &stage->locals[channel->node]);
    else if (stage->morph_weights[channel->node])
      tr_channel_sample(channel, cue.seconds, stage->morph_weights[channel->node]);
  }
}

/* By node, whether it is a root bone or above one. Its moves are then that bone's. */
static gboolean *mark_roots(const TrStage *stage)
{
  gboolean *is_marked = g_new0(gboolean, stage->asset->nodes->len + 1);
  for (guint i = 0; i < stage->carriers->len; i++)
    for (guint node = stage->node_of[i];
         tr_carrier(stage->carriers, i)->parent == TR_NONE && node != TR_NONE && !is_marked[node];
         node = tr_asset_node(stage->asset, node)->parent)
      is_marked[node] = TRUE;
  return is_marked;
}

static void accentuate(const TrStage *stage, const TrAccent *accent)
{
  const guint clip = tr_stage_find_clip(stage, accent->skin, accent->clip);
  if (clip == TR_NONE)
    return;
  g_autofree gboolean *is_root = mark_roots(stage);
  const GArray *channels = tr_asset_clip(stage->asset, clip)->channels;
  for (guint i = 0; i < channels->len; i++) {
    const TrChannel *channel = &g_array_index(channels, TrChannel, i);
    if (channel->moves == TR_MOVES_MORPHS ||
        (channel->moves != TR_MOVES_SCALE && is_root[channel->node]) ||
        (channel->moves == TR_MOVES_ROTATION && stage->carrier_of[channel->node] != TR_NONE))
      continue;
    TrPlacement *local = &stage->locals[channel->node];
    TrPlacement wanted = *local;
    tr_channel_place(channel, accent->seconds, &wanted);
    *local = (TrPlacement){tr_lerp(local->translation, wanted.translation, accent->weight),
                           tr_slerp(local->rotation, wanted.rotation, accent->weight),
                           tr_lerp(local->scale, wanted.scale, accent->weight)};
  }
}

static void place_by_locals(const TrStage *stage)
{
  for (guint i = 0; i < stage->asset->nodes->len; i++) {
    const guint node = stage->order[i];
    stage->places[node] =
        tr_affine_times(place_above(stage, stage->places, node), tr_affine_of(stage->locals[node]));
  }
}

static gboolean same_places(const TrAffine *a, const TrAffine *b, guint n)
{
  for (guint i = 0; i < n; i++)
    if (tr_distance(a[i].x, b[i].x) + tr_distance(a[i].y, b[i].y) + tr_distance(a[i].z, b[i].z) +
            tr_distance(a[i].origin, b[i].origin) >
        0)
      return FALSE;
  return TRUE;
}

void tr_stage_pose(TrStage *stage, const TrState *state, TrCue cue)
{
  const guint n_nodes = stage->asset->nodes->len;
  g_autofree TrAffine *before = stage->places;
  stage->places = g_new0(TrAffine, n_nodes + 1);
  for (guint i = 0; i < n_nodes; i++) {
    const guint mesh = tr_asset_node(stage->asset, i)->mesh;
    const GArray *weights =
        stage->morph_weights[i] ? tr_asset_mesh(stage->asset, mesh)->morph_weights : NULL;
    for (guint k = 0; weights && k < weights->len; k++)
      stage->morph_weights[i][k] = g_array_index(weights, double, k);
  }
  follow_carriers(stage, state, stage->places);
  for (guint i = 0; i < stage->accents->len; i++)
    accentuate(stage, &g_array_index(stage->accents, TrAccent, i));
  if (cue.clip != TR_NONE)
    play(stage, cue);
  if (cue.clip != TR_NONE || stage->accents->len > 0)
    place_by_locals(stage);
  tr_stage_block(stage);
  const gboolean same_cue = cue.clip == stage->cue.clip && cue.seconds == stage->cue.seconds;
  stage->revision += !same_cue || !same_places(before, stage->places, n_nodes);
  stage->cue = cue;
}

static void deform(const TrStage *stage, const TrPiece *piece, const TrAffine *places)
{
  g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(TrAffine));
  tr_node_joints(stage->asset, piece->node, places, joints);
  tr_deform(&(TrDeformation){.surface = piece->surface,
                             .joints = &g_array_index(joints, TrAffine, 0),
                             .n_joints = joints->len,
                             .morph_weights = piece->morph_weights,
                             .blend = piece->blend},
            piece->positions, piece->normals);
}

void tr_stage_deform(TrStage *stage)
{
  for (guint i = 0; stage->deformed != stage->revision && i < stage->pieces->len; i++)
    deform(stage, tr_stage_piece(stage, i), stage->places);
  stage->deformed = stage->revision;
}

TrVec3 tr_stage_head(const TrStage *stage, guint carrier)
{
  const guint node = stage->node_of[carrier];
  return tr_affine_point(
      stage->places[node],
      tr_affine_point(tr_affine_inverse(g_array_index(stage->rest, TrAffine, node)),
                      tr_carrier(stage->carriers, carrier)->rest[0]));
}

TrAffine tr_piece_map(const TrStage *stage, const TrPiece *piece, guint vertex, gboolean at_rest)
{
  g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(TrAffine));
  tr_node_joints(stage->asset, piece->node,
                 at_rest ? &g_array_index(stage->rest, TrAffine, 0) : stage->places, joints);
  return tr_vertex_map(piece->surface, vertex, joints);
}

TrFloat3 *tr_piece_rest(const TrStage *stage, const TrPiece *piece)
{
  g_autofree TrFloat3 *normals = g_new(TrFloat3, piece->surface->n_vertices + 1);
  TrPiece at_rest = *piece;
  at_rest.morph_weights = NULL;
  at_rest.positions = g_new(TrFloat3, piece->surface->n_vertices + 1);
  at_rest.normals = normals;
  deform(stage, &at_rest, &g_array_index(stage->rest, TrAffine, 0));
  return at_rest.positions;
}

TrAsset *tr_stage_export(const TrStage *stage)
{
  TrAsset *asset = tr_asset_copy(stage->asset);
  for (guint i = 0; i < asset->nodes->len; i++)
    tr_asset_node(asset, i)->local = stage->locals[i];
  return asset;
}

static void freeze_piece(const TrStage *stage, const TrPiece *piece, const TrMesh *mesh)
{
  TrSurface *surface = tr_mesh_surface(mesh, piece->index);
  tr_weights_clear(&surface->weights);
  tr_shared_clear(&surface->positions);
  tr_shared_clear(&surface->normals);
  surface->positions = tr_shared_new(TrFloat3, surface->n_vertices);
  surface->normals = tr_shared_new(TrFloat3, surface->n_vertices);
  for (guint v = 0; v < surface->n_vertices; v++) {
    surface->positions[v] = piece->positions[v];
    surface->normals[v] = tr_narrow(tr_unit(tr_widen(piece->normals[v])));
  }
  if (surface->n_vertices > 0 && tr_affine_determinant(tr_piece_map(stage, piece, 0, TRUE)) < 0)
    tr_surface_turn_inside_out(surface);
}

TrAsset *tr_stage_freeze(TrStage *stage)
{
  TrAsset *asset = tr_asset_copy(stage->asset);
  g_array_set_size(asset->nodes, 0);
  g_array_set_size(asset->meshes, 0);
  g_array_set_size(asset->armatures, 0);
  g_array_set_size(asset->clips, 0);
  tr_stage_deform(stage);
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    const TrNode *node = tr_asset_node(stage->asset, piece->node);
    if (piece->is_hidden)
      continue;
    if (piece->index == 0) {
      tr_asset_add_node(asset, node->name, TR_NONE)->mesh = asset->meshes->len;
      tr_asset_add_mesh_like(asset, tr_asset_mesh(stage->asset, node->mesh), 0);
    }
    freeze_piece(stage, piece, tr_asset_mesh(asset, asset->meshes->len - 1));
  }
  return asset;
}
