/* A bone map as a file: CSV with the columns `bone` and `joint`. */
#pragma once

#include "src/motion/feed.h"

/* Every bone has a row, with an empty joint if it follows none. */
char *tr_bone_map_write(const TrFeed *feed);
/* Gives the document the `map` records that it takes. Bones that the file leaves out stay as they
 * are. Errors start with the path, and change nothing. */
gboolean tr_bone_map_load(TrDocument *document, TrId capture, const char *path, GError **error);
