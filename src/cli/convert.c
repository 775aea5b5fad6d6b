#include "src/cli/filming.h"
#include "src/cli/meter.h"
#include "src/formats/assets.h"
#include "src/formats/bake.h"
#include "src/formats/encoder.h"
#include "src/formats/export.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/skin/stage-pose.h"

static TrExit draw(const TrSubject *subject, const char *output)
{
  const TrStill style = {
      .width = TR_STILL_WIDTH, .height = TR_STILL_HEIGHT, .palette = &tr_palette_light};
  guint clip = TR_NONE;
  if (tr_still_knows_format(output))
    return tr_subject_save_still(subject, style, 0, clip, output);
  tr_subject_find_clip(subject, NULL, &clip);
  g_autoptr(TrMovie) movie = tr_movie_new(subject->assembly, subject->wardrobe, &style, clip);
  g_autofree char *trouble = NULL;
  const TrExit status =
      tr_save_movie(movie, &(TrMovieOrder){output, tr_movie_range(movie), 1}, &trouble);
  return status == TR_EXIT_DONE ? tr_subject_report_motion(subject, trouble) : status;
}

static TrExit bake(const TrSubject *subject, const char *output)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *trouble = NULL;
  TrMeter *meter = tr_meter_new(_("Baking…"));
  g_autoptr(TrAsset) asset =
      tr_bake(subject->assembly, subject->wardrobe, &meter->progress, &trouble, &error);
  tr_meter_free(meter);
  g_prefix_error(&error, "%s: ", subject->path);
  return asset && tr_asset_save(asset, output, &error) ? tr_subject_report_motion(subject, trouble)
                                                       : tr_file_error(error);
}

static TrExit convert(TrSubject *subject, const char *output)
{
  g_autoptr(GError) error = NULL;
  if (!tr_scene_may_replace(subject->document, output, &error))
    return tr_file_error(error);
  if (tr_path_ends_in(output, ".trammel")) {
    tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
    return tr_scene_save(subject->document, output, TR_ASSETS_GATHER, &error)
               ? tr_subject_report(subject)
               : tr_file_error(error);
  }
  tr_subject_dress(subject);
  if (!tr_asset_can_write(output))
    return draw(subject, output);
  if (tr_bake_is_wanted(subject->document, subject->assembly->compiled, output))
    return bake(subject, output);
  tr_stage_pose(subject->stage, subject->assembly->state, TR_NO_CUE);
  return tr_stage_save(subject->stage, output, &error) ? tr_subject_report(subject)
                                                       : tr_file_error(error);
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  GStrv files = NULL;
  TrExit status = tr_parse_options(context, arguments, &files);
  if (status != TR_EXIT_DONE)
    return status;
  if (g_strv_length(files) != 2)
    return tr_usage_error(_("Name the file to read, and then the file to write."));
  const char *output = files[1];
  if (!tr_path_ends_in(output, ".trammel") && !tr_asset_can_write(output) &&
      !tr_still_knows_format(output) && !tr_encoder_for(output))
    return tr_usage_error(_("The name of the file to write must end in .trammel, .glb, .gltf, "
                            ".obj, .png, .svg, .pdf, .gif, .mp4 or .webm."));
  subject.path = g_strdup(files[0]);
  status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;
  tr_assembly_solve(subject.assembly);
  return convert(&subject, output);
}

const TrCommand tr_command_convert = {
    "convert", N_("IN OUT"), N_("Write a scene, a mesh or a picture in another format"), run};
