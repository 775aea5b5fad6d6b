#include "src/cli/command.h"

#include "src/cli/meter.h"
#include "src/formats/scene.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/motion/feed.h"
#include "src/motion/plays.h"
#include "src/motion/reel.h"

#include <errno.h>
#include <stdio.h>

static void complain(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

static void complain(const char *format, va_list arguments)
{
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  (void)fprintf(stderr, "%s\n", message);
}

void tr_complain(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  complain(format, arguments);
  va_end(arguments);
}

TrExit tr_usage_error(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  complain(format, arguments);
  va_end(arguments);
  tr_complain(_("See “%s --help”."), g_get_prgname());
  return TR_EXIT_USAGE;
}

TrExit tr_file_error(const GError *error)
{
  tr_complain("%s", error->message);
  return TR_EXIT_FILE;
}

gboolean tr_print(GString *text)
{
  const gboolean written =
      fwrite(text->str, 1, text->len, stdout) == text->len && fflush(stdout) == 0;
  if (!written)
    tr_complain(_("Cannot write the results: %s."), g_strerror(errno));
  g_string_truncate(text, 0);
  return written;
}

TrExit tr_parse_options(GOptionContext *context, GStrv *arguments, GStrv *files)
{
  g_autoptr(GError) error = NULL;
  const gboolean is_parsed = g_option_context_parse_strv(context, arguments, &error);
  *files = *arguments + 1;
  *files += g_strcmp0(**files, "--") == 0;
  return is_parsed ? TR_EXIT_DONE : tr_usage_error("%s", error->message);
}

TrExit tr_subject_parse(TrSubject *subject, GOptionContext *context, GStrv *arguments)
{
  GStrv files = NULL;
  const TrExit status = tr_parse_options(context, arguments, &files);
  if (status != TR_EXIT_DONE)
    return status;
  if (g_strv_length(files) != 1)
    return tr_usage_error(_("Name one file."));
  subject->path = g_strdup(files[0]);
  return TR_EXIT_DONE;
}

static void warn(const TrSubject *subject, const TrRecord *record, const char *warning)
{
  if (record->line > 0)
    tr_complain("%s:%u: %s", subject->path, record->line, warning);
  else
    tr_complain("%s: %s", subject->path, warning);
}

static void warn_of_asset(const TrSubject *subject, const TrRecord *record, const TrAsset *asset)
{
  g_autofree char *lacking = asset->failure && !tr_record_is_capture(record)
                                 ? g_strdup_printf(_("The skin is left out. %s"), asset->failure)
                                 : NULL;
  if (lacking)
    warn(subject, record, lacking);
  for (guint i = 0; i < asset->notes->len; i++)
    warn(subject, record, asset->notes->pdata[i]);
}

static void warn_of_capture(const TrSubject *subject, const TrRecord *capture)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(TrFeed) feed = tr_feed_new(subject->document, capture, &error);
  g_autofree char *lacking =
      feed ? NULL : g_strdup_printf(_("The capture is left out. %s"), error->message);
  gboolean is_played = !feed || feed->puppet.likeness > 0;
  if (lacking)
    warn(subject, capture, lacking);
  TR_FOREACH_RECORD (record, subject->document) {
    g_autofree char *complaint = feed ? tr_feed_complaint(feed, record) : NULL;
    if (complaint)
      warn(subject, record, complaint);
    is_played |= tr_strip_plays(record, capture->name);
  }
  if (!is_played)
    warn(subject, capture, _("No strip plays the capture. Add “strip clip=NAME”, with its name."));
}

TrExit tr_subject_load(TrSubject *subject)
{
  g_autoptr(GError) error = NULL;
  TrMeter *meter = tr_meter_new(_("Reading…"));
  subject->document = tr_scene_open(subject->path, &meter->progress, &error);
  tr_meter_free(meter);
  if (!subject->document)
    return tr_file_error(error);
  TR_FOREACH_RECORD (record, subject->document)
    if (tr_record_asset(record))
      warn_of_asset(subject, record, tr_record_asset(record));
  TR_FOREACH_RECORD (record, subject->document)
    if (tr_record_is_capture(record))
      warn_of_capture(subject, record);
  g_autoptr(GArray) reels = tr_reels_of(subject->document);
  TR_FOREACH_RECORD (record, subject->document)
    if (record->kind == &tr_kind_strip && !tr_reel_for(reels, record))
      warn(subject, record, _("The strip is left out, as no keys, capture or skin have its clip."));
  g_autoptr(TrDirector) director = tr_director_new(subject->document);
  TR_FOREACH_RECORD (record, subject->document)
    if (record->kind == &tr_kind_action && tr_action_verb(record) == TR_VERB_PLAY &&
        !tr_play_reel(director, reels, record))
      warn(subject, record,
           _("The action plays nothing, as no keys, capture or skin have its clip."));
  subject->assembly = tr_assembly_new(subject->document);
  return TR_EXIT_DONE;
}

