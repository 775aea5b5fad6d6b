#include "src/assembly/edit.h"

#include "solvers/drag.h"
#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "solvers/residual.h"
#include "solvers/rig.h"
#include "src/assembly/variables.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/evaluate.h"
#include "src/model/member-edit.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

#include <glib/gi18n-lib.h>

enum { LEAP_MILLISECONDS = 100 };

/* The way from a field's old number to its new one. Formulas can bend it. */
typedef struct {
  TrDocument *document;
  const TrEdit *edit;
  double from, to;
  GArray *changes; /* TrChange */
} Path;

static gboolean evaluate(TrDocument *document, TrId edited, GError **error)
{
  TrId culprit = TR_NONE;
  if (tr_document_evaluate(document, &culprit, error))
    return TRUE;
  if (culprit != edited) {
    g_autofree char *title = tr_record_title(document, tr_document_get(document, culprit));
    g_prefix_error(error, "%s: ", title);
  }
  return FALSE;
}

static gboolean change_document(TrDocument *document, const TrEdit *edit, GError **error)
{
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, edit->record));
  if (!edit->text)
    tr_record_unset(record, edit->field);
  else if (tr_record_parse_field(record, edit->field, edit->text, error))
    tr_record_make_way(record, edit->field);
  else
    return FALSE;
  if (!tr_record_measure(document, record, error))
    return FALSE;
  return tr_document_change(document, g_steal_pointer(&record), edit->field, error) &&
         evaluate(document, edit->record, error);
}

static gboolean set_part_way(const Path *path, double fraction)
{
  TrRecord *record = tr_record_copy(tr_document_get(path->document, path->edit->record));
  tr_record_set_number(record, path->edit->field, path->from + fraction * (path->to - path->from));
  return tr_document_change(path->document, record, path->edit->field, NULL) &&
         evaluate(path->document, path->edit->record, NULL);
}

static void follow_formulas(double fraction, double *values, gpointer user_data)
{
  const Path *path = user_data;
  if (!set_part_way(path, fraction))
    return;
  g_autoptr(TrCompiled) compiled = tr_compile(path->document, NULL);
  for (guint i = 0; i < path->changes->len; i++) {
    const guint value = g_array_index(path->changes, TrChange, i).value;
    values[value] = tr_compiled_value(compiled, value);
  }
}

/* The values that the edit changes. A driver that has merely been played on is not among them. */
static GArray *list_changes(const TrCompiled *before, const TrCompiled *after, TrId edited)
{
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(TrChange));
  for (guint c = 0; c < after->problem->constraints->len; c++) {
    const TrConstraint *constraint = &g_array_index(after->problem->constraints, TrConstraint, c);
    const gboolean is_set = constraint->owner == edited && constraint->role == TR_ROLE_DRIVER;
    for (guint k = constraint->role == TR_ROLE_RANGE; k < tr_constraint_n_settings(constraint);
         k++) {
      const TrChange change = {constraint->value + k,
                               tr_compiled_value(after, constraint->value + k)};
      if (is_set || change.to != tr_compiled_value(before, change.value))
        g_array_append_val(changes, change);
    }
  }
  return changes;
}

/* Not a number if it is a formula. */
static double number_of_instance(const TrDocument *document, const TrRecord *instance, guint field)
{
  const TrValue *value = &instance->values[field];
  const TrRecord *part = tr_document_find_part(document, instance->values[TR_INSTANCE_PART].text);
  if (value->key && !value->is_set)
    return tr_record_number(tr_document_find(part->master->document, value->key), 0);
  return value->text ? NAN : tr_record_number(instance, field);
}

