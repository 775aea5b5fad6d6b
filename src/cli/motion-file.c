#include "src/cli/motion-file.h"

#include "src/cli/meter.h"
#include "src/formats/assets.h"
#include "src/formats/scene.h"

TrAsset *tr_load_motion(const char *path, gboolean fits)
{
  g_autoptr(GError) error = NULL;
  TrMeter *meter = tr_meter_new(_("Reading…"));
  TrAsset *asset = (fits ? tr_scene_load_asset : tr_asset_load)(path, &meter->progress, &error);
  tr_meter_free(meter);
  if (!asset)
    tr_file_error(error);
  for (guint i = 0; asset && i < asset->notes->len; i++)
    tr_complain("%s: %s", path, (const char *)asset->notes->pdata[i]);
  return asset;
}

gboolean tr_require_joints(const TrCapture *capture, const char *path)
{
  if (tr_capture_skeleton(capture)->joints->len > 0)
    return TRUE;
  tr_complain("%s: %s", path, capture->misfit ? capture->misfit : _("It has no joints."));
  return FALSE;
}
