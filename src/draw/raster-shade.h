/* Finds the colour of several samples of a facet at once. Colours are multiplied as sRGB, which is
 * near enough to a power of the light for the product to be the same. */
#pragma once

#include "src/draw/raster-panel.h"
#include "src/draw/raster-texture.h"

/* A value at the first corner, and how much more it is at each of the others. */
typedef struct {
  TrQuad first, to_second, to_third;
} Ramp;

/* Which level of a texture to read. */
typedef struct {
  guint level;
  gboolean is_deep; /* so that one level will not do for the whole facet */
  float density;    /* texels to a sample, by area, where the enlargement is 1 */
} Detail;

/* What shading needs to know of a facet. */
typedef struct {
  Ramp uv, normal, colour, overlay;
  Detail detail;
} Coat;

/* Where samples are on a facet. */
typedef struct {
  Floats second, third; /* the shares of those corners, in space */
  Floats enlargement;
} Places;

/* Not premultiplied, and from 0 to 1. */
typedef struct {
  Floats red, green, blue, alpha;
} Colours;

/* From the values at the corners of the whole triangle. */
LANEWISE Ramp ramp_of(const TrPanel *panel, const TrFacet *facet, TrQuad a, TrQuad b, TrQuad c)
{
  if (facet->spots[0] < panel->n_projected)
    return (Ramp){a, b - a, c - a};
  TrQuad cut[3];
  for (guint k = 0; k < 3; k++) {
    const TrFloat3 shares =
        g_array_index(panel->shares, TrFloat3, facet->spots[k] - panel->n_projected);
    cut[k] = a * shares.x + b * shares.y + c * shares.z;
  }
  return (Ramp){cut[0], cut[1] - cut[0], cut[2] - cut[0]};
}

LANEWISE TrQuad quad_of_vector(TrFloat3 a)
{
  return (TrQuad){a.x, a.y, a.z, 0};
}

LANEWISE TrQuad quad_of_uv(TrUv uv)
{
  return (TrQuad){uv.u, uv.v, 0, 0};
}

LANEWISE TrQuad quad_of_colour(guint32 colour)
{
  const TrQuad bytes = {(float)(colour >> 16 & 255), (float)(colour >> 8 & 255),
                        (float)(colour & 255), (float)(colour >> 24)};
  return bytes * (1.0F / 255);
}

LANEWISE TrQuad premultiplied(guint32 colour)
{
  return quad_of_colour(colour | 0xFF000000) * ((float)(colour >> 24) / 255);
}

/* Whether the normals are on the side from which the corners look counter-clockwise. They are not
 * on a mirrored mesh. */
LANEWISE gboolean normals_suit_winding(const TrRasterItem *item, const guint32 *corners)
{
  const TrQuad first = quad_of_vector(item->positions[corners[0]]);
  const TrQuad a = quad_of_vector(item->positions[corners[1]]) - first;
  const TrQuad b = quad_of_vector(item->positions[corners[2]]) - first;
  const TrQuad normal = quad_of_vector(item->normals[corners[0]]) +
                        quad_of_vector(item->normals[corners[1]]) +
                        quad_of_vector(item->normals[corners[2]]);
  const TrQuad terms =
      normal *
      (__builtin_shufflevector(a, a, 1, 2, 0, 3) * __builtin_shufflevector(b, b, 2, 0, 1, 3) -
       __builtin_shufflevector(a, a, 2, 0, 1, 3) * __builtin_shufflevector(b, b, 1, 2, 0, 3));
  return terms[0] + terms[1] + terms[2] >= 0;
}

LANEWISE Detail detail_of(const Ramp *uv, const TrImage *image, const TrSpot *const spots[3],
                          float area)
{
  const float texels = (uv->to_second[0] * uv->to_third[1] - uv->to_second[1] * uv->to_third[0]) *
                       (float)(image->levels[0].width * image->levels[0].height);
  const float mean = fabsf(texels * (TR_STEPS * TR_STEPS) / area);
  const float a = spots[0]->enlargement;
  const float b = spots[1]->enlargement;
  const float c = spots[2]->enlargement;
  return (Detail){level_for(image, mean), fabsf(b - a) + fabsf(c - a) > 0.1F * a, mean * a * b * c};
}

/* `area` is as tr_spots_area() gives it. */
LANEWISE void prepare_coat(Coat *coat, const TrPanel *panel, const TrRasterBrush *brush,
                           const TrFacet *facet, const TrSpot *const spots[3], float area)
{
  const TrRasterItem *item = brush->item;
  const guint32 *at = item->surface->triangles[facet->triangle].corners;
  const TrUv *uvs = item->surface->uvs;
  const guint32 *colours = item->surface->colours;
  const Ramp none = {0};
  coat->uv = coat->normal = coat->colour = coat->overlay = none;
  coat->detail = (Detail){0};
  if (brush->texture.image) {
    coat->uv = ramp_of(panel, facet, quad_of_uv(uvs[at[0]]), quad_of_uv(uvs[at[1]]),
                       quad_of_uv(uvs[at[2]]));
    coat->detail = detail_of(&coat->uv, brush->texture.image, spots, area);
  }
  if (brush->needs_normals) {
    const float to_eye = normals_suit_winding(item, at) == (area < 0) ? 1 : -1;
    coat->normal = ramp_of(panel, facet, quad_of_vector(item->normals[at[0]]) * to_eye,
                           quad_of_vector(item->normals[at[1]]) * to_eye,
                           quad_of_vector(item->normals[at[2]]) * to_eye);
  }
  if (colours)
    coat->colour = ramp_of(panel, facet, quad_of_colour(colours[at[0]]),
                           quad_of_colour(colours[at[1]]), quad_of_colour(colours[at[2]]));
  if (item->overlay)
    coat->overlay =
        ramp_of(panel, facet, premultiplied(item->overlay[at[0]]),
                premultiplied(item->overlay[at[1]]), premultiplied(item->overlay[at[2]]));
}