double tr_assembly_number(const TrAssembly *assembly, TrId id, guint field)
{
  const TrRecord *record = tr_document_get(assembly->document, id);
  if (record->kind->provides == TR_SLOT_POINT)
    return tr_component(assembly->state->at[tr_assembly_anchor(assembly, id)], field);
  if (field == 0 && tr_assembly_variable(assembly, id) != TR_NONE)
    return tr_variable_value(assembly, assembly->state, id);
  if (tr_record_is_instance(record))
    return number_of_instance(assembly->document, record, field);
  if (field == 0 && tr_record_mode(record) == TR_MODE_MEASURE)
    return tr_assembly_measure(assembly, record, assembly->state->at);
  const TrDriver *driver = field == 0 ? tr_assembly_driver(assembly, id) : NULL;
  if (driver)
    return assembly->state->values[tr_driver_value(driver, assembly->state)] /
           tr_unit_factor(record->kind->fields[0].unit);
  const guint bone = tr_assembly_bone(assembly, id);
  const TrJoint joint =
      bone == TR_NONE ? TR_JOINT_RIGID : assembly->state->system->bones[bone].joint;
  if ((joint == TR_JOINT_HINGE && field == TR_BONE_ANGLE) ||
      (joint == TR_JOINT_SLIDE && field == TR_BONE_TRAVEL))
    return tr_joint_pose(assembly->state, bone).amount /
           tr_unit_factor(record->kind->fields[field].unit);
  /* A ground's place, when left out, is that of its point. */
  if (!record->values[field].is_set && record->kind->glyph == TR_GLYPH_GROUND && field < 3)
    return tr_component(
        tr_record_position(tr_document_get(assembly->document, record->operands[0])), field);
  return tr_record_number(record, field);
}

static const double *values_of(const TrCompiled *compiled)
{
  return (const double *)(gconstpointer)compiled->problem->values->data;
}

/* Parts that did not hold start again from their drawing, since the edit may have mended them. */
static void retry_broken_parts(TrAssembly *assembly, const TrIslandState *before)
{
  TrState *state = assembly->state;
  for (guint i = 0; i < state->system->n_islands; i++)
    state->islands[i].holds &= before[i].holds;
  if (tr_state_holds(state))
    return;
  for (guint i = 0; i < state->system->n_islands; i++)
    if (!state->islands[i].holds) {
      tr_state_take_drawing(state, assembly->compiled->problem, state->system->islands[i].anchors);
      tr_island_take_tallies(state, i, values_of(assembly->compiled));
    }
  tr_assembly_solve(assembly);
}

/* Whether the values asked for hold in a pose that no continuous move leads to. */
static gboolean holds_another_way(const TrAssembly *assembly)
{
  g_autoptr(TrState) state = tr_state_new(assembly->compiled->problem);
  state->deadline = assembly->state->deadline;
  return tr_state_holds(assembly->state) && tr_solve(state, &tr_solver_auto);
}

/* Numbers have no branch worth a limit, and on the way to a pole they would grow without end. So
 * where they do not arrive they leap, and stop only if they must and cannot hold there. */
static gboolean stops_short(const TrAssembly *assembly, const TrEdit *edit, const TrMove *move,
                            TrMoveOutcome outcome)
{
  const gboolean asks_to = edit->at_limit == TR_AT_LIMIT_STOP;
  if (outcome == TR_MOVE_ARRIVED || !tr_move_is_of_numbers(assembly->state->system, move))
    return outcome == TR_MOVE_INTERRUPTED ||
           (outcome == TR_MOVE_STOPPED && (asks_to || holds_another_way(assembly)));
  if (assembly->state->deadline != 0)
    assembly->state->deadline =
        g_get_monotonic_time() + LEAP_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
  return outcome == TR_MOVE_STOPPED && asks_to && !holds_another_way(assembly);
}

static void move_along(TrAssembly *assembly, TrEdit *edit, Path *path)
{
  TrDocument *document = assembly->document;
  g_autoptr(TrRecord) asked = tr_record_copy(tr_document_get(document, edit->record));
  const gboolean is_parameter = asked->kind->provides == TR_SLOT_NUMBER;
  const TrMove move = {.changes = (const TrChange *)(gconstpointer)path->changes->data,
                       .n_changes = path->changes->len,
                       .path = is_parameter ? follow_formulas : NULL,
                       .user_data = path};
  g_autofree TrIslandState *before = g_memdup2(
      assembly->state->islands, (assembly->state->system->n_islands + 1) * sizeof(TrIslandState));
  const TrMoveResult result = tr_solver_move(assembly->state, assembly->solver, &move);
  /* A formula of an array's index has no one value to stop at. */
  const gboolean has_one_value = !tr_record_is_instance(asked) ||
                                 !(tr_record_has_formula(asked, edit->field) || isnan(path->from));
  const gboolean may_stop = has_one_value && stops_short(assembly, edit, &move, result.outcome);
  if (may_stop && asked->kind->fields[edit->field].type == TR_FIELD_NUMBER &&
      set_part_way(path, result.fraction)) {
    edit->outcome = result.outcome;
  } else {
    tr_document_change(document, g_steal_pointer(&asked), edit->field, NULL);
    evaluate(document, edit->record, NULL);
  }
  if (edit->outcome == result.outcome) {
    retry_broken_parts(assembly, before);
  } else {
    tr_assembly_rebuild(assembly);
    tr_assembly_solve(assembly);
  }
}

