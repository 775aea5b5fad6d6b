/* A capture that a command works on directly, with no scene. */
#pragma once

#include "src/cli/command.h"

/* Passes on its warnings, or complains and returns NULL. With `fits`, markers get a skeleton. */
TrAsset *tr_load_motion(const char *path, gboolean fits);
/* Complains if it has none. */
gboolean tr_require_joints(const TrCapture *capture, const char *path);
