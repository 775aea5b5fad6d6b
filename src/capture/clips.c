#include "src/capture/clips.h"

#include "src/capture/series.h"
#include "src/model/error.h"
#include "src/model/joints.h"
#include "src/skin/clip.h"

#include <glib/gi18n-lib.h>

/* Keys that are further apart than the first are poses, not frames, and are sampled at the second.
 */
enum { LEAST_FRAME_RATE = 12, USUAL_RATE = 30, GREATEST_FRAME_RATE = 1000 };

/* What floats' rounding moves a joint by, as a part of the skeleton's size. */
#define ROUNDING 1e-5

TrCapture *tr_capture_of_locals(TrSticks sticks, const TrPlace *locals, guint n_frames, double rate,
                                GError **error)
{
  g_autoptr(TrCapture) capture = tr_capture_new(rate);
  const double slack = ROUNDING * tr_sticks_size(sticks);
  for (guint j = 0; j < sticks.n; j++) {
    const TrStick *stick = &sticks.items[j];
    const TrVec3 offset = stick->parent == TR_NONE
                              ? stick->head
                              : tr_sub(stick->head, sticks.items[stick->parent].head);
    gboolean shifts = stick->parent == TR_NONE;
    for (gsize frame = 0; frame < n_frames && !shifts; frame++)
      shifts = tr_distance(locals[frame * sticks.n + j].at, offset) > slack;
    TrCaptureJoint *joint = tr_capture_add_free_joint(capture, stick->name, stick->parent, shifts);
    joint->offset = offset;
    joint->tip = tr_sub(stick->tail, stick->head);
    if (stick->parent != TR_NONE)
      tr_capture_joint(capture, stick->parent)->tip = tr_vec(0, 0, 0);
  }
  if (!tr_capture_set_length(capture, n_frames, error))
    return NULL;
  for (guint frame = 0; frame < n_frames; frame++)
    for (guint j = 0; j < sticks.n; j++)
      tr_capture_set_local(capture, j, frame, locals[(gsize)frame * sticks.n + j]);
  return g_steal_pointer(&capture);
}

double tr_clip_rate(const TrClip *clip)
{
  const TrChannel *densest = NULL;
  for (guint i = 0; i < clip->channels->len; i++)
    if (!densest || g_array_index(clip->channels, TrChannel, i).n_keys > densest->n_keys)
      densest = &g_array_index(clip->channels, TrChannel, i);
  if (!densest || densest->n_keys < 2)
    return USUAL_RATE;
  const double rate = (densest->n_keys - 1) /
                      ((double)densest->times[densest->n_keys - 1] - (double)densest->times[0]);
  if (!(rate > LEAST_FRAME_RATE - 0.01 && rate < GREATEST_FRAME_RATE))
    return USUAL_RATE;
  return fabs(rate - round(rate)) < 1e-4 * rate ? round(rate) : rate;
}

guint tr_clip_n_frames(const TrClip *clip)
{
  return (guint)CLAMP(ceil(tr_clip_seconds(clip) * tr_clip_rate(clip) - 1e-2), 0,
                      TR_MOST_CAPTURED_FRAMES) +
         1;
}

/* An asset's joints, each after its parent. */
typedef struct {
  const TrAsset *asset;
  guint *order;   /* of all its nodes */
  TrAffine *rest; /* by node */
  GArray *nodes;  /* by stick */
  TrSticks sticks;
} Rig;

