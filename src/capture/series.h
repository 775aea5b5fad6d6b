/* A series is one vector for each frame. */
#pragma once

#include "solvers/vec.h"

/* A gap is where x is NAN. It is bridged by a straight line, and at an end the nearest value holds.
 * Returns FALSE, with nothing changed, if there is nothing but gap. */
gboolean tr_series_bridge(TrVec3 *series, guint n);
/* Very nearly a Gaussian filter with this deviation in frames, with no lag, in a time that does not
 * depend on it. The ends stay where they are, and so does a straight line. */
void tr_series_smooth(TrVec3 *series, guint n, double deviation);