LANEWISE Floats along(const Ramp *ramp, guint part, Places at)
{
  return ramp->first[part] + at.second * ramp->to_second[part] + at.third * ramp->to_third[part];
}

LANEWISE Colours colours_along(const Ramp *ramp, Places at)
{
  return (Colours){along(ramp, 0, at), along(ramp, 1, at), along(ramp, 2, at), along(ramp, 3, at)};
}

LANEWISE Colours times(Colours a, Colours b)
{
  return (Colours){a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
}

/* Only the samples in the mask have a say in the level. */
LANEWISE Pixels texels_at(const Coat *coat, const TrRasterBrush *brush, Places at, Ints mask)
{
  if (!brush->texture.image)
    return ~(Pixels){0};
  guint level = coat->detail.level;
  if (coat->detail.is_deep) {
    const Floats enlargements = (Floats)((Ints)at.enlargement & mask);
    float k = 0;
    for (guint i = 0; i < LANES; i++)
      k = MAX(k, enlargements[i]);
    level = level_for(brush->texture.image, coat->detail.density / (k * k * k));
  }
  return sample_texture(&brush->texture, level, along(&coat->uv, 0, at), along(&coat->uv, 1, at));
}

LANEWISE Colours unpack(Pixels pixels)
{
  const Floats alpha = to_floats((Ints)(pixels >> 24));
  const Floats k = 1 / at_least(alpha, each(1));
  return (Colours){to_floats((Ints)(pixels >> 16 & 255)) * k,
                   to_floats((Ints)(pixels >> 8 & 255)) * k, to_floats((Ints)(pixels & 255)) * k,
                   alpha * (1.0F / 255)};
}

/* Premultiplies. */
LANEWISE Pixels pack(Colours colours)
{
  const Floats alpha = 255 * within_unit(colours.alpha);
  return (Pixels)to_ints(alpha + 0.5F) << 24 |
         (Pixels)to_ints(within_unit(colours.red) * alpha + 0.5F) << 16 |
         (Pixels)to_ints(within_unit(colours.green) * alpha + 0.5F) << 8 |
         (Pixels)to_ints(within_unit(colours.blue) * alpha + 0.5F);
}

LANEWISE Colours towards(Colours from, TrQuad to, Floats share)
{
  return (Colours){from.red + (to[0] - from.red) * share, from.green + (to[1] - from.green) * share,
                   from.blue + (to[2] - from.blue) * share, from.alpha};
}

typedef struct {
  Floats x, y, z;
} Normals;

LANEWISE Normals normals_at(const Coat *coat, Places at)
{
  const Colours n = colours_along(&coat->normal, at);
  const Floats k = inverse_root(n.red * n.red + n.green * n.green + n.blue * n.blue + 1e-20F);
  return (Normals){n.red * k, n.green * k, n.blue * k};
}

LANEWISE Floats facing(Normals normals, TrFloat3 direction)
{
  return normals.x * direction.x + normals.y * direction.y + normals.z * direction.z;
}

/* Silhouettes tend to grey, which parts white from light paper and black from dark. */
LANEWISE Colours lit(Colours colours, const TrLights *lights, Normals normals, Floats rim)
{
  const Floats key = at_least(facing(normals, lights->key) * 0.8F + 0.2F, each(0));
  const Floats fill = at_least(facing(normals, lights->fill), each(0));
  const Floats light = (0.36F + 0.04F * facing(normals, lights->sky) + 0.48F * key + 0.17F * fill) *
                       (1 - 0.45F * rim);
  const Floats sheen = 0.06F * key * key * key + 0.22F * rim;
  return (Colours){colours.red * light + sheen, colours.green * light + sheen,
                   colours.blue * light + sheen, colours.alpha};
}

LANEWISE Colours in_light(Colours colours, const Coat *coat, const TrPanel *panel,
                          const TrRasterBrush *brush, Places at)
{
  const Normals normals = normals_at(coat, at);
  const Floats slant = 1 - absolute(facing(normals, panel->lights.eye));
  const Floats rim = slant * slant; /* 1 at a silhouette */
  if (brush->is_lit)
    colours = lit(colours, &panel->lights, normals, rim);
  if (panel->view->look == TR_LOOK_XRAY) {
    colours = towards(colours, panel->ink, 0.15F + 0.6F * rim);
    colours.alpha *= (brush->item->is_flat ? 0.4F : 0.16F) + 0.55F * rim;
  }
  return colours;
}

/* Takes out of the mask the samples that the material cuts away. */
LANEWISE Colours shade(const Coat *coat, const TrPanel *panel, const TrRasterBrush *brush,
                       Places at, Pixels texels, Ints *mask)
{
  Colours colours = {each(brush->colour[0]), each(brush->colour[1]), each(brush->colour[2]),
                     each(brush->colour[3])};
  if (brush->texture.image)
    colours = times(colours, unpack(texels));
  if (brush->item->surface->colours)
    colours = times(colours, colours_along(&coat->colour, at));
  if (brush->alpha == TR_ALPHA_MASK)
    *mask &= colours.alpha >= brush->cutoff;
  colours.alpha = (brush->alpha == TR_ALPHA_BLEND ? colours.alpha : each(1)) * brush->opacity;
  if (brush->item->overlay) {
    const Colours over = colours_along(&coat->overlay, at);
    const Floats rest = 1 - over.alpha;
    colours = (Colours){over.red + colours.red * rest, over.green + colours.green * rest,
                        over.blue + colours.blue * rest, colours.alpha};
  }
  return brush->needs_normals ? in_light(colours, coat, panel, brush, at) : colours;
}
