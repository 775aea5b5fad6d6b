/* Makes morph targets, by pulling vertices. */
#pragma once

#include "src/skin/easel.h"

/* Changes a copy of the asset that the easel shows, so that the target also moves the vertices in
 * the dab by `offset`, in the scene at rest, less toward its rim. A mesh gets the target if it has
 * none of that name. */
void tr_easel_pull(const TrEasel *easel, TrAsset *asset, const char *target, TrDab dab,
                   TrVec3 offset);