void tr_subject_dress(TrSubject *subject)
{
  TrWardrobe *wardrobe = subject->wardrobe = tr_wardrobe_new();
  tr_wardrobe_update(wardrobe, subject->assembly);
  TrMeter *meter = tr_meter_new(_("Preparing skins…"));
  tr_wardrobe_make(wardrobe, &meter->progress);
  tr_meter_free(meter);
  for (guint i = 0; i < wardrobe->len; i++) {
    const TrOutfit *outfit = tr_wardrobe_outfit(wardrobe, i);
    const TrRecord *record = tr_document_get(subject->document, outfit->id);
    if (outfit->meshed != outfit->made->source)
      warn_of_asset(subject, record, outfit->meshed);
    if (outfit->weighted != outfit->meshed)
      warn_of_asset(subject, record, outfit->weighted);
  }
  subject->stage = tr_stage_new(subject->assembly, wardrobe);
}

TrExit tr_subject_choose_solver(const TrSubject *subject, const char *keyword)
{
  TrAssembly *assembly = subject->assembly;
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; keyword && tr_solvers[i]; i++) {
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", tr_solvers[i]->keyword);
    if (g_ascii_strcasecmp(keyword, tr_solvers[i]->keyword) != 0)
      continue;
    assembly->solver = tr_solvers[i];
    const char *objection = tr_solver_objection(assembly->solver, assembly->state->system);
    if (!objection)
      return TR_EXIT_DONE;
    return tr_usage_error(_("The solver “%s” cannot solve this scene: %s. Use “auto”."), keyword,
                          objection);
  }
  return keyword ? tr_usage_error(_("There is no solver “%s”. The solvers are: %s."), keyword,
                                  known->str)
                 : TR_EXIT_DONE;
}

void tr_subject_clear(TrSubject *subject)
{
  g_clear_pointer(&subject->wardrobe, g_array_unref);
  g_clear_pointer(&subject->stage, tr_stage_free);
  g_clear_pointer(&subject->assembly, tr_assembly_free);
  g_clear_pointer(&subject->document, tr_document_free);
  g_free(subject->path);
}

const TrRecord *tr_subject_find(const TrSubject *subject, const char *name)
{
  const TrRecord *found = tr_document_find(subject->document, name);
  if (found)
    return found;
  TrGuess guess = {.typed = name};
  TR_FOREACH_RECORD (record, subject->document)
    if (record->name)
      tr_guess_offer(&guess, record->name);
  g_autoptr(GError) error = NULL;
  tr_fail_with_guess(&error, &guess, _("A name stands before a colon in the file."),
                     _("%s has nothing named “%s”."), subject->path, name);
  tr_complain("%s", error->message);
  return NULL;
}

const TrRecord *tr_subject_find_driver(const TrSubject *subject, const char *name)
{
  const TrRecord *record = tr_subject_find(subject, name);
  if (!record || tr_assembly_driver(subject->assembly, record->id))
    return record;
  tr_usage_error(_("“%s” is not a motor or an actuator that is switched on."), name);
  return NULL;
}

guint tr_subject_find_point(const TrSubject *subject, const char *name)
{
  const TrRecord *record = tr_subject_find(subject, name);
  const guint anchor = record ? tr_assembly_anchor(subject->assembly, record->id) : TR_NONE;
  if (record && anchor == TR_NONE)
    tr_complain(_("“%s” is not a point."), name);
  return anchor;
}

double tr_subject_coordinate(const TrSubject *subject, guint anchor, guint axis)
{
  const TrState *state = subject->assembly->state;
  const guint island = state->system->anchor_island[anchor];
  const double coordinate = tr_component(state->at[anchor], axis);
  const gboolean solved = island != TR_NONE && state->system->islands[island].constraints.n > 0;
  return solved && fabs(coordinate) < state->islands[island].tolerance ? 0 : coordinate;
}

TrExit tr_subject_explain(const TrSubject *subject, const TrDiagnosis *diagnosis)
{
  for (guint i = 0; i < diagnosis->conflicts->len; i++) {
    const TrConflict *conflict = &g_array_index(diagnosis->conflicts, TrConflict, i);
    const TrId last = g_array_index(conflict->records, TrId, conflict->records->len - 1);
    g_autofree char *text = tr_conflict_describe(conflict, subject->document);
    tr_complain("%s:%u: %s", subject->path, tr_document_get(subject->document, last)->line, text);
    for (guint k = 0; k < conflict->remedies->len; k++) {
      g_autofree char *remedy =
          tr_remedy_describe(&g_array_index(conflict->remedies, TrRemedy, k), subject->document);
      tr_complain("  %s", remedy);
    }
  }
  return diagnosis->conflicts->len > 0 ? TR_EXIT_CANNOT_HOLD : TR_EXIT_DONE;
}

TrExit tr_subject_report(const TrSubject *subject)
{
  const TrAssembly *assembly = subject->assembly;
  if (tr_state_holds(assembly->state))
    return TR_EXIT_DONE;
  g_autoptr(TrState) state = tr_state_copy(assembly->state);
  if (assembly->solver != &tr_solver_auto && tr_solve(state, &tr_solver_auto)) {
    tr_complain(_("%s: The solver “%s” did not converge, though the scene can hold. Try “auto”."),
                subject->path, assembly->solver->keyword);
    return TR_EXIT_CANNOT_HOLD;
  }
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(state);
  return tr_subject_explain(subject, diagnosis);
}
