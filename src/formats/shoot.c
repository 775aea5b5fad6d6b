#include "src/formats/shoot.h"

#include "solvers/looseness.h"
#include "solvers/posing.h"
#include "src/capture/clips.h"
#include "src/formats/assets.h"
#include "src/formats/captures.h"
#include "src/formats/paths.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/error.h"
#include "src/model/names.h"
#include "src/motion/feed.h"
#include "src/motion/player.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const TrAssembly *assembly;
  TrPlayer *player;
  guint n_frames;
  TrProgress *progress;
  char *trouble;
} Shoot;

gboolean tr_shoot_knows_format(const char *path)
{
  return tr_path_ends_in(path, ".bvh") || tr_path_ends_in(path, ".trc");
}

/* NULL once it is cancelled. */
static const TrState *pose_at(Shoot *shoot, guint frame)
{
  const char *trouble = NULL;
  const TrState *state = tr_player_state(shoot->player, frame, &trouble);
  if (trouble && !shoot->trouble)
    shoot->trouble = g_strdup_printf(_("At frame %u: %s"), frame, trouble);
  return tr_progress_report(shoot->progress, (double)frame / shoot->n_frames) ? state : NULL;
}

static TrCapture *shoot_points(Shoot *shoot, GError **error)
{
  const TrDocument *document = shoot->assembly->document;
  g_autoptr(TrCapture) capture = tr_capture_new(tr_scene_fps(document));
  g_autoptr(GArray) anchors = tr_indices_new();
  const double hold = fmax(tr_scene_setting(document, TR_SCENE_HOLD), 1);
  capture->unit = tr_scene_metres(document);
  TR_FOREACH_RECORD (point, document)
    if (point->kind->provides == TR_SLOT_POINT && point->name) {
      tr_capture_add_marker(capture, point->name);
      tr_indices_add(anchors, tr_assembly_anchor(shoot->assembly, point->id));
    }
  if (anchors->len == 0 ? !tr_fail(error, _("The scene has no points to write."))
                        : !tr_capture_set_length(capture, shoot->n_frames, error))
    return NULL;
  for (guint frame = 0; frame < shoot->n_frames; frame++) {
    const TrState *state = pose_at(shoot, frame);
    if (!state)
      return NULL;
    g_autoptr(TrBlocking) blocking =
        tr_director_block(tr_player_score(shoot->player)->director, hold * floor(frame / hold));
    const TrAssembly seen = {
        .compiled = shoot->assembly->compiled, .state = (TrState *)state, .blocking = blocking};
    for (guint i = 0; i < 3 * anchors->len; i++)
      tr_capture_row(capture, frame)[i] =
          tr_component(tr_assembly_seen_at(&seen, g_array_index(anchors, guint, i / 3)), i % 3);
  }
  return g_steal_pointer(&capture);
}

/* The first capture whose own skeleton is all the scene's bones, or NULL. */
static TrFeed *find_own_feed(const TrAssembly *assembly)
{
  TR_FOREACH_RECORD (record, assembly->document) {
    g_autoptr(TrFeed) feed =
        tr_record_is_capture(record) ? tr_feed_new(assembly->document, record, NULL) : NULL;
    if (feed && feed->puppet.likeness > 0 &&
        feed->puppet.sticks.n == assembly->state->system->n_bones)
      return g_steal_pointer(&feed);
  }
  return NULL;
}

/* Bones cannot slide as a capture's joints may, so that is added from the strips that play it. */
static void add_slides(const Shoot *shoot, const TrFeed *feed, const TrStrip *strip,
                       TrPlace *locals)
{
  g_autoptr(TrPerformance) performance = tr_performance_new(feed->actor, &feed->treatment);
  const TrStick *sticks = performance->sticks.items;
  const guint n = feed->puppet.sticks.n;
  for (guint frame = 0; frame < performance->n_frames; frame++)
    tr_sticks_localise(performance->sticks, tr_performance_pose(performance, frame));
  for (guint frame = 0; frame < shoot->n_frames; frame++) {
    const double own =
        tr_cycle_fold(tr_strip_frame(strip, frame), strip->from, strip->to, strip->cycle, NULL);
    const TrPlace *pose =
        tr_performance_pose(performance, (guint)CLAMP(round(own), 0, performance->n_frames - 1));
    for (guint i = 0; i < n; i++) {
      const guint j = feed->puppet.joints[i];
      if (j == TR_NONE || sticks[j].parent == TR_NONE)
        continue;
      const TrVec3 slide =
          tr_sub(pose[j].at, tr_sub(sticks[j].head, sticks[sticks[j].parent].head));
      TrVec3 *at = &locals[(gsize)frame * n + i].at;
      *at = tr_add_scaled(*at, slide, feed->puppet.likeness * tr_strip_fade(strip, frame));
    }
  }
}

