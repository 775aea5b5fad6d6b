#include "src/formats/recorder.h"

#include <float.h>

enum { TRACKS_IN_A_NODE = TR_MOVES_MORPHS + 1 };

/* What a solver's tolerance may move a still point by, as a part of the scene's size. */
#define SOLVER_NOISE 1e-9

typedef struct {
  guint width;
  double *first;
  double slack;  /* a smaller change is only rounding */
  float *values; /* NULL until it changes */
} Track;

struct TrRecorder {
  const TrAsset *asset;
  guint n_frames;
  double size;
  Track *tracks;
  gsize n_tracks, n_bytes;
};

TrRecorder *tr_recorder_new(const TrAsset *asset, guint n_frames)
{
  const gsize n_tracks = (gsize)TRACKS_IN_A_NODE * asset->nodes->len;
  TrRecorder *recorder = g_new(TrRecorder, 1);
  *recorder = (TrRecorder){asset, n_frames, 0, g_new0(Track, n_tracks + 1), n_tracks, 0};
  for (guint i = 0; i < asset->nodes->len; i++)
    recorder->size = fmax(recorder->size, tr_length(tr_asset_node(asset, i)->local.translation));
  return recorder;
}

void tr_recorder_free(TrRecorder *recorder)
{
  for (gsize i = 0; i < recorder->n_tracks; i++) {
    g_free(recorder->tracks[i].first);
    tr_shared_clear(&recorder->tracks[i].values);
  }
  g_free(recorder->tracks);
  g_free(recorder);
}

/* A value, and the least change in it that counts. */
typedef struct {
  const double *numbers;
  guint width;
  double slack;
} Reading;

static void start(Track *track, Reading reading)
{
  *track = (Track){reading.width, g_memdup2(reading.numbers, reading.width * sizeof(double)),
                   reading.slack, NULL};
  for (guint k = 0; k < reading.width; k++)
    track->slack = fmax(track->slack, FLT_EPSILON * fabs(reading.numbers[k]));
}

static gboolean add(TrRecorder *recorder, Track *track, gsize frame, Reading reading)
{
  if (frame == 0) {
    start(track, reading);
    return TRUE;
  }
  gboolean changes = FALSE;
  for (guint k = 0; !track->values && k < reading.width; k++)
    changes |= fabs(reading.numbers[k] - track->first[k]) > track->slack;
  if (changes) {
    const gsize n = (gsize)recorder->n_frames * reading.width;
    recorder->n_bytes += n * sizeof(float);
    if (recorder->n_bytes >> 20 >= TR_LARGEST_RECORDING_MB)
      return FALSE;
    track->values = tr_shared_new(float, n);
    for (gsize i = 0; i < frame * reading.width; i++)
      track->values[i] = (float)track->first[i % reading.width];
  }
  for (guint k = 0; track->values && k < reading.width; k++)
    track->values[frame * reading.width + k] = (float)reading.numbers[k];
  return TRUE;
}

/* Of the two quaternions for a turn, it takes the one nearer to the last frame's. */
static void keep_side(const Track *track, gsize frame, double *turn)
{
  double agreement = 0;
  for (guint k = 0; k < 4; k++)
    agreement += turn[k] * (track->values ? track->values[4 * (frame - 1) + k] : track->first[k]);
  for (guint k = 0; agreement < 0 && k < 4; k++)
    turn[k] = -turn[k];
}

gboolean tr_recorder_add(TrRecorder *recorder, guint frame, guint node, TrPlacement local,
                         const double *morph_weights)
{
  Track *tracks = &recorder->tracks[(gsize)TRACKS_IN_A_NODE * node];
  double turn[] = {local.rotation.v.x, local.rotation.v.y, local.rotation.v.z, local.rotation.w};
  if (frame > 0)
    keep_side(&tracks[TR_MOVES_ROTATION], frame, turn);
  const double place[] = {local.translation.x, local.translation.y, local.translation.z};
  const double scale[] = {local.scale.x, local.scale.y, local.scale.z};
  const guint mesh = tr_asset_node(recorder->asset, node)->mesh;
  const guint n_morphs = morph_weights ? tr_asset_mesh(recorder->asset, mesh)->morph_names->len : 0;
  return add(recorder, &tracks[TR_MOVES_TRANSLATION], frame,
             (Reading){place, 3, SOLVER_NOISE * recorder->size}) &&
         add(recorder, &tracks[TR_MOVES_ROTATION], frame, (Reading){turn, 4, FLT_EPSILON}) &&
         add(recorder, &tracks[TR_MOVES_SCALE], frame, (Reading){scale, 3, 0}) &&
         add(recorder, &tracks[TR_MOVES_MORPHS], frame,
             (Reading){morph_weights, n_morphs, FLT_EPSILON});
}

void tr_recorder_write(const TrRecorder *recorder, double fps, TrBetween between, GArray *channels)
{
  float *times = tr_shared_new(float, recorder->n_frames);
  for (guint i = 0; i < recorder->n_frames; i++)
    times[i] = (float)(i / fps);
  for (gsize i = 0; i < recorder->n_tracks; i++) {
    const Track *track = &recorder->tracks[i];
    if (!track->values)
      continue;
    const TrChannel channel = {.node = (guint)(i / TRACKS_IN_A_NODE),
                               .moves = (TrMoves)(i % TRACKS_IN_A_NODE),
                               .between = between,
                               .n_keys = recorder->n_frames,
                               .width = track->width,
                               .times = tr_shared_ref(times),
                               .values = tr_shared_ref(track->values)};
    g_array_append_val(channels, channel);
  }
  tr_shared_clear(&times);
}
