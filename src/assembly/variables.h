/* Takes the values of variables between a document and its state, which counts them in units of
 * its own. */
#pragma once

#include "src/assembly/edit.h"

/* In any state of the assembly's system, without the solver's rounding. */
double tr_variable_value(const TrAssembly *assembly, const TrState *state, TrId variable);

/* Those of the islands that are chosen, or of all for NULL. */
void tr_assembly_store_variables(TrAssembly *assembly, const gboolean *chosen);
/* The end of an edit. If that is of a free variable's value, this pulls it toward `wanted`. */
void tr_assembly_edit_variables(TrAssembly *assembly, TrEdit *edit, double wanted);

/* Whether all that it changes is in islands that have only numbers to move. */
gboolean tr_move_is_of_numbers(const TrSystem *system, const TrMove *move);
