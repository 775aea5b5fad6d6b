#include "src/formats/export.h"

#include "src/formats/assets.h"
#include "src/formats/paths.h"
#include "src/model/error.h"
#include "src/skin/stage-pose.h"

#include <glib/gi18n-lib.h>

gboolean tr_stage_save(TrStage *stage, const char *path, GError **error)
{
  const gboolean is_frozen = tr_path_ends_in(path, ".obj");
  g_autofree char *shown = g_filename_display_name(path);
  if ((is_frozen ? stage->pieces : stage->asset->nodes)->len == 0)
    return tr_fail(error, _("%s: The scene has no skin to write."), shown);
  g_autoptr(TrAsset) asset = is_frozen ? tr_stage_freeze(stage) : tr_stage_export(stage);
  return tr_asset_save(asset, path, error);
}
