/* When a foot is planted. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  guint first, last; /* frames */
} TrFootfall;

/* An array of TrFootfall, in order, with frames between them. */
GArray *tr_find_contacts(const TrVec3 *toe, guint n_frames, double rate, double leg_length);
