#include "src/assembly/assembly.h"

#include "solvers/posing.h"
#include "solvers/rig.h"
#include "src/kinds/skeleton.h"
#include "src/model/number.h"
#include "src/model/operands.h"

TrAssembly *tr_assembly_new(TrDocument *document)
{
  return tr_assembly_new_without(document, NULL);
}

TrAssembly *tr_assembly_new_without(TrDocument *document, const gboolean *left_out)
{
  TrAssembly *assembly = g_new0(TrAssembly, 1);
  assembly->document = document;
  assembly->solver = &tr_solver_auto;
  assembly->compiled = tr_compile(document, left_out);
  assembly->state = tr_state_new(assembly->compiled->problem);
  return assembly;
}

void tr_assembly_free(TrAssembly *assembly)
{
  tr_compiled_free(assembly->compiled);
  tr_state_free(assembly->state);
  g_free(assembly);
}

void tr_assembly_rebuild(TrAssembly *assembly)
{
  g_autoptr(TrState) old = assembly->state;
  tr_compiled_free(assembly->compiled);
  assembly->compiled = tr_compile(assembly->document, NULL);
  assembly->state = tr_state_new(assembly->compiled->problem);
  assembly->state->deadline = old->deadline;
  for (guint b = 0; b < old->system->n_bones; b++) {
    const guint bone = tr_assembly_bone(assembly, old->system->bones[b].owner);
    if (bone != TR_NONE)
      assembly->state->elbows[bone] = old->elbows[b];
  }
}

gboolean tr_assembly_solve(TrAssembly *assembly)
{
  return tr_solve(assembly->state, assembly->solver);
}

guint tr_assembly_anchor(const TrAssembly *assembly, TrId point)
{
  return point < assembly->compiled->n_ids ? assembly->compiled->anchor_of[point] : TR_NONE;
}

guint tr_assembly_bone(const TrAssembly *assembly, TrId record)
{
  return record < assembly->compiled->n_ids ? assembly->compiled->bone_of[record] : TR_NONE;
}

const TrDriver *tr_assembly_driver(const TrAssembly *assembly, TrId record)
{
  const GArray *drivers = assembly->compiled->drivers;
  for (guint i = 0; i < drivers->len; i++)
    if (g_array_index(drivers, TrDriver, i).record == record)
      return &g_array_index(drivers, TrDriver, i);
  return NULL;
}

double tr_assembly_measure(const TrAssembly *assembly, const TrRecord *record, const TrVec3 *at)
{
  TrVec3 points[TR_MAX_ANCHORS];
  for (guint i = 0; i < MIN(record->n_operands, TR_MAX_ANCHORS); i++)
    points[i] = at[tr_assembly_anchor(assembly, record->operands[i])];
  return record->kind->fields[0].measure(points);
}

static void store_point(TrAssembly *assembly, guint anchor)
{
  const TrState *state = assembly->state;
  const TrRecord *point = tr_document_get(
      assembly->document, g_array_index(assembly->compiled->point_of, TrId, anchor));
  const guint island = state->system->anchor_island[anchor];
  TrVec3 at = state->at[anchor];
  double noise = 0;
  if (island != TR_NONE) {
    const double size = state->islands[island].size;
    if (!state->islands[island].holds)
      return;
    /* Along a chain of bones, the rounding of the angles adds up. */
    noise = state->islands[island].hair / (tr_island_rig(state->system, island) ? 10 : 1000);
    if (state->system->islands[island].constraints.n > 0)
      at = tr_vector_tidy(at, size);
  }
  if (tr_distance(state->at[anchor], tr_record_position(point)) <= noise)
    return;
  TrRecord *copy = tr_record_copy(point);
  tr_record_set_position(copy, at);
  tr_document_replace(assembly->document, copy);
}

static void store_main_value(TrDocument *document, const TrRecord *record, double value)
{
  const gboolean angular = record->kind->fields[0].unit == TR_UNIT_ANGLE;
  const double scale = angular ? 360 : value;
  if (fabs(value - tr_record_number(record, 0)) <= 1e-12 * MAX(scale, fabs(value)))
    return;
  if (angular && fabs(value) > TR_LARGEST_ANGLE)
    value = fmod(value, 360);
  TrRecord *copy = tr_record_copy(record);
  tr_record_set_number(copy, 0,
                       angular ? tr_number_tidy(value, scale)
                               : fmax(tr_number_tidy(value, scale), TR_SMALLEST_POSITIVE));
  tr_document_replace(document, copy);
}

static void store_rigs(TrAssembly *assembly)
{
  const TrState *state = assembly->state;
  const TrSystem *system = state->system;
  for (guint b = 0; b < system->n_bones; b++)
    if (state->islands[tr_bone_island(system, b)].holds)
      tr_bone_store_pose(assembly->document, system->bones[b].owner, tr_joint_pose(state, b));
  for (guint g = 0; g < system->n_goals; g++) {
    if (system->goals[g].type != TR_GOAL_ORIENT)
      continue;
    g_autoptr(TrRecord) record =
        tr_record_copy(tr_document_get(assembly->document, system->goals[g].owner));
    if (tr_record_set_rotation(record, tr_axis(2), state->wanted_turns[g], TRUE))
      tr_document_replace(assembly->document, g_steal_pointer(&record));
  }
}

void tr_assembly_store(TrAssembly *assembly, TrStore how)
{
  TrDocument *document = assembly->document;
  for (guint anchor = 0; anchor < assembly->compiled->point_of->len; anchor++)
    store_point(assembly, anchor);
  store_rigs(assembly);

  const GArray *drivers = assembly->compiled->drivers;
  for (guint i = 0; i < drivers->len; i++) {
    const TrDriver *driver = &g_array_index(drivers, TrDriver, i);
    const TrRecord *record = tr_document_get(document, driver->record);
    const guint island = assembly->state->system->constraint_island[driver->constraint];
    if (assembly->state->islands[island].holds &&
        (how == TR_STORE_DRAGGED || !tr_record_has_formula(record, 0)))
      store_main_value(document, record,
                       assembly->state->values[tr_driver_value(driver, assembly->state)] /
                           tr_unit_factor(record->kind->fields[0].unit));
  }
  /* A measurement keeps up with the pose, so that switching it on moves nothing. */
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (record && tr_record_mode(record) == TR_MODE_MEASURE && tr_record_measures(record, 0) &&
        !tr_record_has_formula(record, 0))
      store_main_value(document, record,
                       tr_assembly_measure(assembly, record, assembly->state->at));
  }
}
