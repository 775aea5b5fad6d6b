/* Plays an asset's clips, as glTF defines them. */
#pragma once

#include "src/model/asset.h"

/* The time of its last key. */
double tr_clip_seconds(const TrClip *clip);
/* Its name, or else its index. */
char *tr_clip_title(const TrAsset *asset, guint clip);
/* By name, or else by index; TR_NONE if there is no such clip. */
guint tr_clip_find(const TrAsset *asset, const char *name);

/* Writes the channel's `width` numbers. They hold before its first key and after its last. */
void tr_channel_sample(const TrChannel *channel, double seconds, double *value);
/* The same, for a channel that moves a node. */
void tr_channel_place(const TrChannel *channel, double seconds, TrPlacement *local);
