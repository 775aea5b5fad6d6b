/* The formats of recorded motion. They are read as assets are: see assets.h. */
#pragma once

#include "src/model/capture.h"

/* By the name's ending, in any letter case. */
gboolean tr_capture_can_read(const char *path);
/* Without their dots; ends with NULL. */
const char *const *tr_capture_endings(void);

/* These are all or nothing, and their errors start with the path. */

/* Its joints, or those that were fitted to it. Reading the file gives the same places in the world,
 * though the joints come depth first and may have other channels. */
gboolean tr_bvh_save(const TrCapture *capture, const char *path, GError **error);
/* Its markers, or if it has none, where its joints are in the world. */
gboolean tr_trc_save(const TrCapture *capture, const char *path, GError **error);
