/* Reads a texture for several samples at once. */
#pragma once

#include "src/draw/raster-lanes.h"
#include "src/model/asset.h"

/* The two texels on either side of a place, along one axis. */
typedef struct {
  Pixels before, after;
  Channels share; /* of the one after, to 256 */
} Neighbours;

LANEWISE Floats wrapped(Floats place, TrWrap wrap)
{
  if (wrap == TR_WRAP_REPEAT)
    return place - round_down(place);
  if (wrap == TR_WRAP_MIRROR)
    return absolute(place - 2 * round_down(0.5F * place + 0.5F));
  return place;
}

LANEWISE Neighbours neighbours_of(Floats place, int size, TrWrap wrap, gboolean is_blocky)
{
  const Ints fine = to_ints(within_unit(wrapped(place, wrap)) * (float)(256 * size) + 128.5F);
  const Ints after = fine >> 8;
  const Ints share = is_blocky ? (fine & 128) << 1 : fine & 255;
  const int step = wrap == TR_WRAP_REPEAT ? size : 1; /* back in from beyond a side */
  return (Neighbours){(Pixels)(after - 1 + ((after == 0) & step)),
                      (Pixels)(after - ((after == size) & step)), (Channels)(share | share << 16)};
}

LANEWISE Channels mix_channels(Channels a, Channels b, Channels share)
{
  /* The difference may wrap round, but the sum fits. */
  return ((a << 8) + (b - a) * share + 128) >> 8;
}

/* `density` is in texels to a sample, by area. A level serves until it would shrink by root 3. */
LANEWISE guint level_for(const TrImage *image, float density)
{
  guint level = 0;
  for (; density > 3 && level + 1 < image->n_levels; level++)
    density *= 0.25F;
  return level;
}

/* Premultiplied. */
LANEWISE Pixels sample_texture(const TrTexture *texture, guint level, Floats u, Floats v)
{
  const TrPixels from = texture->image->levels[level];
  const gboolean is_blocky = texture->is_blocky && level == 0;
  const Neighbours x = neighbours_of(u, (int)from.width, texture->wrap_u, is_blocky);
  const Neighbours y = neighbours_of(v, (int)from.height, texture->wrap_v, is_blocky);
  const Pixels upper = y.before * from.width;
  const Pixels lower = y.after * from.width;
  const Channels a = (Channels)look_up(from.pixels, upper + x.before);
  const Channels b = (Channels)look_up(from.pixels, upper + x.after);
  const Channels c = (Channels)look_up(from.pixels, lower + x.before);
  const Channels d = (Channels)look_up(from.pixels, lower + x.after);
  const Channels low = mix_channels(mix_channels(a & 255, b & 255, x.share),
                                    mix_channels(c & 255, d & 255, x.share), y.share);
  const Channels high = mix_channels(mix_channels(a >> 8, b >> 8, x.share),
                                     mix_channels(c >> 8, d >> 8, x.share), y.share);
  return (Pixels)(low | high << 8);
}
