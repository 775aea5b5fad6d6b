/* Turns a clip of a skin's file into curves of the scene's bones, roots and morphs. */
#pragma once

#include "src/motion/reel.h"

/* An array of TrCurve. */
GArray *tr_reel_import(const TrReel *reel, const TrAssembly *assembly);
