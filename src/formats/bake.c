#include "src/formats/bake.h"

#include "src/formats/paths.h"
#include "src/formats/recorder.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skin.h"
#include "src/kinds/timing.h"
#include "src/model/error.h"
#include "src/model/joints.h"
#include "src/motion/player.h"
#include "src/skin/clip.h"
#include "src/skin/stage-pose.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrDocument *scene;
  const TrWardrobe *wardrobe;
  TrPlayer *player;
  GArray *points; /* TrId: those that have nodes, which come after the stage's */
  TrAsset *asset;
  TrRecorder *recorder;
  char *trouble;
} Oven;

static void oven_clear(Oven *oven)
{
  g_clear_pointer(&oven->recorder, tr_recorder_free);
  tr_asset_unref(oven->asset);
  tr_player_free(oven->player);
  tr_document_free(oven->scene);
  g_array_unref(oven->points);
  g_free(oven->trouble);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Oven, oven_clear)

gboolean tr_bake_is_wanted(const TrDocument *document, const TrCompiled *compiled, const char *path)
{
  gboolean moves = tr_scene_is_timed(document) ||
                   compiled->loading.masses->len + compiled->loading.pulled->len > 0;
  for (guint i = 0; i < compiled->drivers->len; i++)
    moves |= g_array_index(compiled->drivers, TrDriver, i).speed != 0;
  return moves && (tr_path_ends_in(path, ".glb") || tr_path_ends_in(path, ".gltf"));
}

/* A link with a rest pose is a carrier, and so has a node. */
static void give_all_nodes(const Oven *oven)
{
  for (TrId id = 0; id < tr_document_n_ids(oven->scene); id++) {
    const TrRecord *record = tr_document_get(oven->scene, id);
    if (!record)
      continue;
    const guint rest = tr_kind_flagged_field(record->kind, TR_FIELD_REST);
    if (record->kind->provides == TR_SLOT_POINT && record->name)
      tr_indices_add(oven->points, id);
    else if (rest != TR_NONE && !record->values[rest].is_set)
      tr_link_take_rest(oven->scene, id);
  }
}

static Oven oven_for(const TrAssembly *assembly, const TrWardrobe *wardrobe)
{
  Oven oven = {.scene = tr_document_copy(assembly->document, FALSE),
               .wardrobe = wardrobe,
               .points = tr_indices_new()};
  g_autoptr(TrCompiled) compiled = tr_compile(oven.scene, NULL);
  TrAssembly own = {oven.scene, compiled, assembly->state, assembly->solver, NULL};
  if (wardrobe->len == 0) {
    tr_assembly_store(&own, TR_STORE_KEEP_FORMULAS);
    give_all_nodes(&oven);
  }
  oven.player = tr_player_new(&own);
  return oven;
}

/* Every frame's stage must have the same nodes. They follow the skins' order, and a skin has a node
 * of its own only while it is away from its place, if only by a hair. */
static void steady_skin(const Oven *oven, TrDocument *document, TrId id)
{
  const TrScore *score = tr_player_score(oven->player);
  gboolean is_keyed = FALSE;
  for (guint i = 0; i < score->tracks->len; i++)
    is_keyed |= tr_score_track(score, i)->target == id;
  TrRecord *skin = tr_record_copy(tr_document_get(document, id));
  for (guint field = 0; field < skin->kind->n_fields; field++)
    is_keyed |= tr_record_has_formula(tr_document_get(oven->scene, id), field);
  tr_record_set_number(skin, TR_SKIN_ORDER,
                       tr_record_number(tr_document_get(oven->scene, id), TR_SKIN_ORDER));
  if (is_keyed && tr_affine_is_identity(tr_skin_placement(skin), 1, 0))
    tr_record_set_vector(skin, TR_SKIN_AT, tr_vec(1e-30, 0, 0));
  tr_document_replace(document, skin);
}

static TrVec3 place_of(const Oven *oven, const TrFrame *frame, guint point)
{
  const TrId id = g_array_index(oven->points, TrId, point);
  return tr_presence_show(tr_blocking_presence(frame->assembly->blocking, id),
                          frame->assembly->state->at[tr_assembly_anchor(frame->assembly, id)]);
}

