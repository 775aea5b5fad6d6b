/* An elbow is a planar joint between just two links. Pulled dead straight it has no side, so the
 * side that it last had is remembered, and it bends that way again. */
#pragma once

#include "solvers/state.h"

/* Notes the side of each elbow that is clearly bent. */
void tr_elbows_remember(TrState *state, guint island);
/* Puts each elbow that is all but straight back on its side, by too little to strain a link.
 * Returns whether any moved. */
gboolean tr_elbows_restore(TrState *state, guint island);
