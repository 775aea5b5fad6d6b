/* Takes the rig off an asset's meshes, and leaves them where they are. */
#pragma once

#include "src/model/asset.h"

/* Where each of a node's joints takes a vertex, with the nodes at `places`; for a node with no
 * armature, just its own place. Replaces what the array of TrAffine had. */
void tr_node_joints(const TrAsset *asset, guint node, const TrAffine *places, GArray *joints);

/* The linear blend of those that one vertex follows. */
TrAffine tr_vertex_map(const TrSurface *surface, guint vertex, const GArray *joints);

/* Each mesh has no weights, and a root node of its own that does not move it. The other nodes stay
 * only if there are clips. */
TrAsset *tr_asset_flatten(const TrAsset *asset);
