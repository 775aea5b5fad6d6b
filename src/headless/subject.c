#include "src/headless/subject.h"

#include "src/kinds/timing.h"
#include "src/skin/clip.h"

#include <glib/gi18n-lib.h>

void tr_subject_clear(TrSubject *subject)
{
  g_clear_pointer(&subject->wardrobe, g_array_unref);
  g_clear_pointer(&subject->stage, tr_stage_free);
  g_clear_pointer(&subject->assembly, tr_assembly_free);
  g_clear_pointer(&subject->document, tr_document_free);
  g_free(subject->path);
}

void tr_subject_warn(const TrSubject *subject, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  subject->listener.warn(message, subject->listener.data);
}

TrProgress *tr_subject_begin(const TrSubject *subject, const char *title, TrWork work)
{
  return subject->listener.begin ? subject->listener.begin(title, work) : NULL;
}

void tr_subject_end(const TrSubject *subject, TrProgress *progress)
{
  if (progress)
    subject->listener.end(progress);
}

const TrRecord *tr_subject_require(const TrSubject *subject, const char *name, GError **error)
{
  const TrRecord *found = tr_document_find(subject->document, name);
  if (found)
    return found;
  TrGuess guess = {.typed = name};
  TR_FOREACH_RECORD (record, subject->document)
    if (record->name)
      tr_guess_offer(&guess, record->name);
  tr_fail_with_guess(error, &guess, _("A name stands before a colon in the file."),
                     _("%s has nothing named “%s”."), subject->path, name);
  tr_blame_request(error);
  return NULL;
}

const TrRecord *tr_subject_require_driver(const TrSubject *subject, const char *name,
                                          GError **error)
{
  const TrRecord *record = tr_subject_require(subject, name, error);
  if (!record || tr_assembly_driver(subject->assembly, record->id))
    return record;
  tr_fail_as(TR_ERROR_USAGE, error, _("“%s” is not a motor or an actuator that is switched on."),
             name);
  return NULL;
}

guint tr_subject_require_point(const TrSubject *subject, const char *name, GError **error)
{
  const TrRecord *record = tr_subject_require(subject, name, error);
  const guint anchor = record ? tr_assembly_anchor(subject->assembly, record->id) : TR_NONE;
  if (record && anchor == TR_NONE)
    tr_fail_as(TR_ERROR_USAGE, error, _("“%s” is not a point."), name);
  return anchor;
}

guint tr_record_require_field(const TrRecord *record, const char *keyword, GError **error)
{
  if (!keyword && record->kind->n_fields > 0)
    return 0;
  for (guint i = 0; keyword && i < record->kind->n_fields; i++) {
    const TrValue *value = &record->values[i];
    if (g_strcmp0(value->key, keyword) == 0 ||
        (value->schema && g_ascii_strcasecmp(value->schema->keyword, keyword) == 0 &&
         tr_kind_find_field(record->kind, keyword) == TR_NONE))
      return i;
  }
  const guint field = tr_kind_require_field(record->kind, keyword ? keyword : "value", error);
  if (field == TR_NONE)
    tr_blame_request(error);
  return field;
}

const TrSolver *tr_solver_require(const TrSystem *system, const char *keyword, GError **error)
{
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; tr_solvers[i]; i++) {
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", tr_solvers[i]->keyword);
    if (g_ascii_strcasecmp(keyword, tr_solvers[i]->keyword) != 0)
      continue;
    const char *objection = tr_solver_objection(tr_solvers[i], system);
    if (!objection)
      return tr_solvers[i];
    tr_fail_as(TR_ERROR_USAGE, error, _("The solver “%s” cannot solve this scene: %s. Use “auto”."),
               keyword, objection);
    return NULL;
  }
  tr_fail_as(TR_ERROR_USAGE, error, _("There is no solver “%s”. The solvers are: %s."), keyword,
             known->str);
  return NULL;
}

gboolean tr_subject_find_clip(const TrSubject *subject, const char *name, guint *clip,
                              GError **error)
{
  const TrAsset *asset = subject->stage->asset;
  *clip = TR_NONE;
  if (name)
    *clip = tr_clip_find(asset, name);
  else if (asset->clips->len > 0 && !tr_scene_is_timed(subject->document))
    *clip = 0;
  if (*clip != TR_NONE || !name || g_str_equal(name, "none"))
    return TRUE;
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < asset->clips->len; i++) {
    g_autofree char *title = tr_clip_title(asset, i);
    g_string_append_printf(known, "%s, ", title);
  }
  g_string_append(known, "none");
  return tr_fail_as(TR_ERROR_USAGE, error, _("%s has no clip “%s”. Use one of: %s."), subject->path,
                    name, known->str);
}

double tr_solved_coordinate(const TrAssembly *assembly, guint anchor, guint axis)
{
  const TrState *state = assembly->state;
  const guint island = state->system->anchor_island[anchor];
  const double coordinate = tr_component(state->at[anchor], axis);
  const gboolean solved = island != TR_NONE && state->system->islands[island].constraints.n > 0;
  return solved && fabs(coordinate) < state->islands[island].tolerance ? 0 : coordinate;
}
