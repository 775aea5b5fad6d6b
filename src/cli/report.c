#include "src/design/report.h"
#include "src/cli/command.h"
#include "src/cli/json.h"

/* Null if it is indeterminate or has no bound. */
static json_t *number(double value)
{
  return isfinite(value) ? json_real(fabs(value) < 1e-11 ? 0 : value) : json_null();
}

static json_t *travel(const TrStudy *study)
{
  if (study->driver == TR_NONE)
    return json_null();
  return json_pack("{s:s, s:b, s:o, s:o}", "driver", study->driver_name, "turns", study->span.turns,
                   "from", number(study->span.least / study->driver_factor), "to",
                   number(study->span.greatest / study->driver_factor));
}

static json_t *four_bars(const GArray *all)
{
  json_t *list = json_array();
  for (guint i = 0; i < all->len; i++) {
    const TrFourBar *four_bar = &g_array_index(all, TrFourBar, i);
    json_array_append_new(list, json_pack("{s:s, s:s}", "joint", four_bar->gauge->name, "class",
                                          four_bar->class->keyword));
  }
  return list;
}

static json_t *bands(const GArray *all)
{
  json_t *list = json_array();
  for (guint i = 0; i < all->len; i++) {
    const TrBand *band = &g_array_index(all, TrBand, i);
    json_array_append_new(list, json_pack("{s:s, s:s, s:s, s:o, s:o}", "name", band->gauge->name,
                                          "reading", tr_readings[band->gauge->reading].keyword,
                                          "unit", band->gauge->unit, "min", number(band->least),
                                          "max", number(band->greatest)));
  }
  return list;
}

static json_t *traces(const GArray *all)
{
  json_t *list = json_array();
  for (guint i = 0; i < all->len; i++) {
    const TrTracing *tracing = &g_array_index(all, TrTracing, i);
    const TrExcursion *way = &tracing->excursion;
    json_array_append_new(
        list, json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "point", tracing->gauge->name, "stroke",
                        number(way->stroke), "width", number(way->width), "straight_length",
                        number(way->straight_length), "straight_share", number(way->straight_share),
                        "time_ratio", number(way->time_ratio > 0 ? way->time_ratio : NAN)));
  }
  return list;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(TrSubject) subject = {0};
  g_autofree char *name = NULL;
  const GOptionEntry options[] = {{"driver", 0, 0, G_OPTION_ARG_STRING, &name,
                                   N_("A driver of the mechanism to run, if not the first"),
                                   N_("NAME")},
                                  {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&subject);
  if (status != TR_EXIT_DONE)
    return status;
  const TrRecord *driver = name ? tr_subject_find_driver(&subject, name) : NULL;
  if (name && !driver)
    return TR_EXIT_USAGE;

  tr_assembly_solve(subject.assembly);
  g_autoptr(TrReport) report = tr_report_new(subject.assembly, driver ? driver->id : TR_NONE);
  tr_report_run(report, NULL);
  if (!tr_print_json(json_pack("{s:o, s:o, s:o, s:o, s:b, s:o}", "travel", travel(report->study),
                               "four_bars", four_bars(report->four_bars), "transmission",
                               bands(report->transmissions), "traces", traces(report->tracings),
                               "held", report->study->balances, "forces", bands(report->forces))))
    return TR_EXIT_FILE;
  return tr_subject_report(&subject);
}

const TrCommand tr_command_report = {
    "report", N_("FILE"),
    N_("Give a mechanism’s travel, class, transmission angles, strokes and forces"), run};
