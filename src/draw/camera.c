#include "src/draw/camera.h"

#define LEAST_SCALE 1e-11
#define GREATEST_SCALE 1e13
/* An empty scene shows about this much. */
#define DEFAULT_VIEW 200.0

TrVec3 tr_camera_to_scene(const TrCamera *camera, TrVec3 pixel)
{
  return tr_vec(camera->centre.x + (pixel.x - camera->width / 2) / camera->scale,
                camera->centre.y - (pixel.y - camera->height / 2) / camera->scale, 0);
}

void tr_camera_pan(TrCamera *camera, TrVec3 pixels)
{
  camera->centre.x -= pixels.x / camera->scale;
  camera->centre.y += pixels.y / camera->scale;
}

void tr_camera_zoom(TrCamera *camera, TrVec3 pixel, double factor)
{
  const TrVec3 held = tr_camera_to_scene(camera, pixel);
  camera->scale = CLAMP(camera->scale * factor, LEAST_SCALE, GREATEST_SCALE);
  camera->centre = tr_add(camera->centre, tr_sub(held, tr_camera_to_scene(camera, pixel)));
}

void tr_camera_fit(TrCamera *camera, TrBounds bounds)
{
  const gboolean empty = bounds.least.x > bounds.greatest.x;
  TrVec3 size = empty ? tr_vec(0, 0, 0) : tr_sub(bounds.greatest, bounds.least);
  if (size.x == 0 && size.y == 0)
    size = tr_vec(DEFAULT_VIEW, DEFAULT_VIEW, 0);
  /* Room for grounds and labels, whose size is in pixels. */
  const double margin = fmin(0.12 * fmin(camera->width, camera->height), 72);
  const double scale =
      fmin((camera->width - 2 * margin) / size.x, (camera->height - 2 * margin) / size.y);
  camera->scale = isfinite(scale) ? CLAMP(scale, LEAST_SCALE, GREATEST_SCALE) : 1;
  camera->centre = empty ? tr_vec(0, 0, 0) : tr_flat(tr_lerp(bounds.least, bounds.greatest, 0.5));
}

double tr_camera_round_length(const TrCamera *camera, double pixels)
{
  const double least = pixels / camera->scale;
  const double decade = pow(10, floor(log10(least)));
  static const double multiples[] = {1, 2, 5};
  for (guint i = 0; i < G_N_ELEMENTS(multiples); i++)
    if (multiples[i] * decade >= least)
      return multiples[i] * decade;
  return 10 * decade;
}

TrBounds tr_bounds_empty(void)
{
  return (TrBounds){tr_vec(INFINITY, INFINITY, 0), tr_vec(-INFINITY, -INFINITY, 0)};
}

void tr_bounds_add(TrBounds *bounds, TrVec3 at, double radius)
{
  bounds->least.x = MIN(bounds->least.x, at.x - radius);
  bounds->least.y = MIN(bounds->least.y, at.y - radius);
  bounds->greatest.x = MAX(bounds->greatest.x, at.x + radius);
  bounds->greatest.y = MAX(bounds->greatest.y, at.y + radius);
}

gboolean tr_bounds_contain(const TrBounds *bounds, TrVec3 at)
{
  return at.x >= bounds->least.x && at.x <= bounds->greatest.x && at.y >= bounds->least.y &&
         at.y <= bounds->greatest.y;
}
