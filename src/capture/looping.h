/* Finds a part of a capture that repeats well. */
#pragma once

#include "src/capture/performance.h"

/* Narrows `first` and `last` to the two frames between them, half a second to five seconds apart,
 * that are most alike in pose and speed for how much happens in between. Returns FALSE, with
 * nothing changed, if there are none. */
gboolean tr_find_loop(const TrActor *actor, TrTreatment *treatment);
