#include "src/cli/motion-file.h"
#include "src/formats/captures.h"
#include "src/formats/csv.h"
#include "src/formats/paths.h"
#include "src/formats/shoot.h"

static gboolean print_errors(const TrCapture *capture)
{
  g_autoptr(GString) text = g_string_new("marker,joint,rms,worst\n");
  for (guint m = 0; m < capture->markers->len; m++) {
    const TrMarker *marker = tr_capture_marker(capture, m);
    tr_csv_text(text, marker->name);
    if (marker->joint == TR_NONE) {
      g_string_append(text, ",,,");
    } else {
      tr_csv_text(text, tr_capture_joint(capture->fitted, marker->joint)->name);
      tr_csv_number(text, marker->rms_error);
      tr_csv_number(text, marker->worst_error);
    }
    tr_csv_end_row(text);
  }
  return tr_print(text);
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  g_autofree char *output = NULL;
  const GOptionEntry options[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
                                   N_("Write the skeleton’s motion (.bvh, .trc, .glb, .gltf)"),
                                   N_("OUT")},
                                  {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  const TrExit status = tr_subject_parse(&subject, context, arguments);
  if (status != TR_EXIT_DONE)
    return status;
  if (!tr_capture_can_read(subject.path))
    return tr_usage_error(_("Name a file of markers: .c3d, .trc or .csv."));
  if (output && !tr_capture_can_write(output))
    return tr_usage_error(
        _("The name of the file to write must end in .bvh, .trc, .glb or .gltf."));
  g_autoptr(TrAsset) asset = tr_load_motion(subject.path, TRUE);
  if (!asset)
    return TR_EXIT_FILE;
  const TrCapture *capture = asset->capture;
  if (!capture->fitted) {
    tr_complain("%s: %s", subject.path,
                capture->misfit ? capture->misfit : _("It has no markers."));
    return TR_EXIT_FILE;
  }
  g_autoptr(GError) error = NULL;
  g_autofree char *name = tr_path_stem(subject.path);
  if (output && !tr_capture_save(capture->fitted, name, output, &error))
    return tr_file_error(error);
  return print_errors(capture) ? TR_EXIT_DONE : TR_EXIT_FILE;
}

const TrCommand tr_command_fit = {
    "fit", N_("MARKERS"), N_("Fit a skeleton to markers, and print how far each is from it"), run};