static void take_back_bearing(const Shoot *shoot, const TrFeed *feed, TrSticks sticks,
                              TrPlace *locals)
{
  const GArray *strips = tr_player_score(shoot->player)->strips;
  const TrStrip *top = strips->len > 0 ? &g_array_index(strips, TrStrip, strips->len - 1) : NULL;
  if (top && top->reel && top->reel->capture == feed->record->id)
    add_slides(shoot, feed, top, locals);
  const TrQuat attitude = feed->actor->attitude;
  const TrQuat world = tr_quat_inverse(tr_bearing_turn(feed->treatment.bearing));
  const double scale = 1 / feed->puppet.likeness;
  for (TrStick *stick = sticks.items; stick < sticks.items + sticks.n; stick++) {
    stick->head = tr_scale(tr_rotate(attitude, stick->head), scale);
    stick->tail = tr_scale(tr_rotate(attitude, stick->tail), scale);
  }
  for (gsize i = 0; i < (gsize)shoot->n_frames * sticks.n; i++) {
    const TrQuat above = sticks.items[i % sticks.n].parent == TR_NONE ? world : attitude;
    locals[i] =
        (TrPlace){tr_scale(tr_rotate(above, locals[i].at), scale),
                  tr_quat_times(tr_quat_times(above, locals[i].turn), tr_quat_inverse(attitude))};
  }
}

static TrCapture *shoot_bones(Shoot *shoot, GError **error)
{
  const TrDocument *document = shoot->assembly->document;
  const TrSystem *system = shoot->assembly->state->system;
  if (system->n_bones == 0
          ? !tr_fail(error, _("The scene has no bones to write."))
          : !tr_capture_allows(shoot->n_frames, (guint64)3 * system->n_bones, error))
    return NULL;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autofree TrStick *items = g_new0(TrStick, system->n_bones);
  const TrSticks sticks = {items, system->n_bones};
  for (guint b = 0; b < sticks.n; b++) {
    const TrRecord *bone = tr_document_get(document, system->bones[b].owner);
    g_ptr_array_add(names, tr_record_reference(bone));
    items[b] = (TrStick){names->pdata[b], system->bones[b].parent,
                         tr_record_shape_point(bone, TR_BONE_REST, 0),
                         tr_record_shape_point(bone, TR_BONE_REST, 1)};
  }
  g_autofree TrPlace *locals = g_new0(TrPlace, (gsize)shoot->n_frames * sticks.n + 1);
  for (guint frame = 0; frame < shoot->n_frames; frame++) {
    const TrState *state = pose_at(shoot, frame);
    if (!state)
      return NULL;
    TrPlace *pose = locals + (gsize)frame * sticks.n;
    for (guint b = 0; b < sticks.n; b++)
      pose[b] = (TrPlace){state->at[system->bones[b].head], tr_bone_turn(state, b)};
    tr_sticks_localise(sticks, pose);
  }
  g_autoptr(TrFeed) feed = find_own_feed(shoot->assembly);
  if (feed)
    take_back_bearing(shoot, feed, sticks, locals);
  return tr_capture_of_locals(sticks, locals, shoot->n_frames, tr_scene_fps(document), error);
}

TrCapture *tr_shoot(const TrAssembly *assembly, const char *path, TrProgress *progress,
                    char **trouble, GError **error)
{
  g_autoptr(TrPlayer) player = tr_player_new(assembly);
  const gboolean runs = assembly->compiled->drivers->len > 0 ||
                        tr_moves_by_force(assembly->state, &assembly->compiled->loading);
  Shoot shoot = {assembly, player,
                 (runs ? tr_player_film_end(player) : tr_player_last_frame(player)) + 1, progress,
                 NULL};
  TrCapture *capture = (tr_path_ends_in(path, ".bvh") ? shoot_bones : shoot_points)(&shoot, error);
  if (trouble)
    *trouble = g_steal_pointer(&shoot.trouble);
  g_free(shoot.trouble);
  return capture;
}

gboolean tr_capture_can_write(const char *path)
{
  return tr_shoot_knows_format(path) || tr_path_ends_in(path, ".glb") ||
         tr_path_ends_in(path, ".gltf");
}

gboolean tr_capture_save(const TrCapture *capture, const char *name, const char *path,
                         GError **error)
{
  if (tr_shoot_knows_format(path))
    return (tr_path_ends_in(path, ".bvh") ? tr_bvh_save : tr_trc_save)(capture, path, error);
  g_autoptr(TrAsset) asset = tr_asset_of_capture(capture, name);
  g_autofree char *shown = g_filename_display_name(path);
  return asset->nodes->len > 0
             ? tr_asset_save(asset, path, error)
             : tr_fail(error, _("%s: The capture has no joints or markers to write."), shown);
}
