/* Makes captures of other motion, and clips of captures. */
#pragma once

#include "src/capture/sticks.h"
#include "src/model/asset.h"

/* From each stick's place in its parent's axes, frame after frame. A joint has position channels
 * only if it is a root or slides. Fails past the limits. */
TrCapture *tr_capture_of_locals(TrSticks sticks, const TrPlace *locals, guint n_frames, double rate,
                                GError **error);

/* That of its keys, if they are frames; and how many it then has. */
double tr_clip_rate(const TrClip *clip);
guint tr_clip_n_frames(const TrClip *clip);
/* The joints are those that bones are made for. */
TrCapture *tr_capture_of_clip(const TrAsset *asset, guint clip, GError **error);

/* A node for each joint and marker, and one clip. A marker's gaps are bridged. */
TrAsset *tr_asset_of_capture(const TrCapture *capture, const char *clip_name);