static void begin(Oven *oven, const TrFrame *frame, const TrStage *stage, guint n_frames)
{
  oven->asset = tr_stage_export(stage);
  for (guint i = 0; i < oven->points->len; i++) {
    const char *name = tr_document_get(oven->scene, g_array_index(oven->points, TrId, i))->name;
    tr_asset_add_node(oven->asset, name, TR_NONE)->local.translation = place_of(oven, frame, i);
  }
  const guint n_nodes = oven->asset->nodes->len;
  if (oven->wardrobe->len == 0 && n_nodes > 0 && n_nodes <= TR_MOST_JOINTS)
    tr_asset_add_armature_of_all(oven->asset);
  oven->recorder = tr_recorder_new(oven->asset, n_frames);
}

static gboolean record_frame(Oven *oven, guint number, guint n_frames, GError **error)
{
  g_autoptr(TrFrame) frame = tr_player_frame(oven->player, number);
  if (frame->trouble && !oven->trouble)
    oven->trouble = g_strdup_printf(_("At frame %u: %s"), number, frame->trouble);
  for (guint i = 0; i < oven->wardrobe->len; i++)
    steady_skin(oven, frame->assembly->document, tr_wardrobe_outfit(oven->wardrobe, i)->id);
  g_autoptr(TrStage) stage = tr_frame_stage(frame, oven->wardrobe);
  if (number == 0)
    begin(oven, frame, stage, n_frames);
  const guint n_nodes = stage->asset->nodes->len;
  if (n_nodes + oven->points->len != oven->asset->nodes->len)
    return tr_fail(error, _("The motion cannot be baked, as the skeleton changes at frame %u."),
                   number);
  gboolean fits = TRUE;
  for (guint i = 0; i < n_nodes && fits; i++)
    fits = tr_recorder_add(oven->recorder, number, i, stage->locals[i], stage->morph_weights[i]);
  for (guint i = 0; i < oven->points->len && fits; i++) {
    TrPlacement local = TR_IN_PLACE;
    local.translation = place_of(oven, frame, i);
    fits = tr_recorder_add(oven->recorder, number, n_nodes + i, local, NULL);
  }
  return fits || tr_fail(error, _("The baked motion would be larger than the limit of %d MB."),
                         TR_LARGEST_RECORDING_MB);
}

static void add_first_clip(const Oven *oven)
{
  TrAsset *asset = oven->asset;
  const GArray *strips = tr_player_score(oven->player)->strips;
  const TrReel *sole = strips->len == 1 ? g_array_index(strips, TrStrip, 0).reel : NULL;
  const char *stem = sole && sole->capture != TR_NONE ? sole->name : "Scene";
  g_autofree char *name = g_strdup(stem);
  for (guint n = 2; tr_clip_find(asset, name) != TR_NONE; n++) {
    g_free(name);
    name = g_strdup_printf("%s %u", stem, n);
  }
  const TrClip clip = *tr_asset_add_clip(asset, name);
  tr_recorder_write(oven->recorder, tr_scene_setting(oven->scene, TR_SCENE_FPS),
                    tr_scene_setting(oven->scene, TR_SCENE_HOLD) > 1 ? TR_BETWEEN_STEP
                                                                     : TR_BETWEEN_LINEAR,
                    clip.channels);
  for (guint i = asset->clips->len - 1; i > 0; i--)
    *tr_asset_clip(asset, i) = *tr_asset_clip(asset, i - 1);
  *tr_asset_clip(asset, 0) = clip;
}

TrAsset *tr_bake(const TrAssembly *assembly, const TrWardrobe *wardrobe, TrProgress *progress,
                 char **trouble, GError **error)
{
  g_auto(Oven) oven = oven_for(assembly, wardrobe);
  const guint end = tr_player_film_end(oven.player);
  /* A film stops a frame short of a driver's whole turn, but a clip needs the key that closes it.
   */
  const guint n_frames = end + 1 + (end != tr_player_last_frame(oven.player));
  for (guint i = 0; i < n_frames; i++)
    if (!record_frame(&oven, i, n_frames, error) ||
        !tr_progress_report(progress, (double)i / n_frames))
      return NULL;
  if (!oven.asset || oven.asset->nodes->len == 0) {
    tr_fail(error, _("The scene has no skin, link or point to write."));
    return NULL;
  }
  add_first_clip(&oven);
  if (trouble)
    *trouble = g_steal_pointer(&oven.trouble);
  return g_steal_pointer(&oven.asset);
}
