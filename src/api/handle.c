#include "src/api/handle.h"

#include "src/headless/loading.h"

#include <glib/gi18n-lib.h>

enum { MOST_WARNINGS = 100 };

static void keep_warning(const char *message, gpointer data)
{
  GPtrArray *warnings = data;
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  if (warnings->len < MOST_WARNINGS &&
      !g_ptr_array_find_with_equal_func(warnings, valid, g_str_equal, NULL))
    g_ptr_array_add(warnings, g_steal_pointer(&valid));
}

char **trammel_scene_take_warnings(TrammelScene *scene)
{
  if (!scene)
    return g_new0(char *, 1);
  g_ptr_array_add(scene->warnings, NULL);
  return (char **)g_ptr_array_steal(scene->warnings, NULL);
}

TrammelScene *tr_handle_new(const char *path)
{
  tr_silence_gsl();
  TrammelScene *scene = g_new0(TrammelScene, 1);
  scene->warnings = g_ptr_array_new_with_free_func(g_free);
  scene->subject.path = g_strdup(path ? path : _("Scene"));
  scene->subject.listener = (TrListener){.warn = keep_warning, .data = scene->warnings};
  scene->options.solver = &tr_solver_auto;
  return scene;
}

void trammel_scene_free(TrammelScene *scene)
{
  if (!scene)
    return;
  g_clear_pointer(&scene->sampler, tr_sampler_free);
  tr_subject_clear(&scene->subject);
  g_free(scene->options.clip);
  g_ptr_array_unref(scene->warnings);
  g_free(scene);
}

void tr_handle_take(TrammelScene *scene, TrDocument *document)
{
  TrSubject old = scene->subject;
  scene->subject = (TrSubject){
      .path = g_steal_pointer(&old.path), .document = document, .listener = old.listener};
  scene->is_vetted = FALSE;
  g_clear_pointer(&scene->sampler, tr_sampler_free);
  tr_subject_clear(&old);
}

void tr_handle_note_move(TrammelScene *scene)
{
  g_clear_pointer(&scene->sampler, tr_sampler_free);
  g_clear_pointer(&scene->subject.stage, tr_stage_free);
  tr_assembly_store(scene->subject.assembly, TR_STORE_KEEP_FORMULAS);
}

gboolean tr_call_assemble(TrCall *call, TrammelScene *scene)
{
  if (!tr_call_has(call, "scene", scene))
    return FALSE;
  TrSubject *subject = &scene->subject;
  if (!scene->is_vetted)
    tr_subject_warn_of_omissions(subject);
  scene->is_vetted = TRUE;
  if (subject->assembly)
    return TRUE;
  /* Records may have come that the chosen solver cannot solve. */
  subject->assembly = tr_assembly_new(subject->document);
  if (!tr_solver_require(subject->assembly->state->system, scene->options.solver->keyword,
                         &call->cause)) {
    g_clear_pointer(&subject->assembly, tr_assembly_free);
    return FALSE;
  }
  subject->assembly->solver = scene->options.solver;
  tr_assembly_solve(subject->assembly);
  tr_handle_note_move(scene);
  return TRUE;
}

gboolean tr_call_dress(TrCall *call, TrammelScene *scene, guint *clip)
{
  if (!tr_call_assemble(call, scene))
    return FALSE;
  tr_subject_dress(&scene->subject);
  return tr_subject_find_clip(&scene->subject, scene->options.clip, clip, &call->cause);
}

const TrRecord *tr_call_find(TrCall *call, TrammelScene *scene, const char *name)
{
  return tr_call_has_text(call, "name", name) && tr_call_assemble(call, scene)
             ? tr_subject_require(&scene->subject, name, &call->cause)
             : NULL;
}

guint tr_call_find_point(TrCall *call, TrammelScene *scene, const char *point)
{
  return tr_call_has_text(call, "point", point) && tr_call_assemble(call, scene)
             ? tr_subject_require_point(&scene->subject, point, &call->cause)
             : TR_NONE;
}

gboolean tr_call_forgive_conflict(TrCall *call, const TrammelScene *scene)
{
  if (g_error_matches(call->cause, TR_ERROR, TR_ERROR_CANNOT_HOLD)) {
    tr_subject_warn(&scene->subject, "%s", call->cause->message);
    g_clear_error(&call->cause);
  }
  return !call->cause;
}
