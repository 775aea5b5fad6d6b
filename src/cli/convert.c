#include "src/cli/command.h"
#include "src/draw/still.h"
#include "src/formats/assets.h"
#include "src/formats/export.h"
#include "src/formats/paths.h"
#include "src/formats/scene.h"
#include "src/skin/stage-pose.h"

static gboolean convert(TrSubject *subject, const char *output, GError **error)
{
  if (!tr_scene_may_replace(subject->document, output, error))
    return FALSE;
  if (tr_path_ends_in(output, ".trammel")) {
    tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
    return tr_scene_save(subject->document, output, TR_ASSETS_GATHER, error);
  }
  tr_subject_dress(subject);
  if (tr_still_knows_format(output))
    return tr_still_save(&(TrStill){.width = TR_STILL_WIDTH,
                                    .height = TR_STILL_HEIGHT,
                                    .palette = &tr_palette_light,
                                    .stage = subject->stage},
                         subject->assembly, output, error);
  tr_stage_pose(subject->stage, subject->assembly->state, TR_NO_CUE);
  return tr_stage_save(subject->stage, output, error);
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
      !tr_still_knows_format(output))
    return tr_usage_error(_("The name of the file to write must end in .trammel, .glb, .gltf, "
                            ".obj, .png, .svg or .pdf."));
  subject.path = g_strdup(files[0]);
  status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;
  tr_assembly_solve(subject.assembly);
  g_autoptr(GError) error = NULL;
  return convert(&subject, output, &error) ? tr_subject_report(&subject) : tr_file_error(error);
}

const TrCommand tr_command_convert = {
    "convert", N_("IN OUT"), N_("Write a scene, a mesh or a picture in another format"), run};