static void clear_rig(Rig *rig)
{
  g_free(rig->order);
  g_free(rig->rest);
  g_array_unref(rig->nodes);
  g_free(rig->sticks.items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, clear_rig)

static Rig rig_of(const TrAsset *asset)
{
  g_autoptr(GArray) joints = tr_asset_joints(asset);
  Rig rig = {asset,
             tr_asset_order(asset),
             tr_asset_places(asset),
             tr_indices_new(),
             {g_new0(TrStick, joints->len + 1), 0}};
  g_autofree guint *parents = tr_index_map_new(joints->len);
  g_autofree guint *stick_of = tr_index_map_new(joints->len);
  g_autoptr(GArray) order = tr_asset_order_joints(asset, joints, parents);
  for (guint i = 0; i < order->len; i++) {
    const guint j = g_array_index(order, guint, i);
    const guint node = g_array_index(joints, guint, j);
    const char *name = tr_asset_node(asset, node)->name;
    const TrVec3 head = rig.rest[node].origin;
    stick_of[j] = rig.sticks.n++;
    rig.sticks.items[i] = (TrStick){
        name ? name : "", parents[j] == TR_NONE ? TR_NONE : stick_of[parents[j]], head, head};
    tr_indices_add(rig.nodes, node);
  }
  return rig;
}

static void pose_rig(const Rig *rig, const TrClip *clip, double seconds, TrPlace *pose)
{
  const guint n_nodes = rig->asset->nodes->len;
  g_autofree TrPlacement *locals = g_new(TrPlacement, n_nodes);
  g_autofree TrAffine *places = g_new(TrAffine, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    locals[i] = tr_asset_node(rig->asset, i)->local;
  for (guint i = 0; i < clip->channels->len; i++) {
    const TrChannel *channel = &g_array_index(clip->channels, TrChannel, i);
    if (channel->moves != TR_MOVES_MORPHS)
      tr_channel_place(channel, seconds, &locals[channel->node]);
  }
  for (const guint *node = rig->order; node < rig->order + n_nodes; node++) {
    const guint parent = tr_asset_node(rig->asset, *node)->parent;
    places[*node] = tr_affine_times(parent == TR_NONE ? TR_IDENTITY : places[parent],
                                    tr_affine_of(locals[*node]));
  }
  for (guint j = 0; j < rig->sticks.n; j++) {
    const guint node = g_array_index(rig->nodes, guint, j);
    const TrAffine motion = tr_affine_times(places[node], tr_affine_inverse(rig->rest[node]));
    pose[j] = (TrPlace){places[node].origin, tr_placement_of(motion).rotation};
  }
  tr_sticks_localise(rig->sticks, pose);
}

TrCapture *tr_capture_of_clip(const TrAsset *asset, guint clip, GError **error)
{
  const TrClip *played = tr_asset_clip(asset, clip);
  g_auto(Rig) rig = rig_of(asset);
  const guint n_frames = tr_clip_n_frames(played);
  const double rate = tr_clip_rate(played);
  if (rig.sticks.n == 0) {
    tr_fail(error, _("Its clips move no joints."));
    return NULL;
  }
  if (!tr_capture_allows(n_frames, (guint64)TR_N_DOFS * rig.sticks.n, error))
    return NULL;
  g_autofree TrPlace *locals = g_new(TrPlace, (gsize)n_frames * rig.sticks.n);
  for (guint frame = 0; frame < n_frames; frame++)
    pose_rig(&rig, played, frame / rate, locals + (gsize)frame * rig.sticks.n);
  TrCapture *capture = tr_capture_of_locals(rig.sticks, locals, n_frames, rate, error);
  if (capture)
    capture->up = tr_axis(1);
  return capture;
}

static float *add_channel(TrAsset *asset, const TrCapture *capture, float *times, TrMoves moves)
{
  const guint width = moves == TR_MOVES_ROTATION ? 4 : 3;
  const TrChannel channel = {.node = asset->nodes->len - 1,
                             .moves = moves,
                             .n_keys = capture->n_frames,
                             .width = width,
                             .times = tr_shared_ref(times),
                             .values = tr_shared_new(float, (gsize)width * capture->n_frames)};
  g_array_append_val(tr_asset_clip(asset, 0)->channels, channel);
  return channel.values;
}

static void put_vector(float *values, TrVec3 vector)
{
  for (guint axis = 0; axis < 3; axis++)
    values[axis] = (float)tr_component(vector, axis);
}

static void add_joint(TrAsset *asset, const TrCapture *skeleton, guint index, float *times)
{
  const TrCaptureJoint *joint = tr_capture_joint(skeleton, index);
  tr_asset_add_node(asset, joint->name, joint->parent)->local.translation = joint->offset;
  gboolean shifts = FALSE;
  for (guint i = 0; i < joint->n_dofs; i++)
    shifts |= joint->dofs[i] < TR_TURN_X;
  float *places = shifts ? add_channel(asset, skeleton, times, TR_MOVES_TRANSLATION) : NULL;
  float *turns = add_channel(asset, skeleton, times, TR_MOVES_ROTATION);
  TrQuat last = TR_NO_TURN;
  for (gsize frame = 0; frame < skeleton->n_frames; frame++) {
    const TrPlace local = tr_capture_local(skeleton, index, (guint)frame);
    last = tr_quat_beside(local.turn, last);
    put_vector(turns + 4 * frame, last.v);
    turns[4 * frame + 3] = (float)last.w;
    if (places)
      put_vector(places + 3 * frame, local.at);
  }
}

static void add_marker(TrAsset *asset, const TrCapture *capture, guint index, float *times)
{
  g_autofree TrVec3 *path = g_new(TrVec3, capture->n_frames);
  for (guint frame = 0; frame < capture->n_frames; frame++)
    path[frame] = tr_capture_marker_at(capture, index, frame);
  if (!tr_series_bridge(path, capture->n_frames))
    return;
  tr_asset_add_node(asset, tr_capture_marker(capture, index)->name, TR_NONE)->local.translation =
      path[0];
  float *places = add_channel(asset, capture, times, TR_MOVES_TRANSLATION);
  for (gsize frame = 0; frame < capture->n_frames; frame++)
    put_vector(places + 3 * frame, path[frame]);
}

TrAsset *tr_asset_of_capture(const TrCapture *capture, const char *clip_name)
{
  const TrCapture *skeleton = tr_capture_skeleton(capture);
  TrAsset *asset = tr_asset_new();
  tr_asset_add_clip(asset, clip_name);
  float *times = tr_shared_new(float, capture->n_frames);
  for (guint frame = 0; frame < capture->n_frames; frame++)
    times[frame] = (float)(frame / capture->rate);
  for (guint j = 0; j < skeleton->joints->len; j++)
    add_joint(asset, skeleton, j, times);
  if (asset->nodes->len > 0)
    tr_asset_add_armature_of_all(asset);
  for (guint m = 0; m < capture->markers->len; m++)
    add_marker(asset, capture, m, times);
  tr_shared_clear(&times);
  return asset;
}
