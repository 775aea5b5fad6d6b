/* A recorder takes an asset's pose frame by frame, and makes channels of whatever changes. */
#pragma once

#include "src/model/asset.h"

enum { TR_LARGEST_RECORDING_MB = 512 };

typedef struct TrRecorder TrRecorder;

/* The asset is in the pose of frame 0, and must outlast it. */
TrRecorder *tr_recorder_new(const TrAsset *asset, guint n_frames);
void tr_recorder_free(TrRecorder *recorder);

/* For each node, from frame 0 on. `morph_weights` may be NULL. Returns FALSE if it is too large. */
gboolean tr_recorder_add(TrRecorder *recorder, guint frame, guint node, TrPlacement local,
                         const double *morph_weights);
/* Appends to a clip's channels. */
void tr_recorder_write(const TrRecorder *recorder, double fps, TrBetween between, GArray *channels);
