/* The velocity and acceleration of each anchor, from the derivatives of the constraints. With each
 * driver's value changing at b' and speeding up at b'':  J v = b',  J a = b'' - (dJ/dt) v. */
#pragma once

#include "solvers/state.h"

/* How a driver's value changes, in the solvers' units and seconds. */
typedef struct {
  double speed, acceleration;
} TrPace;

/* By anchor. Where the drivers cannot move the island at all, its vectors are not numbers. */
typedef struct {
  TrVec3 *velocity, *acceleration;
  gboolean *is_loose; /* it could move otherwise as well; these rates are the least */
} TrRates;

TrRates tr_rates_make(const TrSystem *system);
void tr_rates_clear(TrRates *rates);

/* `paces` is by constraint. Overwrites the state's stops and scratch. Returns how many directions
 * are free or nearly so: more than at other poses means that this one is singular. */
guint tr_rates_find(TrRates *rates, TrState *state, guint island, const TrPace *paces);
