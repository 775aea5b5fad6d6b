/* Moves a scene, and tells what holds it. */
#include "src/api/handle.h"
#include "src/design/gauge.h"
#include "src/headless/moves.h"
#include "src/headless/verdict.h"

#include <glib/gi18n-lib.h>

gboolean trammel_scene_solve(TrammelScene *scene, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  return tr_call_assemble(&call, scene) && tr_subject_holds(&scene->subject, &call.cause);
}

static gboolean is_coordinate(TrCall *call, const char *what, double number)
{
  return tr_call_has_within(call, what, number, -TR_LARGEST_NUMBER, TR_LARGEST_NUMBER);
}

gboolean trammel_scene_drag(TrammelScene *scene, const char *point, double x, double y, double z,
                            GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!is_coordinate(&call, "x", x) || !is_coordinate(&call, "y", y) ||
      !is_coordinate(&call, "z", z))
    return FALSE;
  const guint anchor = tr_call_find_point(&call, scene, point);
  if (anchor == TR_NONE)
    return FALSE;
  tr_subject_drag(&scene->subject, anchor, tr_vec(x, y, z));
  tr_handle_note_move(scene);
  return TRUE;
}

gboolean trammel_scene_flip(TrammelScene *scene, const char *point, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (tr_call_find_point(&call, scene, point) == TR_NONE ||
      !tr_subject_flip(&scene->subject, point, &call.cause))
    return FALSE;
  tr_handle_note_move(scene);
  return TRUE;
}

gboolean trammel_scene_count_freedom(TrammelScene *scene, int *motions, int *redundant,
                                     gboolean *is_singular, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_assemble(&call, scene))
    return FALSE;
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(scene->subject.assembly->state);
  if (motions)
    *motions = (int)diagnosis->freedom.dof;
  if (redundant)
    *redundant = (int)diagnosis->freedom.redundant;
  if (is_singular)
    *is_singular = diagnosis->freedom.singular;
  return TRUE;
}

char **trammel_scene_list_conflicts(TrammelScene *scene, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_assemble(&call, scene))
    return NULL;
  g_autoptr(TrDiagnosis) diagnosis = tr_diagnose(scene->subject.assembly->state);
  return tr_smallest_conflict(diagnosis, scene->subject.document);
}

static double read_gauge(const TrGauge *gauge, const TrAssembly *assembly, const TrDriver *driver)
{
  const TrCompiled *compiled = assembly->compiled;
  g_autoptr(TrInstant) instant =
      driver ? tr_instant_new_driven(&compiled->loading, assembly->state, driver)
             : tr_instant_new(&compiled->loading, assembly->state, compiled->drivers, 1);
  tr_instant_take(instant, assembly->state, gauge->depth);
  const double value = tr_gauge_read(gauge, instant);
  return isfinite(value) ? value : NAN;
}

gboolean trammel_scene_measure(TrammelScene *scene, const char *name, const char *reading,
                               const char *driver, double *value, GError **error)
{
  g_auto(TrCall) call = {.error = error};
  if (!tr_call_has_text(&call, "reading", reading) ||
      !tr_call_may_have_text(&call, "driver", driver))
    return FALSE;
  const TrRecord *record = tr_call_find(&call, scene, name);
  if (!record)
    return FALSE;
  const TrAssembly *assembly = scene->subject.assembly;
  const TrRecord *running =
      driver ? tr_subject_require_driver(&scene->subject, driver, &call.cause) : NULL;
  if (driver && !running)
    return FALSE;
  const TrDriver *lead = running ? tr_assembly_driver(assembly, running->id) : NULL;
  const TrReadingType type = tr_reading_named(reading);
  g_autoptr(TrGauge) gauge =
      type < TR_N_READINGS ? tr_gauge_new(assembly, record, type, lead) : NULL;
  if (!gauge) {
    g_autofree char *known = tr_readings_of(assembly, record, lead);
    return *known ? tr_call_refuse(&call, _("“%s” has no reading “%s”. It has: %s."), name, reading,
                                   known)
                  : tr_call_refuse(&call, _("“%s” has no readings."), name);
  }
  if (value)
    *value = read_gauge(gauge, assembly, lead);
  return TRUE;
}
