#include "src/cli/meter.h"
#include "src/cli/motion-file.h"
#include "src/formats/captures.h"
#include "src/formats/kit-file.h"
#include "src/formats/paths.h"
#include "src/formats/shoot.h"
#include "src/headless/writing.h"
#include "src/motion/recording.h"

/* No scene comes between, so the numbers stay as they are. */
static TrExit convert_capture(const char *input, const char *output)
{
  g_autoptr(TrAsset) asset = tr_load_motion(input, !tr_path_ends_in(output, ".trc"));
  if (!asset)
    return TR_EXIT_FILE;
  if (tr_path_ends_in(output, ".bvh") && !tr_require_joints(asset->capture, input))
    return TR_EXIT_FILE;
  g_autoptr(GError) error = NULL;
  g_autofree char *name = tr_path_stem(input);
  return tr_capture_save(asset->capture, name, output, &error) ? TR_EXIT_DONE
                                                               : tr_file_error(error);
}

static TrExit bake(TrSubject *subject)
{
  g_autoptr(TrRecording) recording = tr_recording_new(subject->assembly);
  g_autoptr(GError) error = NULL;
  TrMeter *meter = tr_meter_new(_("Baking…"));
  const gboolean has_run = tr_recording_run(recording, &meter->progress, &error);
  tr_meter_free(meter);
  if (!has_run) {
    tr_complain("%s: %s", subject->path, error->message);
    return TR_EXIT_CANNOT_HOLD;
  }
  tr_assembly_store(subject->assembly, TR_STORE_KEEP_FORMULAS);
  tr_recording_apply(recording, subject->document);
  tr_assembly_rebuild(subject->assembly);
  tr_assembly_solve(subject->assembly);
  return TR_EXIT_DONE;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  gboolean wants_parts = FALSE;
  gboolean bakes = FALSE;
  const GOptionEntry options[] = {
      {"parts", 0, 0, G_OPTION_ARG_NONE, &wants_parts,
       N_("Write an SVG of the parts to cut, and not a picture of the scene"), NULL},
      {"bake", 0, 0, G_OPTION_ARG_NONE, &bakes,
       N_("Turn what moves by force into keys, in the scene that is written"), NULL},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  GStrv files = NULL;
  TrExit status = tr_parse_options(context, arguments, &files);
  if (status != TR_EXIT_DONE)
    return status;
  if (g_strv_length(files) != 2)
    return tr_usage_error(_("Name the file to read, and then the file to write."));
  const char *output = files[1];
  if (wants_parts && !tr_kit_knows_format(output))
    return tr_usage_error(
        _("With --parts, the name of the file to write must end in .dxf or .svg."));
  if (bakes && !tr_path_ends_in(output, ".trammel"))
    return tr_usage_error(_("With --bake, the name of the file to write must end in .trammel."));
  status = tr_check_output(output);
  if (status != TR_EXIT_DONE)
    return status;
  if (tr_capture_can_read(files[0]) && tr_capture_can_write(output))
    return convert_capture(files[0], output);
  subject.path = g_strdup(files[0]);
  status = tr_subject_load(&subject);
  if (status == TR_EXIT_DONE && bakes)
    status = bake(&subject);
  if (status != TR_EXIT_DONE)
    return status;
  g_autoptr(GError) error = NULL;
  (wants_parts ? tr_subject_export_parts : tr_subject_export)(&subject, output, &error);
  return tr_exit_for(error);
}

const TrCommand tr_command_convert = {
    "convert", N_("IN OUT"), N_("Write a scene, a mesh, a picture or a capture in another format"),
    run};
