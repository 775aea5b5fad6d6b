/* The nodes of an asset that bones can move. A bone moves the one that has its name. */
#pragma once

#include "src/model/asset.h"

/* Those of its armatures, in order; or if it has none, the nodes that its clips move or turn. */
GArray *tr_asset_joints(const TrAsset *asset);
/* Places in a list of those, each after its parent. `parents` gets the place of the nearest that is
 * above each, or TR_NONE. */
GArray *tr_asset_order_joints(const TrAsset *asset, const GArray *joints, guint *parents);
/* So that other programs take its nodes for a skeleton, those that never move included. */
void tr_asset_add_armature_of_all(TrAsset *asset);
/* Gives each joint a name that a record can have and that no other joint has. */
void tr_asset_name_joints(TrAsset *asset);
/* The same for morphs. Those of several meshes share a name only if they have the same weight. */
void tr_asset_name_morphs(TrAsset *asset);
/* A copy, or NULL if no joint has the old name. */
TrAsset *tr_asset_rename_joint(const TrAsset *asset, const char *old_name, const char *new_name);
/* Whether any of its meshes follows a joint, by weights or rigidly. */
gboolean tr_asset_is_rigged(const TrAsset *asset);
/* Whether it is a picture, or all its meshes lie in one plane of constant z. */
gboolean tr_asset_is_flat(const TrAsset *asset);
