#include "src/draw/crowd.h"

#include "src/draw/shapes.h"

#include <string.h>

/* A group has a surface of its own, which starts at the corner of the clip. */
static cairo_matrix_t map_to_pixels(cairo_t *cr, cairo_surface_t *target)
{
  cairo_matrix_t device = {0};
  cairo_surface_get_device_scale(target, &device.xx, &device.yy);
  cairo_surface_get_device_offset(target, &device.x0, &device.y0);
  cairo_matrix_t map;
  cairo_get_matrix(cr, &map);
  cairo_matrix_multiply(&map, &map, &device);
  return map;
}

TrCrowd tr_crowd_begin(cairo_t *cr)
{
  cairo_surface_t *target = cairo_get_group_target(cr);
  TrCrowd crowd = {.cr = cr};
  if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE ||
      cairo_get_line_cap(cr) == CAIRO_LINE_CAP_SQUARE)
    return crowd;
  cairo_surface_flush(target);
  crowd.pixels = cairo_image_surface_get_data(target);
  crowd.stride = cairo_image_surface_get_stride(target);
  crowd.to_device = map_to_pixels(cr, target);
  cairo_clip_extents(cr, &crowd.left, &crowd.top, &crowd.right, &crowd.bottom);
  cairo_matrix_transform_point(&crowd.to_device, &crowd.left, &crowd.top);
  cairo_matrix_transform_point(&crowd.to_device, &crowd.right, &crowd.bottom);
  crowd.right = fmin(round(crowd.right), cairo_image_surface_get_width(target));
  crowd.bottom = fmin(round(crowd.bottom), cairo_image_surface_get_height(target));
  return crowd;
}

void tr_crowd_end(const TrCrowd *crowd)
{
  if (crowd->pixels)
    cairo_surface_mark_dirty(cairo_get_group_target(crowd->cr));
}

/* Four neighbours in a row are painted at once. */
enum { LANES = 4 };
typedef guint32 Pixels __attribute__((vector_size(4 * LANES)));
typedef guint16 Channels __attribute__((vector_size(4 * LANES)));

typedef struct {
  Pixels colour;
  float opacity;      /* to 256 */
  float outer, ramp;  /* cover = (outer - distance^2) ramp, which needs no root */
  float cosine, sine; /* of the line's direction */
  float half_length;
} Pen;

/* `cover` runs to 256. */
static Pixels blend(Pixels under, Pixels over, Pixels cover)
{
  const Channels share = (Channels)(cover | cover << 16);
  const Channels low = ((Channels)under & 255) * (256 - share) + ((Channels)over & 255) * share;
  const Channels high = ((Channels)under >> 8) * (256 - share) + ((Channels)over >> 8) * share;
  return (Pixels)(low >> 8 | (high & 0xFF00));
}

/* For pixels of which the first lies `along` and `across` the line from its middle. */
static inline Pixels covers(const Pen *pen, float along, float across)
{
  Pixels cover = {0};
  for (int i = 0; i < LANES; i++) {
    const float past = fabsf(along + (float)i * pen->cosine) - pen->half_length;
    const float beyond = 0.5F * (past + fabsf(past));
    const float beside = across + (float)i * pen->sine;
    const float share = (pen->outer - beyond * beyond - beside * beside) * pen->ramp;
    const float clamped = 0.5F * (fabsf(share) - fabsf(share - 1) + 1);
    cover[i] = (guint32)(int)(pen->opacity * clamped + 0.5F);
  }
  return cover;
}

static inline void paint_pixels(const Pen *pen, guint8 *first, int count, Pixels cover)
{
  Pixels pixels = {0};
  memcpy(&pixels, first, 4 * (gsize)count);
  pixels = blend(pixels, pen->colour, cover);
  memcpy(first, &pixels, 4 * (gsize)count);
}

static int clamp_pixel(double coordinate, double least, double greatest)
{
  return (int)CLAMP(coordinate, least, greatest);
}

/* Row by row, over the pixels near the line; a pixel's cover falls with its distance. */
static void rasterise(const TrCrowd *crowd, TrVec3 a, TrVec3 b, double radius, TrColour colour)
{
  const double length = tr_length(tr_vec(b.x - a.x, b.y - a.y, 0));
  const double cosine = length > 0 ? (b.x - a.x) / length : 0;
  const double sine = length > 0 ? (b.y - a.y) / length : 1;
  const Pen pen = {
      .colour = (Pixels){0} + (0xFF000000 | (guint32)(255 * colour.red) << 16 |
                               (guint32)(255 * colour.green) << 8 | (guint32)(255 * colour.blue)),
      .opacity = (float)(256 * colour.alpha),
      .outer = (float)(radius * radius + radius + 1.0 / 12), /* keeps the line's area */
      .ramp = (float)(0.5 / radius),
      .cosine = (float)cosine,
      .sine = (float)sine,
      .half_length = (float)(length / 2),
  };
  const double reach = radius + 0.5;
  const gboolean level = fabs(sine) < 1e-6;
  const double slope = level ? 0 : cosine / sine;
  const double half_run = level ? INFINITY : reach / fabs(sine);
  const double mid_x = (a.x + b.x) / 2 - 0.5; /* as a pixel's index */
  const double mid_y = (a.y + b.y) / 2 - 0.5;
  const int least = clamp_pixel(MIN(a.x, b.x) - reach, crowd->left, crowd->right);
  const int greatest = clamp_pixel(MAX(a.x, b.x) + reach + 1, crowd->left, crowd->right);
  const int edge = (int)crowd->right;
  const int bottom = clamp_pixel(MAX(a.y, b.y) + reach + 1, crowd->top, crowd->bottom);
  for (int y = clamp_pixel(MIN(a.y, b.y) - reach, crowd->top, crowd->bottom); y < bottom; y++) {
    const double dy = y - mid_y;
    const int left = clamp_pixel(mid_x + slope * dy - half_run + 1, least, greatest);
    const int right = clamp_pixel(mid_x + slope * dy + half_run + 1, least, greatest);
    float along = (float)((left - mid_x) * cosine + dy * sine);
    float across = (float)((left - mid_x) * sine - dy * cosine);
    guint8 *row = crowd->pixels + (gssize)y * crowd->stride;
    int x = left;
    for (; x < right && x + LANES <= edge; x += LANES) {
      paint_pixels(&pen, row + 4 * (gssize)x, LANES, covers(&pen, along, across));
      along += LANES * pen.cosine;
      across += LANES * pen.sine;
    }
    if (x < right)
      paint_pixels(&pen, row + 4 * (gssize)x, edge - x, covers(&pen, along, across));
  }
}

