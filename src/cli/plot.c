#include "src/cli/command.h"
#include "src/design/plots.h"
#include "src/draw/chart.h"
#include "src/formats/paths.h"
#include "src/formats/readings.h"

#include <string.h>

static TrExit refuse(const TrSubject *subject, const TrRecord *record, const TrDriver *lead)
{
  g_autofree char *known = tr_readings_of(subject->assembly, record, lead);
  if (!*known)
    return tr_usage_error(_("“%s” has nothing to plot."), record->name);
  /* Translators: a name, which is typed with the dot, and the readings that can follow it */
  return tr_usage_error(_("Write %s. and then one of: %s."), record->name, known);
}

static TrExit add_gauge(GPtrArray *gauges, const TrSubject *subject, const char *column,
                        const TrDriver *lead)
{
  const char *dot = strrchr(column, '.');
  g_autofree char *name = dot ? g_strndup(column, (gsize)(dot - column)) : g_strdup(column);
  const TrRecord *record = tr_subject_find(subject, name);
  if (!record)
    return TR_EXIT_USAGE;
  const TrReadingType reading = tr_reading_named(dot ? dot + 1 : "");
  return reading < TR_N_READINGS && tr_gauges_add(gauges, subject->assembly, record, reading, lead)
             ? TR_EXIT_DONE
             : refuse(subject, record, lead);
}

static TrExit write_study(const TrStudy *study, const char *output)
{
  g_autoptr(GError) error = NULL;
  if (!output) {
    g_autoptr(GString) text = tr_study_csv(study);
    return tr_print(text) ? TR_EXIT_DONE : TR_EXIT_FILE;
  }
  return (tr_path_ends_in(output, ".svg") ? tr_chart_save_svg : tr_study_save_csv)(study, output,
                                                                                   &error)
             ? TR_EXIT_DONE
             : tr_file_error(error);
}

static TrExit plot(const TrSubject *subject, TrId driver, GStrv columns, const char *output)
{
  g_autoptr(GArray) gang = tr_gang_of(subject->assembly, driver);
  if (gang->len == 0)
    return tr_usage_error(_("There is no motor or actuator to plot against. The command “report” "
                            "gives the forces in a structure."));
  g_autoptr(GPtrArray) gauges =
      columns ? tr_gauges_new() : tr_plotted_gauges(subject->assembly, driver);
  for (guint i = 0; columns && columns[i]; i++)
    if (add_gauge(gauges, subject, columns[i], tr_lead_of(gang)) != TR_EXIT_DONE)
      return TR_EXIT_USAGE;
  if (gauges->len == 0)
    return tr_usage_error(_("Say what to plot, as in --show P.speed."));
  g_autoptr(TrStudy) study = tr_study_new(subject->assembly, driver, g_steal_pointer(&gauges));
  tr_study_run(study, NULL);
  if (study->n_samples > 1)
    return write_study(study, output);
  tr_complain(_("“%s” cannot move, so there is nothing to plot."), study->driver_name);
  return TR_EXIT_CANNOT_HOLD;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  g_auto(GStrv) columns = NULL;
  g_autofree char *name = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry options[] = {
      {"show", 0, 0, G_OPTION_ARG_STRING_ARRAY, &columns,
       N_("Plot this instead of the scene’s own plots; may be repeated"), N_("NAME.READING")},
      {"driver", 0, 0, G_OPTION_ARG_STRING, &name,
       N_("A driver of the mechanism to run, if not the first"), N_("NAME")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
       N_("Write SVG or CSV here, instead of printing CSV"), N_("OUT")},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&subject, context, arguments);
  if (status == TR_EXIT_DONE && output && !tr_path_ends_in(output, ".svg") &&
      !tr_path_ends_in(output, ".csv"))
    status = tr_usage_error(_("A plot’s name must end in .svg or .csv."));
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;
  const TrRecord *driver = name ? tr_subject_find_driver(&subject, name) : NULL;
  if (name && !driver)
    return TR_EXIT_USAGE;
  tr_assembly_solve(subject.assembly);
  const TrExit assembled = tr_subject_report(&subject);
  status = plot(&subject, driver ? driver->id : TR_NONE, columns, output);
  return status == TR_EXIT_DONE ? assembled : status;
}

const TrCommand tr_command_plot = {
    "plot", N_("FILE"), N_("Plot readings over a driver’s whole travel, as CSV or SVG"), run};
