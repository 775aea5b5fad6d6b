#include "src/cli/meter.h"
#include "src/cli/target-file.h"
#include "src/design/synthesis.h"
#include "src/kinds/kinds.h"
#include "src/model/number.h"

typedef struct {
  TrSubject subject; /* the table, which becomes the scene */
  char *output, *type, *longest, *transmission, *seed, *rank_text;
  TrBrief brief;
  guint rank; /* from 1 */
} Synth;

static void clear_synth(Synth *synth)
{
  tr_subject_clear(&synth->subject);
  g_free(synth->output);
  g_free(synth->type);
  g_free(synth->longest);
  g_free(synth->transmission);
  g_free(synth->seed);
  g_free(synth->rank_text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Synth, clear_synth)

/* These leave the value as it is for a NULL text. */
static gboolean read_type(const char *text, TrSynthType *type)
{
  for (guint i = 0; text && tr_synth_types[i].keyword; i++)
    if (g_ascii_strcasecmp(text, tr_synth_types[i].keyword) == 0) {
      *type = (TrSynthType)i;
      return TRUE;
    }
  return !text;
}

static gboolean read_number(const char *text, double least, double greatest, double *number)
{
  return !text || (tr_number_parse(text, number) && *number >= least && *number <= greatest);
}

static gboolean read_count(const char *text, guint least, guint greatest, guint *count)
{
  guint64 number = *count;
  const gboolean is_read =
      !text || g_ascii_string_to_unsigned(text, 10, least, greatest, &number, NULL);
  *count = (guint)number;
  return is_read;
}

static TrExit read_brief(Synth *synth)
{
  TrBrief *brief = &synth->brief;
  if (!synth->output)
    return tr_usage_error(_("Name the scene to write with -o."));
  if (!read_type(synth->type, &brief->type))
    return tr_usage_error(_("--type is four-bar, slider-crank or six-bar."));
  if (!read_number(synth->longest, TR_SHORTEST_BOUND, TR_LARGEST_NUMBER, &brief->longest))
    return tr_usage_error(_("--max-length is a length from 1e-9 to 1e12, such as 12.5."));
  if (!read_number(synth->transmission, 0, TR_GREATEST_TRANSMISSION, &brief->transmission))
    return tr_usage_error(_("--min-transmission is an angle from 0 to %d."),
                          TR_GREATEST_TRANSMISSION);
  if (!read_count(synth->seed, 0, G_MAXUINT, &brief->seed))
    return tr_usage_error(_("--seed is a whole number from 0 to %u."), G_MAXUINT);
  if (!read_count(synth->rank_text, 1, TR_MOST_CANDIDATES, &synth->rank))
    return tr_usage_error(_("--candidate is a whole number from 1 to %d."), TR_MOST_CANDIDATES);
  return tr_check_output(synth->output);
}

static TrExit search(Synth *synth)
{
  TrDocument *scene = synth->subject.document;
  g_autoptr(TrTargets) targets = tr_scene_targets(scene);
  TrMeter *meter = tr_meter_new(_("Searching…"));
  g_autoptr(GArray) candidates = tr_synthesise(targets, &synth->brief, NULL, &meter->progress);
  tr_meter_free(meter);
  for (guint i = 0; i < candidates->len; i++) {
    g_autofree char *line =
        tr_candidate_describe(&g_array_index(candidates, TrCandidate, i), tr_scene_unit(scene));
    tr_complain("%u. %s", i + 1, line);
  }
  if (synth->rank > candidates->len) {
    tr_complain("%s", candidates->len > 0 ? _("There are not that many distinct candidates.")
                                          : _("Nothing was found within these bounds. Raise "
                                              "--max-length, or lower --min-transmission."));
    return TR_EXIT_CANNOT_HOLD;
  }
  const TrCandidate *chosen = &g_array_index(candidates, TrCandidate, synth->rank - 1);
  tr_candidate_build(chosen, scene);
  synth->subject.assembly = tr_assembly_new(scene);
  const TrExit status = tr_subject_write(&synth->subject, synth->output);
  return status == TR_EXIT_DONE ? tr_print_squares(chosen->squares) : status;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Synth) synth = {.brief = {.transmission = TR_USUAL_TRANSMISSION}, .rank = 1};
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &synth.output, N_("The scene to write"),
       N_("SCENE")},
      {"type", 0, 0, G_OPTION_ARG_STRING, &synth.type,
       N_("four-bar (the default), slider-crank or six-bar"), N_("TYPE")},
      {"max-length", 0, 0, G_OPTION_ARG_STRING, &synth.longest,
       N_("The longest link or side (3 times the targets’ size)"), "L"},
      {"min-transmission", 0, 0, G_OPTION_ARG_STRING, &synth.transmission,
       N_("The least transmission angle (30)"), N_("DEGREES")},
      {"above", 0, 0, G_OPTION_ARG_NONE, &synth.brief.is_above,
       N_("Keep every pin higher than the targets, as for a leg"), NULL},
      {"seed", 0, 0, G_OPTION_ARG_STRING, &synth.seed, N_("Another seed makes another search (0)"),
       "N"},
      {"candidate", 0, 0, G_OPTION_ARG_STRING, &synth.rank_text,
       N_("Write the one of this rank (1)"), "N"},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&synth.subject, context, arguments);
  if (status == TR_EXIT_DONE)
    status = read_brief(&synth);
  if (status != TR_EXIT_DONE)
    return status;
  synth.subject.document = tr_load_targets(synth.subject.path);
  return synth.subject.document ? search(&synth) : TR_EXIT_FILE;
}

const TrCommand tr_command_synth = {"synth", N_("TARGETS.csv"),
                                    N_("Find a linkage that passes through points or poses"), run};
