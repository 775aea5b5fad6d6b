/* Makes flat meshes of well-shaped triangles, in the plane z = 0 and facing +z. */
#pragma once

#include "src/kinds/skin.h"
#include "src/model/asset.h"
#include "src/model/progress.h"

typedef enum {
  TR_BACKGROUND_AUTO, /* in a picture with no transparency, a plain one is removed */
  TR_BACKGROUND_KEEP,
} TrBackground;

/* One node with one textured surface, which covers all that shows of the picture. The picture has
 * its lower left corner at the origin and a pixel to the unit. Errors do not name the file; when it
 * is cancelled it returns NULL with no error. */
TrAsset *tr_cutout_of_picture(TrImage *picture, double density, TrBackground background,
                              TrProgress *progress, GError **error);

/* The same for the inside of an outline, which may cross itself, in plain white. */
TrAsset *tr_cutout_of_outline(const TrVec3 *corners, guint n_corners, double density,
                              GError **error);
