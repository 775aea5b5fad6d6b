#include "src/design/wording.h"

#include "src/model/error.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { MOST_TOLD = 3 };

/* Degrees: a joint that comes nearer to a straight line than this tends to jam. */
#define POOR_TRANSMISSION 30
/* A straight stretch is worth telling of if it takes this much of the travel. */
#define NOTABLE_SHARE 0.15

char *tr_unit_in_print(const char *unit)
{
  GString *text = g_string_new(unit);
  g_string_replace(text, "deg", "°", 1);
  g_string_replace(text, "^2", "²", 1);
  g_string_replace(text, " per N m", "/(N·m)", 1);
  g_string_replace(text, "N m", "N·m", 1);
  g_string_replace(text, " per ", "/", 1);
  return g_string_free(text, FALSE);
}

static TrNumberText figure(double reading)
{
  const double size = fabs(reading);
  return tr_number_rounded(size < 1e-9 ? 0 : (size >= 1e4 ? round(reading) : reading),
                           size >= 1e4 && size < 1e7 ? 7 : 4);
}

char *tr_reading_in_print(double reading, const char *unit)
{
  if (!isfinite(reading))
    return g_strdup("—");
  g_autofree char *symbol = tr_unit_in_print(unit);
  return g_strconcat(figure(reading).text, g_str_has_prefix(unit, "deg") ? "" : " ", symbol, NULL);
}

static char *range_in_print(double least, double greatest, const char *unit)
{
  if (isinf(least) && isinf(greatest))
    return g_strdup(_("No bound either way, at a toggle"));
  g_autofree char *end = tr_reading_in_print(isinf(greatest) ? least : greatest, unit);
  if (isinf(greatest))
    return g_strdup_printf(_("%s and up, with no bound at a toggle"), end);
  if (isinf(least))
    return g_strdup_printf(_("%s and down, with no bound at a toggle"), end);
  if (g_str_equal(figure(least).text, figure(greatest).text))
    return g_steal_pointer(&end);
  return g_strdup_printf(_("%s to %s"), figure(least).text, end);
}

/* Takes the text. The heading's %s is the name. */
static void add(GArray *findings, const char *heading, const char *name, char *text,
                gboolean is_warning)
{
  g_autofree char *short_name = tr_excerpt(name ? name : "");
  GString *full = g_string_new(heading);
  g_string_replace(full, "%s", short_name, 1);
  TrFinding finding = {.heading = g_string_free(full, FALSE), .is_warning = is_warning};
  finding.text = text;
  g_array_append_val(findings, finding);
}

static void tell_travel(GArray *findings, const TrStudy *study)
{
  if (study->driver == TR_NONE)
    return;
  const double factor = study->driver_factor;
  const guint turns = (guint)lround(study->span.greatest / (2 * G_PI));
  char *text = NULL;
  if (study->n_samples == 1)
    text = g_strdup(_("Locked"));
  else if (!study->span.turns)
    text = range_in_print(study->span.least / factor, study->span.greatest / factor,
                          study->driver_unit);
  else if (turns > 1)
    text = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Turns fully, in a cycle of %u turn",
                                       "Turns fully, in a cycle of %u turns", turns),
                           turns);
  else
    text = g_strdup(_("Turns fully"));
  add(findings, _("Travel of %s"), study->driver_name, text, study->n_samples == 1);
}

static void tell_tracing(GArray *findings, const TrTracing *tracing)
{
  const TrExcursion *excursion = &tracing->excursion;
  const char *name = tracing->gauge->title;
  g_autofree char *stroke = tr_reading_in_print(excursion->stroke, tracing->gauge->unit);
  g_autofree char *width = tr_reading_in_print(excursion->width, tracing->gauge->unit);
  g_autofree char *straight = tr_reading_in_print(excursion->straight_length, tracing->gauge->unit);
  add(findings, _("Stroke of %s"), name,
      excursion->width > 0 ? g_strdup_printf(_("%s, and %s wide"), stroke, width)
                           : g_strdup_printf(_("%s, exactly straight"), stroke),
      FALSE);
  if (excursion->width > 0 && excursion->straight_share >= NOTABLE_SHARE)
    add(findings, _("Straight run of %s"), name,
        g_strdup_printf(_("%s within %g%%, in %.0f%% of the travel"), straight,
                        100 * TR_STRAIGHT_BAND, 100 * excursion->straight_share),
        FALSE);
  if (excursion->time_ratio > 1.005)
    add(findings, _("Time ratio of %s"), name,
        g_strdup_printf(_("%s to 1"), tr_number_rounded(excursion->time_ratio, 3).text), FALSE);
}

