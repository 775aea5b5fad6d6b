#include "src/assembly/variables.h"

#include "solvers/descend.h"
#include "solvers/drag.h"
#include "src/kinds/variable.h"
#include "src/model/number.h"

/* What the island's size comes to for this number; 0 if no equation has it. */
static double scale_of(const TrState *state, guint anchor)
{
  const TrSystem *system = state->system;
  const guint island = system->anchor_island[anchor];
  return system->islands[island].constraints.n > 0
             ? state->islands[island].size * tr_anchor_unit(system->anchors[anchor])
             : 0;
}

double tr_variable_value(const TrAssembly *assembly, const TrState *state, TrId variable)
{
  const guint anchor = tr_assembly_variable(assembly, variable);
  const double value = tr_state_number(state, anchor);
  const double scale = scale_of(state, anchor);
  const double stored = tr_record_number(tr_document_get(assembly->document, variable), 0);
  if (fabs(value - stored) <= 1e-13 * scale)
    return stored;
  return fabs(value) < 1e-12 * scale ? 0 : tr_number_tidy(value, scale);
}

static void store(TrDocument *document, TrId variable, double value)
{
  const TrRecord *record = tr_document_get(document, variable);
  if (value == tr_record_number(record, TR_VARIABLE_VALUE))
    return;
  TrRecord *copy = tr_record_copy(record);
  tr_record_set_number(copy, TR_VARIABLE_VALUE,
                       CLAMP(value, -TR_LARGEST_NUMBER, TR_LARGEST_NUMBER));
  tr_document_replace(document, copy);
}

void tr_assembly_store_variables(TrAssembly *assembly, const gboolean *chosen)
{
  const TrState *state = assembly->state;
  const TrIndices ids = tr_indices_of(assembly->compiled->variables);
  for (guint i = 0; i < ids.n; i++) {
    const TrId id = ids.items[i];
    const guint island = state->system->anchor_island[tr_assembly_variable(assembly, id)];
    if (state->islands[island].holds && (!chosen || chosen[island]) &&
        !tr_variable_is_held(tr_document_get(assembly->document, id)))
      store(assembly->document, id, tr_variable_value(assembly, state, id));
  }
}

/* An island's points come before its numbers. */
static gboolean has_only_numbers(const TrSystem *system, guint island)
{
  return island != TR_NONE && system->islands[island].anchors.n > 0 &&
         tr_anchor_is_number(system->anchors[system->islands[island].anchors.items[0]]);
}

gboolean tr_move_is_of_numbers(const TrSystem *system, const TrMove *move)
{
  for (guint i = 0; i < move->n_changes; i++)
    if (!has_only_numbers(
            system, system->constraint_island[system->value_constraint[move->changes[i].value]]))
      return FALSE;
  return TRUE;
}

/* Units suit the values that a system was compiled with, so this chooses them again, and then wins
 * back the digits that the old ones lost. */
static void rescale(TrAssembly *assembly)
{
  tr_assembly_rebuild(assembly);
  tr_assembly_solve(assembly);
  TrState *state = assembly->state;
  for (guint i = 0; i < state->system->n_islands; i++)
    if (state->islands[i].holds && has_only_numbers(state->system, i))
      tr_descend(state, i, state->system->islands[i].whole, TR_ROWS_ALL);
}

static void hold_at(TrDocument *document, TrId variable, gboolean is_held, double value)
{
  TrRecord *copy = tr_record_copy(tr_document_get(document, variable));
  copy->is_held = is_held;
  tr_record_set_number(copy, TR_VARIABLE_VALUE, value);
  tr_document_replace(document, copy);
}

/* A pull ends a hair away, so for a moment the variable is held at just what was asked for. */
static void land(TrAssembly *assembly, TrId variable, double value)
{
  hold_at(assembly->document, variable, TRUE, value);
  rescale(assembly);
  tr_assembly_store(assembly, TR_STORE_KEEP_FORMULAS);
  hold_at(assembly->document, variable, FALSE, value);
  tr_assembly_rebuild(assembly);
  tr_assembly_solve(assembly);
}

void tr_assembly_edit_variables(TrAssembly *assembly, TrEdit *edit, double wanted)
{
  if (assembly->compiled->variables->len == 0)
    return;
  const guint anchor = tr_assembly_variable(assembly, edit->record);
  const gboolean pulls = anchor != TR_NONE && edit->field == TR_VARIABLE_VALUE &&
                         !tr_variable_is_held(tr_document_get(assembly->document, edit->record));
  if (pulls)
    edit->outcome = tr_drag_number(assembly->state, anchor, wanted);
  const gboolean drags = pulls || tr_assembly_anchor(assembly, edit->record) != TR_NONE ||
                         tr_assembly_bone(assembly, edit->record) != TR_NONE;
  tr_assembly_store(assembly, drags ? TR_STORE_DRAGGED : TR_STORE_KEEP_FORMULAS);
  if (pulls && edit->outcome == TR_MOVE_ARRIVED)
    land(assembly, edit->record, wanted);
  else
    rescale(assembly);
}