static gboolean same_pose(TrJointPose a, TrJointPose b)
{
  return a.amount == b.amount && a.turn.w == b.turn.w && tr_distance(a.turn.v, b.turn.v) == 0;
}

/* Turns the joints, and the orientation goals, whose pose the edit has changed. */
static void turn_along(TrAssembly *assembly, TrEdit *edit, const Path *path,
                       const TrProblem *before)
{
  const TrProblem *after = assembly->compiled->problem;
  TrState *state = assembly->state;
  for (guint g = 0; g < after->goals->len; g++)
    state->wanted_turns[g] = g_array_index(after->goals, TrGoal, g).turn;
  tr_pursue(state);
  for (guint b = 0; b < after->bones->len && edit->outcome == TR_MOVE_ARRIVED; b++) {
    const TrJointPose pose = g_array_index(after->bones, TrBone, b).drawn;
    if (same_pose(pose, g_array_index(before->bones, TrBone, b).drawn))
      continue;
    if (!state->islands[tr_bone_island(state->system, b)].holds) {
      tr_assembly_rebuild(assembly);
      tr_assembly_solve(assembly);
      return;
    }
    const TrMoveResult result = tr_turn_joint(state, b, pose);
    const TrField *field =
        &tr_document_get(path->document, edit->record)->kind->fields[edit->field];
    if (result.outcome != TR_MOVE_ARRIVED && field->type == TR_FIELD_NUMBER &&
        set_part_way(path, result.fraction))
      edit->outcome = result.outcome;
  }
}

gboolean tr_assembly_edit(TrAssembly *assembly, TrEdit *edit, GError **error)
{
  TrDocument *document = assembly->document;
  g_autoptr(TrCompiled) before = tr_compile(document, NULL);
  Path path = {.document = document,
               .edit = edit,
               .from = tr_assembly_number(assembly, edit->record, edit->field)};
  edit->outcome = TR_MOVE_ARRIVED;
  if (!change_document(document, edit, error))
    return FALSE;
  const TrRecord *record = tr_document_get(document, edit->record);
  const guint anchor = tr_assembly_anchor(assembly, edit->record);
  const TrVec3 goal = anchor == TR_NONE ? tr_vec(0, 0, 0) : tr_record_position(record);
  path.to = tr_record_number(record, edit->field);

  g_autoptr(TrCompiled) after = tr_compile(document, NULL);
  const gboolean is_placed_anew =
      tr_record_is_instance(record) && edit->field < TR_INSTANCE_OVERRIDE;
  if (is_placed_anew || !tr_compiled_same_structure(assembly->compiled, after)) {
    tr_assembly_rebuild(assembly);
    tr_assembly_solve(assembly);
    return TRUE;
  }
  /* The document has dropped the whole cycles, which a new ratio would otherwise multiply. */
  for (guint i = 0; i < assembly->state->system->n_islands; i++)
    if (assembly->state->islands[i].holds)
      tr_island_take_tallies(assembly->state, i, values_of(before));
  g_autoptr(GArray) changes = list_changes(before, after, edit->record);
  path.changes = changes;
  tr_compiled_free(assembly->compiled);
  assembly->compiled = g_steal_pointer(&after);
  move_along(assembly, edit, &path);
  turn_along(assembly, edit, &path, before->problem);
  if (anchor != TR_NONE && !tr_drag(assembly->state, anchor, goal))
    edit->outcome = TR_MOVE_INTERRUPTED;
  tr_assembly_edit_variables(assembly, edit, path.to);
  return TRUE;
}

char *tr_describe_limit(const TrDocument *document, TrId record, guint field, double value)
{
  const TrRecord *self = tr_document_get(document, record);
  const TrUnit unit = self->kind->fields[field].unit;
  g_autofree char *title = tr_record_title(document, self);
  g_autofree char *symbol = tr_scene_unit_symbol(document, unit);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(number, sizeof number, fabs(value) < 0.1 && value != 0 ? "%#.5g" : "%.4f", value);
  g_autofree char *amount = g_strconcat(number, unit == TR_UNIT_LENGTH ? " " : "", symbol, NULL);
  /* Translators: a driver or a dimension, and its value, as in "drive stops at its limit, 78°" */
  return g_strdup_printf(_("%s stops at its limit, %s"), title, amount);
}
