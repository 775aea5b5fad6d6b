/* Finds where the flesh is that each joint moves. */
#pragma once

#include "src/model/asset.h"

/* By node, the middle of the box round the vertices that follow it most, in the asset's space; or
 * the node's own place if there are none. */
TrVec3 *tr_asset_middles(const TrAsset *asset);
