#include "src/headless/verdict.h"

#include "src/kinds/timing.h"
#include "src/model/names.h"

#include <glib/gi18n-lib.h>

gboolean tr_subject_lacks_conflicts(const TrSubject *subject, const TrDiagnosis *diagnosis,
                                    GError **error)
{
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint i = 0; i < diagnosis->conflicts->len; i++) {
    const TrConflict *conflict = &g_array_index(diagnosis->conflicts, TrConflict, i);
    const TrId last = g_array_index(conflict->records, TrId, conflict->records->len - 1);
    g_autofree char *text = tr_conflict_describe(conflict, subject->document);
    g_string_append_printf(lines, "%s%s:%u: %s", i > 0 ? "\n" : "", subject->path,
                           tr_document_get(subject->document, last)->line, text);
    for (guint k = 0; k < conflict->remedies->len; k++) {
      g_autofree char *remedy =
          tr_remedy_describe(&g_array_index(conflict->remedies, TrRemedy, k), subject->document);
      g_string_append_printf(lines, "\n  %s", remedy);
    }
  }
  return lines->len == 0 || tr_fail_as(TR_ERROR_CANNOT_HOLD, error, "%s", lines->str);
}

gboolean tr_subject_holds(const TrSubject *subject, GError **error)
{
  const TrAssembly *assembly = subject->assembly;
  if (tr_state_holds(assembly->state))
    return TRUE;
  g_autoptr(TrState) state = tr_state_copy(assembly->state);
  if (assembly->solver != &tr_solver_auto && tr_solve(state, &tr_solver_auto))
    return tr_fail_as(
        TR_ERROR_CANNOT_HOLD, error,
        _("%s: The solver “%s” did not converge, though the scene can hold. Try “auto”."),
        subject->path, assembly->solver->keyword);
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(state);
  return tr_subject_lacks_conflicts(subject, diagnosis, error);
}

gboolean tr_subject_held_in_motion(const TrSubject *subject, const char *trouble, GError **error)
{
  return (tr_scene_is_timed(subject->document) || tr_subject_holds(subject, error)) &&
         (!trouble || tr_fail_as(TR_ERROR_CANNOT_HOLD, error, "%s: %s", subject->path, trouble));
}

GStrv tr_smallest_conflict(const TrDiagnosis *diagnosis, const TrDocument *document)
{
  if (diagnosis->conflicts->len == 0)
    return g_new0(char *, 1);
  const GArray *records = g_array_index(diagnosis->conflicts, TrConflict, 0).records;
  GStrv names = g_new0(char *, records->len + 1);
  for (guint i = 0; i < records->len; i++)
    names[i] = tr_record_reference(tr_document_get(document, g_array_index(records, TrId, i)));
  return names;
}
