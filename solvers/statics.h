/* The forces that constraints exert to balance those applied. A constraint's force on an anchor is
 * its multiplier times its gradient there. */
#pragma once

#include "solvers/state.h"

typedef struct {
  /* TR_MAX_ROWS for each constraint. They are not numbers in an island that its loads would move.
   */
  double *multipliers;
  /* The same for a stress that balances itself. Any multiple of it could be added, so whatever it
   * changes is indeterminate. */
  double *self_stress;
} TrStatics;

TrStatics tr_statics_make(const TrSystem *system);
void tr_statics_clear(TrStatics *statics);

/* `applied` is by anchor. Overwrites the state's stops and scratch. Returns whether they balance.
 */
gboolean tr_statics_find(TrStatics *statics, TrState *state, guint island, const TrVec3 *applied);

/* Of its first row, which is a force, or for an angle a force times a length; not a number if it is
 * indeterminate. */
double tr_statics_multiplier(const TrStatics *statics, const TrState *state, guint constraint);

/* A sum of constraints' forces. */
typedef struct {
  TrVec3 force, doubt;
} TrThrust;

/* Adds what the constraint exerts on the anchor in this place of its list. */
void tr_thrust_add(TrThrust *thrust, const TrStatics *statics, const TrState *state,
                   guint constraint, guint place);
/* Not a number along any axis on which it is indeterminate. */
TrVec3 tr_thrust_force(const TrThrust *thrust);
