/* Gives a scene bones for the joints of a model or a capture. */
#pragma once

#include "src/capture/sticks.h"
#include "src/model/document.h"

/* The bones come in the order of the sticks, whose parents need not be earlier: `order` has each
 * after its parent. A bone ends at one of its children, or else at its stick's tail if that is
 * apart from its head. Returns the first bone's id. */
TrId tr_scene_add_skeleton(TrDocument *document, TrSticks sticks, TrIndices order,
                           gboolean is_spatial);
