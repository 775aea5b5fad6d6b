#include "src/draw/shutter.h"

#include "src/model/asset.h"

#include <string.h>

enum { FULL_LIGHT = G_MAXUINT16, N_CHANNELS = 3 };

struct TrShutter {
  guint16 light_of[G_MAXUINT8 + 1];
  guint8 value_of[FULL_LIGHT + 1];
  gsize n_pixels;
  guint n_pictures;
  guint32 *sums;
};

TrShutter *tr_shutter_new(gsize n_pixels)
{
  TrShutter *shutter = g_new0(TrShutter, 1);
  for (guint i = 0; i <= G_MAXUINT8; i++)
    shutter->light_of[i] = (guint16)lround(FULL_LIGHT * tr_srgb_to_light(i / 255.0));
  for (guint i = 0; i <= FULL_LIGHT; i++)
    shutter->value_of[i] = (guint8)lround(255 * tr_light_to_srgb((double)i / FULL_LIGHT));
  shutter->n_pixels = n_pixels;
  shutter->sums = g_new0(guint32, N_CHANNELS * n_pixels);
  return shutter;
}

void tr_shutter_free(TrShutter *shutter)
{
  g_free(shutter->sums);
  g_free(shutter);
}

void tr_shutter_add(TrShutter *shutter, const guint32 *pixels)
{
  for (gsize i = 0; i < shutter->n_pixels; i++)
    for (guint k = 0; k < N_CHANNELS; k++)
      shutter->sums[N_CHANNELS * i + k] += shutter->light_of[pixels[i] >> 8 * k & 0xFF];
  shutter->n_pictures++;
}

void tr_shutter_close(TrShutter *shutter, guint32 *pixels)
{
  const guint n = MAX(shutter->n_pictures, 1);
  for (gsize i = 0; i < shutter->n_pixels; i++) {
    guint32 pixel = 0xFF000000U;
    for (guint k = 0; k < N_CHANNELS; k++)
      pixel |= (guint32)shutter->value_of[shutter->sums[N_CHANNELS * i + k] / n] << 8 * k;
    pixels[i] = pixel;
  }
  memset(shutter->sums, 0, N_CHANNELS * shutter->n_pixels * sizeof *shutter->sums);
  shutter->n_pictures = 0;
}
