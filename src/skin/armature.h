/* Gives a mesh the joints that painting its weights needs. Nothing moves at rest. */
#pragma once

#include "src/skin/easel.h"

/* Gives a mesh that hangs rigidly from a joint weights that say the same. Returns FALSE if it has
 * no weights and hangs from none. */
gboolean tr_asset_give_weights(TrAsset *asset, guint node);

/* For each joint of the node's armature, the carrier that has its name, or TR_NONE. */
guint *tr_armature_carriers(const TrAsset *asset, guint node, const GArray *carriers);
/* Adds a carrier to the node's armature, and returns its index there. */
guint tr_armature_add_carrier(TrAsset *asset, guint node, const TrEasel *easel, guint carrier);
