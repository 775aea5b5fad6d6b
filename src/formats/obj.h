/* Wavefront OBJ, and its MTL files. These are read here, because assimp loses the order of an
 * OBJ's vertices and drops those that no face uses. */
#pragma once

#include "src/formats/source.h"

/* Fills in the asset's materials from the libraries of these names. `indices` gives each name's
 * index plus 1. */
void tr_mtl_read(TrSource *source, const GPtrArray *names, GHashTable *indices);

gboolean tr_obj_save(const TrAsset *asset, const char *path, GError **error);
