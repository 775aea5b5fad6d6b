/* A figure that is pulled toward a goal out of reach goes taut, and each stretched link resists
 * turning as a string does. Weighing motion by W = I + (those stiffnesses) in place of I makes the
 * drag's steps Newton's, where a long chain would otherwise straighten very slowly. */
#pragma once

#include "solvers/block.h"
#include "solvers/state.h"

/* The stiffest spring, against 1 for merely moving. */
#define TR_TAUTEST 1e3

/* Sets the workspace's springs from the links' tensions, one for each row, at any scale. */
void tr_springs_from_tension(TrState *state, const TrBlock *block, const double *tension);

/* a' W b */
double tr_springs_dot(const TrWorkspace *work, const double *a, const double *b, guint n);
