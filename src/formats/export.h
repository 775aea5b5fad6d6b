/* Writes a scene's skins and bones as another program can read them. */
#pragma once

#include "src/skin/stage.h"

/* In the stage's pose, and the format of the name's ending: see tr_asset_can_write(). */
gboolean tr_stage_save(TrStage *stage, const char *path, GError **error);
