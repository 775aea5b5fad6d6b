/* The formats of meshes, pictures and captures. Each has its own files, and a line in assets.c. */
#pragma once

#include "src/model/asset.h"
#include "src/model/progress.h"

enum { TR_LARGEST_ASSET_MB = 1024 };

/* By the name's ending, in any letter case. */
gboolean tr_asset_can_read(const char *path);
gboolean tr_asset_can_write(const char *path);
/* Those that can be read, without their dots; ends with NULL. */
const char *const *tr_asset_endings(void);

/* Errors start with the path. When it is cancelled it returns NULL with no error. */
TrAsset *tr_asset_load(const char *path, TrProgress *progress, GError **error);
/* The path gives the format, and the folder of any files that it names. */
TrAsset *tr_asset_read(GBytes *bytes, const char *path, TrProgress *progress, GError **error);

/* All or nothing. OBJ has no joints, morphs or clips: it gets the meshes where their nodes are. */
gboolean tr_asset_save(const TrAsset *asset, const char *path, GError **error);
/* The same asset always gives the same bytes. */
GBytes *tr_glb_write(const TrAsset *asset, GError **error);
