/* Records a scene's solved motion as a capture, and writes captures. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/model/progress.h"

/* Whether the name ends in .bvh or .trc. */
gboolean tr_shoot_knows_format(const char *path);

/* For BVH its bones, and for TRC its named points, from frame 0 to its end. A capture's own
 * skeleton goes back to that file's units and axes. The assembly is solved. The rest is as for
 * tr_bake(). */
TrCapture *tr_shoot(const TrAssembly *assembly, const char *path, TrProgress *progress,
                    char **trouble, GError **error);

/* As BVH, TRC or glTF, by the name's ending. `name` is for a glTF clip, and may be NULL. */
gboolean tr_capture_can_write(const char *path);
gboolean tr_capture_save(const TrCapture *capture, const char *name, const char *path,
                         GError **error);
