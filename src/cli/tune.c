#include "src/cli/meter.h"
#include "src/cli/target-file.h"
#include "src/design/tuning.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

typedef struct {
  TrSubject subject;
  const char *table; /* NULL for the scene's own target */
  char *output, *point_name, *varied;
} Tune;

static void clear_tune(Tune *tune)
{
  tr_subject_clear(&tune->subject);
  g_free(tune->output);
  g_free(tune->point_name);
  g_free(tune->varied);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tune, clear_tune)

static TrExit load(Tune *tune, GStrv files)
{
  const guint n_files = g_strv_length(files);
  if (n_files < 1 || n_files > 2 || !tune->output)
    return tr_usage_error(
        _("Name the scene, any table of targets, and with -o the scene to write."));
  tune->subject.path = g_strdup(files[0]);
  tune->table = files[1];
  const TrExit status = tr_subject_load(&tune->subject);
  if (status != TR_EXIT_DONE)
    return status;
  TrDocument *scene = tune->subject.document;
  if (!tune->table)
    return tr_document_first_of(scene, &tr_kind_target)
               ? TR_EXIT_DONE
               : tr_usage_error(_("The scene has no target. Name a table of targets after it."));
  g_autoptr(TrDocument) loaded = tr_load_targets(tune->table);
  if (!loaded)
    return TR_EXIT_FILE;
  g_autoptr(TrTargets) targets = tr_targets_convert(loaded, scene);
  tr_scene_set_targets(scene, targets);
  return TR_EXIT_DONE;
}

/* These two complain if they fail. */
static TrId find_point(const Tune *tune)
{
  if (tune->point_name)
    return tr_subject_find_point(&tune->subject, tune->point_name) == TR_NONE
               ? TR_NONE
               : tr_document_find(tune->subject.document, tune->point_name)->id;
  const TrId traced = tr_first_traced_point(tune->subject.document);
  if (traced == TR_NONE)
    tr_usage_error(_("The scene traces no point. Name one with --point."));
  return traced;
}

static GArray *find_dimensions(const Tune *tune)
{
  const TrDocument *scene = tune->subject.document;
  const char *varied = tune->varied ? tune->varied : "";
  g_auto(GStrv) names = g_strsplit(varied, ",", tr_document_find(scene, varied) ? 1 : -1);
  g_autoptr(GArray) chosen = tr_indices_new();
  for (GStrv name = names; *name; name++) {
    const TrRecord *record =
        tr_subject_find(&tune->subject, tr_document_find(scene, *name) ? *name : g_strstrip(*name));
    if (!record)
      return NULL;
    tr_indices_add(chosen, record->id);
  }
  g_autoptr(GError) error = NULL;
  GArray *dimensions = tr_dimensions_of(scene, tr_indices_of(chosen), FALSE, &error);
  if (!dimensions)
    tr_usage_error("%s", error->message);
  return dimensions;
}

static void list_changes(const TrTuning *tuning, const TrDocument *scene)
{
  for (guint i = 0; i < tuning->dimensions->len; i++) {
    const TrDimension *dimension = &g_array_index(tuning->dimensions, TrDimension, i);
    const double before = tr_dimension_get(dimension, scene);
    const double after = tr_dimension_get(dimension, tuning->scene);
    g_autofree char *name = tr_dimension_name(dimension, scene);
    if (before != after)
      tr_complain("%s: %s → %s", name, tr_number_rounded(before, 7).text,
                  tr_number_rounded(after, 7).text);
  }
  tr_complain(_("The sum of squared distances was %s."), tr_number_rounded(tuning->before, 4).text);
}

static TrExit tune_and_save(const Tune *tune, TrTuning *tuning)
{
  TrDocument *scene = tune->subject.document;
  g_autoptr(GError) error = NULL;
  TrMeter *meter = tr_meter_new(_("Tuning…"));
  const gboolean has_run = tr_tuning_run(tuning, &meter->progress, &error);
  tr_meter_free(meter);
  if (!has_run) {
    tr_complain("%s: %s", tune->subject.path, error->message);
    return TR_EXIT_CANNOT_HOLD;
  }
  list_changes(tuning, scene);
  tr_tuning_apply(tuning, scene);
  if (!tr_scene_save(scene, tune->output, TR_ASSETS_LINK, &error))
    return tr_file_error(error);
  return tr_print_squares(tuning->after);
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Tune) tune = {0};
  const GOptionEntry options[] = {{"output", 'o', 0, G_OPTION_ARG_FILENAME, &tune.output,
                                   N_("The scene to write"), N_("SCENE")},
                                  {"point", 0, 0, G_OPTION_ARG_STRING, &tune.point_name,
                                   N_("The point to fit (the first that is traced)"), "P"},
                                  {"vary", 0, 0, G_OPTION_ARG_STRING, &tune.varied,
                                   N_("The parameters, bars, plates and points to change (all)"),
                                   N_("NAME,NAME")},
                                  {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  GStrv files = NULL;
  TrExit status = tr_parse_options(context, arguments, &files);
  if (status == TR_EXIT_DONE)
    status = load(&tune, files);
  if (status != TR_EXIT_DONE)
    return status;
  const TrDocument *scene = tune.subject.document;
  const TrId point = find_point(&tune);
  GArray *dimensions = point == TR_NONE ? NULL : find_dimensions(&tune);
  if (!dimensions)
    return TR_EXIT_USAGE;
  g_autoptr(TrTuning) tuning = tr_tuning_new(scene, point, dimensions, tr_scene_targets(scene));
  return tune_and_save(&tune, tuning);
}

const TrCommand tr_command_tune = {"tune", N_("FILE [TARGETS.csv]"),
                                   N_("Change a scene’s dimensions so that a trace fits targets"),
                                   run};
