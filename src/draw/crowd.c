#include "src/draw/crowd.h"

#include "src/draw/shapes.h"

TrCrowd tr_crowd_begin(cairo_t *cr)
{
  cairo_surface_t *target = cairo_get_target(cr);
  TrCrowd crowd = {.cr = cr};
  if (cairo_surface_get_type(target) != CAIRO_SURFACE_TYPE_IMAGE)
    return crowd;
  cairo_surface_flush(target);
  crowd.pixels = cairo_image_surface_get_data(target);
  crowd.stride = cairo_image_surface_get_stride(target);
  cairo_get_matrix(cr, &crowd.to_device);
  cairo_clip_extents(cr, &crowd.left, &crowd.top, &crowd.right, &crowd.bottom);
  cairo_user_to_device(cr, &crowd.left, &crowd.top);
  cairo_user_to_device(cr, &crowd.right, &crowd.bottom);
  crowd.right = fmin(round(crowd.right), cairo_image_surface_get_width(target));
  crowd.bottom = fmin(round(crowd.bottom), cairo_image_surface_get_height(target));
  return crowd;
}

void tr_crowd_end(const TrCrowd *crowd)
{
  if (crowd->pixels)
    cairo_surface_mark_dirty(cairo_get_target(crowd->cr));
}

/* Two channels at a time; `cover` runs to 256. */
static guint32 blend(guint32 under, guint32 over, guint32 cover)
{
  const guint32 mask = 0x00FF00FF;
  const guint32 low = ((under & mask) * (256 - cover) + (over & mask) * cover) >> 8;
  const guint32 high = ((under >> 8) & mask) * (256 - cover) + ((over >> 8) & mask) * cover;
  return (low & mask) | (high & ~mask);
}

static int clamp_pixel(double coordinate, double least, double greatest)
{
  return (int)CLAMP(coordinate, least, greatest);
}

/* Row by row, over the pixels near the line; a pixel's cover falls with its distance. */
static void rasterise(const TrCrowd *crowd, TrVec3 a, TrVec3 b, double radius, TrColour colour)
{
  const guint32 over = 0xFF000000 | (guint32)(255 * colour.red) << 16 |
                       (guint32)(255 * colour.green) << 8 | (guint32)(255 * colour.blue);
  const TrVec3 span = tr_sub(b, a);
  const double inverse = 1 / MAX(tr_dot(span, span), 1e-12);
  const double reach = radius + 0.5;
  const gboolean level = fabs(span.y) < 1e-3;
  const double slope = level ? 0 : span.x / span.y;
  const double half_run = level ? INFINITY : reach * sqrt(1 + slope * slope);
  const int bottom = clamp_pixel(MAX(a.y, b.y) + reach + 1, crowd->top, crowd->bottom);
  for (int y = clamp_pixel(MIN(a.y, b.y) - reach, crowd->top, crowd->bottom); y < bottom; y++) {
    const double dy = y + 0.5 - a.y;
    const double middle = a.x + slope * dy;
    const int left =
        clamp_pixel(MAX(middle - half_run, MIN(a.x, b.x) - reach), crowd->left, crowd->right);
    const int right =
        clamp_pixel(MIN(middle + half_run, MAX(a.x, b.x) + reach) + 1, crowd->left, crowd->right);
    guint32 *row = (guint32 *)(gpointer)(crowd->pixels + (gssize)y * crowd->stride);
    for (int x = left; x < right; x++) {
      const double dx = x + 0.5 - a.x;
      const double along = (dx * span.x + dy * span.y) * inverse;
      const TrVec3 away = tr_add_scaled(tr_vec(dx, dy, 0), span, -CLAMP(along, 0, 1));
      const double cover = reach - tr_length(away);
      if (cover > 0)
        row[x] = blend(row[x], over, (guint32)(256 * colour.alpha * MIN(cover, 1)));
    }
  }
}

void tr_crowd_line(const TrCrowd *crowd, TrVec3 a, TrVec3 b, double width, TrColour colour)
{
  if (!crowd->pixels) {
    tr_path_segment(crowd->cr, a, b);
    tr_stroke(crowd->cr, colour, width);
    return;
  }
  cairo_matrix_transform_point(&crowd->to_device, &a.x, &a.y);
  cairo_matrix_transform_point(&crowd->to_device, &b.x, &b.y);
  rasterise(crowd, a, b, width / 2 * crowd->to_device.xx, colour);
}
