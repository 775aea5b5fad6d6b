/* A table of targets: columns x and y, and perhaps angle and direction. */
#pragma once

#include "src/kinds/target.h"

/* A scene with the table as its one target, and with settings if the headings name a unit of
 * length. Errors start with the path, and the line if there is one. `note` may be NULL; it gets
 * words for the user if the table is too long to be kept whole. */
TrDocument *tr_targets_load(const char *path, char **note, GError **error);
/* Those of such a scene, in the unit of another. */
TrTargets *tr_targets_convert(const TrDocument *loaded, const TrDocument *scene);
/* Whether the file is a table of targets rather than of markers, by its name and its headings. */
gboolean tr_file_has_targets(const char *path);