void tr_crowd_line(const TrCrowd *crowd, TrVec3 a, TrVec3 b, double width, TrColour colour)
{
  if (!(width > 0))
    return;
  if (!crowd->pixels) {
    tr_path_segment(crowd->cr, a, b);
    tr_stroke(crowd->cr, colour, width);
    return;
  }
  cairo_matrix_transform_point(&crowd->to_device, &a.x, &a.y);
  cairo_matrix_transform_point(&crowd->to_device, &b.x, &b.y);
  rasterise(crowd, a, b, width / 2 * crowd->to_device.xx, colour);
}

typedef float Floats __attribute__((vector_size(4 * LANES)));
typedef gint32 Integers __attribute__((vector_size(4 * LANES)));

/* The cover is a line's. The loops depend on the radius alone, so that their ends are foreseen. */
static inline void stamp(guint8 *corner, gssize stride, int side, TrDot dot)
{
  const Pen pen = {.colour = (Pixels){0} + (0xFF000000 | dot.colour),
                   .opacity = (float)(dot.colour >> 24) * (256.0F / 255),
                   .outer = dot.radius * dot.radius + dot.radius + 1.0F / 12,
                   .ramp = 0.5F / dot.radius};
  const float slope = pen.ramp * pen.opacity;
  const Integers full = (Integers){0} + (gint32)(pen.opacity + 0.5F);
  for (int x = 0; x < side; x += LANES) {
    const Floats dx = (Floats){0.5F, 1.5F, 2.5F, 3.5F} + ((float)x - dot.x);
    const Floats level = (pen.outer - dx * dx) * slope + 0.5F;
    guint8 *first = corner + 4 * (gssize)x;
    float dy = 0.5F - dot.y;
    for (int y = 0; y < side; y++) {
      const Integers cover = __builtin_convertvector(level - dy * dy * slope, Integers);
      const Integers is_full = cover > full;
      paint_pixels(&pen, first, LANES,
                   (Pixels)((cover & (cover > 0) & ~is_full) | (full & is_full)));
      first += stride;
      dy += 1;
    }
  }
}

static void paint_as_line(const TrCrowd *crowd, TrDot dot)
{
  const TrVec3 at = {dot.x, dot.y, 0};
  const TrColour colour = {(dot.colour >> 16 & 255) / 255.0, (dot.colour >> 8 & 255) / 255.0,
                           (dot.colour & 255) / 255.0, (dot.colour >> 24) / 255.0};
  if (crowd->pixels) {
    tr_crowd_line(crowd, at, at, 2 * dot.radius, colour);
  } else {
    tr_path_circle(crowd->cr, at, dot.radius);
    tr_fill(crowd->cr, colour);
  }
}

/* A stamp is not clipped, so those at the edge are left to the lines. */
void tr_crowd_dots(const TrCrowd *crowd, const TrDot *dots, guint n)
{
  const TrCrowd own = *crowd;
  const float scale = (float)own.to_device.xx;
  for (const TrDot *dot = dots; dot < dots + n; dot++) {
    const float radius = scale * dot->radius;
    const float x = (float)own.to_device.x0 + scale * dot->x;
    const float y = (float)own.to_device.y0 + scale * dot->y;
    const int left = (int)(x - radius);
    const int top = (int)(y - radius);
    const int side = (int)(2 * radius) + 2;
    if (own.pixels && left > own.left && top > own.top && left + side + LANES < own.right &&
        top + side < own.bottom)
      stamp(own.pixels + (gssize)top * own.stride + 4 * (gssize)left, own.stride, side,
            (TrDot){x - (float)left, y - (float)top, radius, dot->colour});
    else
      paint_as_line(crowd, *dot);
  }
}

void tr_paint_capsule(cairo_t *cr, TrVec3 a, TrVec3 b, double width, TrColour fill, TrColour line,
                      double line_width)
{
  const TrCrowd crowd = tr_crowd_begin(cr);
  tr_crowd_line(&crowd, a, b, width + line_width, line);
  tr_crowd_line(&crowd, a, b, width - line_width, fill);
  tr_crowd_end(&crowd);
}
