/* Makes curves of a capture, sampled at each of the scene's frames. */
#pragma once

#include "src/motion/feed.h"

/* An array of TrCurve: those of the skeleton that follows it, and those of its tracks. */
GArray *tr_feed_curves(const TrFeed *feed);
