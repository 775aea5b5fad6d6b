#include "src/assembly/assembly.h"

#include "solvers/posing.h"
#include "solvers/rig.h"
#include "src/assembly/variables.h"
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
  tr_blocking_free(assembly->blocking);
  g_free(assembly);
}

void tr_assembly_rebuild(TrAssembly *assembly)
{
  const gint64 deadline = assembly->state->deadline;
  tr_state_free(assembly->state);
  tr_compiled_free(assembly->compiled);
  assembly->compiled = tr_compile(assembly->document, NULL);
  assembly->state = tr_state_new(assembly->compiled->problem);
  assembly->state->deadline = deadline;
}

gboolean tr_assembly_solve(TrAssembly *assembly)
{
  return tr_solve(assembly->state, assembly->solver);
}

guint tr_assembly_anchor(const TrAssembly *assembly, TrId point)
{
  return point < assembly->compiled->n_ids ? assembly->compiled->anchor_of[point] : TR_NONE;
}

guint tr_assembly_variable(const TrAssembly *assembly, TrId record)
{
  return record < assembly->compiled->n_ids ? assembly->compiled->number_of[record] : TR_NONE;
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

TrVec3 tr_assembly_seen_at(const TrAssembly *assembly, guint anchor)
{
  const TrPresence presence = tr_blocking_of_anchor(assembly->blocking, assembly->compiled, anchor);
  return presence.is_seen ? tr_presence_show(presence, assembly->state->at[anchor])
                          : tr_vec(NAN, NAN, NAN);
}

double tr_assembly_measure(const TrAssembly *assembly, const TrRecord *record, const TrVec3 *at)
{
  TrVec3 points[TR_MAX_ANCHORS];
  for (guint i = 0; i < MIN(record->n_operands, TR_MAX_ANCHORS); i++)
    points[i] = at[tr_assembly_anchor(assembly, record->operands[i])];
  return record->kind->fields[0].measure(points);
}

/* Unless it is within `noise` already. A `size` of 0 keeps every digit. */
static void store_point(TrAssembly *assembly, guint anchor, double noise, double size)
{
  const TrRecord *point = tr_document_get(
      assembly->document, g_array_index(assembly->compiled->point_of, TrId, anchor));
  const TrVec3 at = assembly->state->at[anchor];
  if (tr_distance(at, tr_record_position(point)) <= noise)
    return;
  TrRecord *copy = tr_record_copy(point);
  tr_record_set_position(copy, size > 0 ? tr_vector_tidy(at, size) : at);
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

/* A bent elbow shows its side, and so does a straight one that bends as it does at rest. */
static TrVec3 bend_to_store(const TrState *state, guint index)
{
  const TrBone *bone = &state->system->bones[index];
  const TrVec3 axis = state->elbows[index].axis;
  if (bone->parent == TR_NONE || tr_length(axis) == 0)
    return tr_vec(0, 0, 0);
  const TrBone *parent = &state->system->bones[bone->parent];
  const TrVec3 at_rest = tr_cross(parent->direction, bone->direction);
  const double bend = tr_angle_between(tr_sub(state->at[bone->head], state->at[parent->head]),
                                       tr_sub(state->at[bone->tail], state->at[bone->head]));
  return bend < 1e-2 && tr_dot(tr_unit(axis), at_rest) <= 0.99 * tr_length(at_rest)
             ? axis
             : tr_vec(0, 0, 0);
}

static TrVec3 *drawing_of(const TrAssembly *assembly)
{
  return (TrVec3 *)(gpointer)assembly->compiled->problem->at->data;
}

/* Reading a rig's angles back changes their last digits, so it is left as the document has it for
 * as long as it has not moved since it was compiled or stored. */
static gboolean is_unmoved_rig(const TrAssembly *assembly, guint island)
{
  const TrState *state = assembly->state;
  const TrIndices anchors = state->system->islands[island].anchors;
  const TrRig *rig = tr_island_rig(state->system, island);
  if (!rig || rig->n_links == 0)
    return FALSE;
  for (guint i = 0; i < anchors.n; i++)
    if (tr_distance(state->at[anchors.items[i]], drawing_of(assembly)[anchors.items[i]]) >
        state->islands[island].hair)
      return FALSE;
  return TRUE;
}

/* A tally only picks a turn, so two decimals are plenty. */
static void store_tally(TrDocument *document, const TrState *state, const TrConstraint *constraint)
{
  const TrRecord *record = tr_document_get(document, constraint->owner);
  const guint field = record ? tr_kind_flagged_field(record->kind, TR_FIELD_TALLY) : TR_NONE;
  if (field == TR_NONE)
    return;
  const double angle = state->values[constraint->value + tr_constraint_n_settings(constraint)];
  const double counted = round(100 * angle / (2 * G_PI)) / 100;
  const double turns = record->kind->tally ? record->kind->tally(record, counted) : counted;
  if (fabs(turns - tr_record_number(record, field)) < 0.015)
    return;
  TrRecord *copy = tr_record_copy(record);
  tr_record_set_number(copy, field, round(100 * turns) / 100 + 0.0);
  tr_document_replace(document, copy);
}

static void store_island(TrAssembly *assembly, guint island)
{
  const TrState *state = assembly->state;
  const TrIndices anchors = state->system->islands[island].anchors;
  const TrRig *rig = tr_island_rig(state->system, island);
  const TrIslandState *scale = &state->islands[island];
  const gboolean is_unmoved = is_unmoved_rig(assembly, island);
  for (guint i = 0; i < anchors.n && anchors.items[i] < assembly->compiled->point_of->len; i++)
    store_point(assembly, anchors.items[i], is_unmoved ? 2 * scale->hair : scale->hair / 1000,
                state->system->islands[island].constraints.n > 0 ? scale->size : 0);
  const TrIndices tallied = state->system->islands[island].tallied;
  for (guint i = 0; i < tallied.n; i++)
    store_tally(assembly->document, state, &state->system->constraints[tallied.items[i]]);
  if (!rig || is_unmoved)
    return;
  tr_pose_copy(drawing_of(assembly), state->at, anchors);
  for (const TrLink *link = rig->links; link < rig->links + rig->n_links; link++) {
    tr_bone_store_pose(assembly->document, link->bone.owner, tr_joint_pose(state, link->index));
    tr_bone_store_bend(assembly->document, link->bone.owner, bend_to_store(state, link->index));
  }
}

static void store_orientations(TrAssembly *assembly)
{
  const TrState *state = assembly->state;
  const TrSystem *system = state->system;
  for (guint g = 0; g < system->n_goals; g++) {
    if (system->goals[g].type != TR_GOAL_ORIENT)
      continue;
    g_autoptr(TrRecord) record =
        tr_record_copy(tr_document_get(assembly->document, system->goals[g].owner));
    if (tr_record_set_rotation(record, tr_axis(2), state->wanted_turns[g], TRUE))
      tr_document_replace(assembly->document, g_steal_pointer(&record));
  }
}

static void store_driver(TrAssembly *assembly, const TrDriver *driver, TrStore how)
{
  const TrState *state = assembly->state;
  const TrRecord *record = tr_document_get(assembly->document, driver->record);
  if (state->islands[state->system->constraint_island[driver->constraint]].holds &&
      (how == TR_STORE_DRAGGED || !tr_record_has_formula(record, 0)))
    store_main_value(assembly->document, record,
                     state->values[tr_driver_value(driver, state)] /
                         tr_unit_factor(record->kind->fields[0].unit));
}

void tr_assembly_store_islands(TrAssembly *assembly, TrStore how, const gboolean *chosen)
{
  const TrSystem *system = assembly->state->system;
  for (guint anchor = 0; !chosen && anchor < assembly->compiled->point_of->len; anchor++)
    if (system->anchor_pin[anchor] != TR_NONE)
      store_point(assembly, anchor, 0, 0);
  for (guint island = 0; island < system->n_islands; island++)
    if (assembly->state->islands[island].holds && (!chosen || chosen[island]))
      store_island(assembly, island);
  tr_assembly_store_variables(assembly, chosen);
  for (guint i = 0; i < assembly->compiled->drivers->len; i++) {
    const TrDriver *driver = &g_array_index(assembly->compiled->drivers, TrDriver, i);
    if (!chosen || chosen[system->constraint_island[driver->constraint]])
      store_driver(assembly, driver, how);
  }
}

void tr_assembly_store(TrAssembly *assembly, TrStore how)
{
  TrDocument *document = assembly->document;
  tr_assembly_store_islands(assembly, how, NULL);
  store_orientations(assembly);
  /* A measurement keeps up with the pose, so that switching it on moves nothing. */
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (record && tr_record_mode(record) == TR_MODE_MEASURE && tr_record_measures(record, 0) &&
        !tr_record_has_formula(record, 0))
      store_main_value(document, record,
                       tr_assembly_measure(assembly, record, assembly->state->at));
  }
}
