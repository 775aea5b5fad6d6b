#include "src/skin/clip.h"

double tr_clip_seconds(const TrClip *clip)
{
  double seconds = 0;
  for (guint i = 0; i < clip->channels->len; i++) {
    const TrChannel *channel = &g_array_index(clip->channels, TrChannel, i);
    seconds = fmax(seconds, channel->times[channel->n_keys - 1]);
  }
  return seconds;
}

char *tr_clip_title(const TrAsset *asset, guint clip)
{
  const char *name = tr_asset_clip(asset, clip)->name;
  return name && *name ? g_strdup(name) : g_strdup_printf("%u", clip);
}

guint tr_clip_find(const TrAsset *asset, const char *name)
{
  for (guint i = 0; i < asset->clips->len; i++)
    if (g_strcmp0(tr_asset_clip(asset, i)->name, name) == 0)
      return i;
  guint64 index = 0;
  return g_ascii_string_to_unsigned(name, 10, 0, G_MAXUINT, &index, NULL) &&
                 index < asset->clips->len
             ? (guint)index
             : TR_NONE;
}

/* The last key that is not later, or else the first. Times are compared as the floats they are. */
static guint key_before(const TrChannel *channel, double seconds)
{
  guint low = 0;
  for (guint high = channel->n_keys; high - low > 1;) {
    const guint middle = low + (high - low) / 2;
    *(channel->times[middle] <= (float)seconds ? &low : &high) = middle;
  }
  return low;
}

static const float *value_of(const TrChannel *channel, gsize key)
{
  return channel->values +
         channel->width * (channel->between == TR_BETWEEN_CUBIC ? 3 * key + 1 : key);
}

static TrQuat rotation_of(double x, double y, double z, double w)
{
  const TrQuat turn = tr_quat_unit((TrQuat){w, {x, y, z}});
  return isfinite(turn.w + tr_length(turn.v)) ? turn : TR_NO_TURN;
}

static void slerp(const float *a, const float *b, double t, double *value)
{
  const TrQuat turn =
      tr_slerp(rotation_of(a[0], a[1], a[2], a[3]), rotation_of(b[0], b[1], b[2], b[3]), t);
  memcpy(value, (double[]){turn.v.x, turn.v.y, turn.v.z, turn.w}, 4 * sizeof(double));
}

void tr_channel_sample(const TrChannel *channel, double seconds, double *value)
{
  const guint key = key_before(channel, seconds);
  const guint next = MIN(key + 1, channel->n_keys - 1);
  const double span = (double)channel->times[next] - channel->times[key];
  const double t = span > 0 && channel->between != TR_BETWEEN_STEP
                       ? CLAMP((seconds - channel->times[key]) / span, 0, 1)
                       : 0;
  const float *a = value_of(channel, key);
  const float *b = value_of(channel, next);
  if (channel->between == TR_BETWEEN_CUBIC) {
    const float *out_of_a = a + channel->width;
    const float *into_b = b - channel->width;
    for (guint i = 0; i < channel->width; i++)
      value[i] = a[i] + t * t * (3 - 2 * t) * ((double)b[i] - a[i]) +
                 span * t * (t - 1) * ((t - 1) * out_of_a[i] + t * into_b[i]);
  } else if (channel->moves == TR_MOVES_ROTATION) {
    slerp(a, b, t, value);
  } else {
    for (guint i = 0; i < channel->width; i++)
      value[i] = a[i] + t * ((double)b[i] - a[i]);
  }
}

void tr_channel_place(const TrChannel *channel, double seconds, TrPlacement *local)
{
  double value[4] = {0};
  tr_channel_sample(channel, seconds, value);
  if (channel->moves == TR_MOVES_ROTATION)
    local->rotation = rotation_of(value[0], value[1], value[2], value[3]);
  else if (channel->moves == TR_MOVES_SCALE)
    local->scale = tr_vec(value[0], value[1], value[2]);
  else
    local->translation = tr_vec(value[0], value[1], value[2]);
}