static void tell_indeterminate(GArray *findings, const GArray *forces)
{
  g_autoptr(GString) names = g_string_new(NULL);
  guint n = 0;
  for (guint i = 0; i < forces->len; i++) {
    const TrBand *band = &g_array_index(forces, TrBand, i);
    if (!isnan(band->least) || band->gauge->reading >= TR_READING_FORCE || n++ > MOST_TOLD)
      continue;
    g_autofree char *name = tr_excerpt(n > MOST_TOLD ? "…" : band->gauge->title);
    g_string_append_printf(names, "%s%s", n > 1 ? ", " : "", name);
  }
  if (n > 0)
    add(findings, _("Indeterminate"), NULL,
        g_strdup_printf(
            _("%s: more holds them than is needed, so their shares depend on stiffness"),
            names->str),
        TRUE);
}

/* The greatest of each sort. */
static void tell_forces(GArray *findings, const TrReport *report)
{
  static const struct {
    TrReadingType reading;
    guint most;
    const char *heading;
  } sorts[] = {{TR_READING_EFFORT, MOST_TOLD, N_("Effort of %s")},
               {TR_READING_TENSION, MOST_TOLD, N_("Tension in %s")},
               {TR_READING_REACTION, 1, N_("Reaction of %s")},
               {TR_READING_FORCE, 1, N_("Force on pin %s")}};
  if (report->study->balances)
    tell_indeterminate(findings, report->forces);
  else
    add(findings, _("Not held"), NULL,
        g_strdup(_("The loads would move a part that no driver holds")), TRUE);
  for (guint s = 0; s < G_N_ELEMENTS(sorts); s++)
    for (guint i = 0, n = 0; i < report->forces->len && n < sorts[s].most; i++) {
      const TrBand *band = &g_array_index(report->forces, TrBand, i);
      if (band->gauge->reading != sorts[s].reading || isnan(band->least))
        continue;
      add(findings, _(sorts[s].heading), band->gauge->title,
          range_in_print(band->least, band->greatest, band->gauge->unit), FALSE);
      n++;
    }
}

static void clear_finding(TrFinding *finding)
{
  g_free(finding->heading);
  g_free(finding->text);
}

GArray *tr_report_findings(const TrReport *report)
{
  GArray *findings = g_array_new(FALSE, FALSE, sizeof(TrFinding));
  g_array_set_clear_func(findings, (GDestroyNotify)clear_finding);
  tell_travel(findings, report->study);
  for (guint i = 0; i < MIN(report->four_bars->len, MOST_TOLD); i++) {
    const TrFourBar *four_bar = &g_array_index(report->four_bars, TrFourBar, i);
    add(findings, _("Four-bar at %s"), four_bar->gauge->title, g_strdup(_(four_bar->class->label)),
        FALSE);
  }
  for (guint i = 0; i < MIN(report->transmissions->len, MOST_TOLD); i++) {
    const TrBand *band = &g_array_index(report->transmissions, TrBand, i);
    add(findings, _("Transmission at %s"), band->gauge->title,
        range_in_print(round(10 * band->least) / 10, round(10 * band->greatest) / 10, "deg"),
        fmin(band->least, 180 - band->greatest) < POOR_TRANSMISSION);
  }
  for (guint i = 0; i < MIN(report->tracings->len, MOST_TOLD); i++)
    tell_tracing(findings, &g_array_index(report->tracings, TrTracing, i));
  tell_forces(findings, report);
  if (findings->len == 0)
    add(findings, _("Nothing moves or is loaded"), NULL,
        g_strdup(_("Add a motor for plots, or a load for forces")), FALSE);
  return findings;
}
