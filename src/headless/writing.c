#include "src/headless/writing.h"

#include "src/capture/clips.h"
#include "src/formats/assets.h"
#include "src/formats/bake.h"
#include "src/formats/encoder.h"
#include "src/formats/export.h"
#include "src/formats/kit-file.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/formats/shoot.h"
#include "src/headless/filming.h"
#include "src/headless/loading.h"
#include "src/headless/verdict.h"
#include "src/skin/stage-pose.h"

#include <glib/gi18n-lib.h>

static gboolean draw(const TrSubject *subject, const char *path, GError **error)
{
  const TrStill style = {
      .width = TR_STILL_WIDTH, .height = TR_STILL_HEIGHT, .palette = &tr_palette_light};
  guint clip = TR_NONE;
  if (tr_still_knows_format(path))
    return tr_subject_save_still(subject, style, 0, clip, path, error);
  tr_subject_find_clip(subject, NULL, &clip, NULL);
  g_autoptr(TrMovie) movie = tr_movie_new(subject->assembly, subject->wardrobe, &style, clip);
  return tr_subject_save_movie(subject, movie, &(TrMovieOrder){path, tr_movie_range(movie), 1},
                               error);
}

static gboolean bake(const TrSubject *subject, const char *path, GError **error)
{
  g_autofree char *trouble = NULL;
  TrProgress *progress = tr_subject_begin(subject, _("Baking…"), TR_WORK_PLAIN);
  g_autoptr(TrAsset) asset =
      tr_bake(subject->assembly, subject->wardrobe, progress, &trouble, error);
  tr_subject_end(subject, progress);
  g_prefix_error(error, "%s: ", subject->path);
  return asset && tr_asset_save(asset, path, error) &&
         tr_subject_held_in_motion(subject, trouble, error);
}

/* A model that is not animated here gives its own first clip. */
static gboolean shoot(const TrSubject *subject, const char *path, GError **error)
{
  g_autofree char *trouble = NULL;
  guint clip = TR_NONE;
  tr_subject_find_clip(subject, NULL, &clip, NULL);
  TrProgress *progress = tr_subject_begin(subject, _("Baking…"), TR_WORK_PLAIN);
  g_autoptr(TrCapture) capture = clip != TR_NONE
                                     ? tr_capture_of_clip(subject->stage->asset, clip, error)
                                     : tr_shoot(subject->assembly, path, progress, &trouble, error);
  tr_subject_end(subject, progress);
  g_prefix_error(error, "%s: ", subject->path);
  return capture && tr_capture_save(capture, NULL, path, error) &&
         tr_subject_held_in_motion(subject, trouble, error);
}

gboolean tr_subject_export_parts(TrSubject *subject, const char *path, GError **error)
{
  if (!tr_scene_may_replace(subject->document, path, error))
    return FALSE;
  tr_assembly_solve(subject->assembly);
  g_autoptr(TrKit) kit = tr_kit_new(subject->assembly, NULL);
  const gboolean is_saved = tr_kit_save(kit, path, error);
  g_auto(GStrv) pins = tr_kit_describe_pins(kit);
  for (guint i = 0; is_saved && pins[i]; i++)
    tr_subject_warn(subject, "%s", pins[i]);
  for (guint i = 0; i < kit->warnings->len; i++)
    tr_subject_warn(subject, "%s: %s", subject->path, (const char *)kit->warnings->pdata[i]);
  return is_saved && tr_subject_holds(subject, error);
}

gboolean tr_can_export(const char *path, GError **error)
{
  if (tr_path_ends_in(path, ".trammel") || tr_kit_knows_format(path) || tr_asset_can_write(path) ||
      tr_shoot_knows_format(path) || tr_still_knows_format(path) || tr_encoder_for(path))
    return TRUE;
  return tr_fail_as(TR_ERROR_USAGE, error,
                    _("The name of the file to write must end in .trammel, .glb, .gltf, .obj, "
                      ".bvh, .trc, .png, .svg, .pdf, .dxf, .gif, .mp4 or .webm."));
}

gboolean tr_subject_export(TrSubject *subject, const char *path, GError **error)
{
  if (tr_path_ends_in(path, ".dxf"))
    return tr_subject_export_parts(subject, path, error);
  tr_assembly_solve(subject->assembly);
  if (!tr_scene_may_replace(subject->document, path, error))
    return FALSE;
  if (tr_path_ends_in(path, ".trammel")) {
    tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
    return tr_scene_save(subject->document, path, TR_ASSETS_GATHER, error) &&
           tr_subject_holds(subject, error);
  }
  tr_subject_dress(subject);
  if (tr_shoot_knows_format(path))
    return shoot(subject, path, error);
  if (!tr_asset_can_write(path))
    return draw(subject, path, error);
  if (tr_bake_is_wanted(subject->document, subject->assembly->compiled, path))
    return bake(subject, path, error);
  tr_stage_pose(subject->stage, subject->assembly->state, TR_NO_CUE);
  return tr_stage_save(subject->stage, path, error) && tr_subject_holds(subject, error);
}
