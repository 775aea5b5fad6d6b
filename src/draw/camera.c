#include "src/draw/camera.h"

#define LEAST_SCALE 1e-11
#define GREATEST_SCALE 1e13
/* An empty scene shows about this much. */
#define DEFAULT_VIEW 200.0

#define RADIANS_PER_PIXEL 0.008
/* From the eye to the centre, in the larger side of the view. */
#define EYE_DISTANCE 1.8

static TrVec3 right_of(const TrCamera *camera)
{
  return camera->is_turned ? camera->right : tr_axis(0);
}

static TrVec3 up_of(const TrCamera *camera)
{
  return camera->is_turned ? camera->up : tr_axis(1);
}

static TrVec3 back_of(const TrCamera *camera)
{
  return camera->is_turned ? camera->back : tr_axis(2);
}

/* The reciprocal of the eye's distance, which is 0 without perspective. */
static double convergence(const TrCamera *camera)
{
  return camera->is_oblique && !camera->is_orthographic
             ? camera->scale / (EYE_DISTANCE * fmax(camera->width, camera->height))
             : 0;
}

TrLens tr_camera_lens(const TrCamera *camera)
{
  return (TrLens){right_of(camera), up_of(camera), back_of(camera), convergence(camera)};
}

double tr_camera_nearness(const TrCamera *camera, TrVec3 at)
{
  return tr_dot(tr_sub(at, camera->centre), back_of(camera));
}

/* What is beside the eye or behind it is thrown far off the view, rather than turned over. */
double tr_camera_scale_at(const TrCamera *camera, TrVec3 at)
{
  return camera->scale / fmax(1 - tr_camera_nearness(camera, at) * convergence(camera), TR_NEAREST);
}

TrVec3 tr_camera_project(const TrCamera *camera, TrVec3 at)
{
  const TrVec3 offset = tr_scale(tr_sub(at, camera->centre), tr_camera_scale_at(camera, at));
  return tr_vec(camera->width / 2 + tr_dot(offset, right_of(camera)),
                camera->height / 2 - tr_dot(offset, up_of(camera)), 0);
}

TrVec3 tr_camera_toward_eye(const TrCamera *camera, TrVec3 at)
{
  return tr_unit(tr_add_scaled(back_of(camera), tr_sub(camera->centre, at), convergence(camera)));
}

static TrVec3 across_view(const TrCamera *camera, TrVec3 pixels, double scale)
{
  return tr_add_scaled(tr_scale(right_of(camera), pixels.x / scale), up_of(camera),
                       -pixels.y / scale);
}

TrVec3 tr_camera_to_depth(const TrCamera *camera, TrVec3 pixel, TrVec3 like)
{
  const TrVec3 from_middle = tr_sub(pixel, tr_vec(camera->width / 2, camera->height / 2, 0));
  return tr_add(tr_add_scaled(camera->centre, back_of(camera), tr_camera_nearness(camera, like)),
                across_view(camera, from_middle, tr_camera_scale_at(camera, like)));
}

TrVec3 tr_camera_to_scene(const TrCamera *camera, TrVec3 pixel)
{
  const TrVec3 at = tr_camera_to_depth(camera, pixel, camera->centre);
  return camera->is_turned ? at : tr_flat(at);
}

TrVec3 tr_camera_to_plane(const TrCamera *camera, TrVec3 pixel, TrVec3 through, TrVec3 normal)
{
  const TrVec3 at = tr_camera_to_depth(camera, pixel, through);
  const TrVec3 ray = tr_camera_toward_eye(camera, at);
  const double height = tr_dot(tr_sub(at, through), normal);
  return fabs(tr_dot(ray, normal)) > 0.1 ? tr_add_scaled(at, ray, -height / tr_dot(ray, normal))
                                         : tr_add_scaled(at, normal, -height);
}

/* So that a view along an axis keeps the other coordinates exact. */
static TrVec3 without_rounding(TrVec3 unit)
{
  return tr_vec(fabs(unit.x) < 1e-12 ? 0 : unit.x, fabs(unit.y) < 1e-12 ? 0 : unit.y,
                fabs(unit.z) < 1e-12 ? 0 : unit.z);
}

void tr_camera_look(TrCamera *camera, double yaw, double pitch)
{
  camera->yaw = tr_wrap(yaw);
  camera->pitch = pitch = CLAMP(pitch, -G_PI_2, G_PI_2);
  camera->right = without_rounding(tr_vec(cos(yaw), 0, -sin(yaw)));
  camera->back = without_rounding(tr_vec(sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)));
  camera->up = tr_cross(camera->back, camera->right);
  camera->is_turned = camera->yaw != 0 || pitch != 0;
  camera->is_oblique =
      camera->right.x * camera->right.z != 0 || (camera->back.y != 0 && fabs(camera->back.y) != 1);
}

gboolean tr_view_find(const char *keyword, TrView *view)
{
  static const char *const keywords[] = {"front", "side", "top", "oblique"};
  for (guint i = 0; i < G_N_ELEMENTS(keywords); i++)
    if (g_ascii_strcasecmp(keyword, keywords[i]) == 0) {
      *view = (TrView)i;
      return TRUE;
    }
  return FALSE;
}

void tr_camera_set_view(TrCamera *camera, TrView view)
{
  static const double looks[][2] = {[TR_VIEW_FRONT] = {0, 0},
                                    [TR_VIEW_SIDE] = {G_PI_2, 0},
                                    [TR_VIEW_TOP] = {0, G_PI_2},
                                    [TR_VIEW_OBLIQUE] = {32 * TR_DEGREE, 18 * TR_DEGREE}};
  tr_camera_look(camera, looks[view][0], looks[view][1]);
}

void tr_camera_orbit(TrCamera *camera, TrVec3 pixels)
{
  tr_camera_look(camera, camera->yaw - pixels.x * RADIANS_PER_PIXEL,
                 camera->pitch + pixels.y * RADIANS_PER_PIXEL);
}

void tr_camera_pan(TrCamera *camera, TrVec3 pixels)
{
  camera->centre = tr_sub(camera->centre, across_view(camera, pixels, camera->scale));
}

void tr_camera_zoom(TrCamera *camera, TrVec3 pixel, double factor)
{
  const TrVec3 held = tr_camera_to_scene(camera, pixel);
  camera->scale = CLAMP(camera->scale * factor, LEAST_SCALE, GREATEST_SCALE);
  camera->centre = tr_add(camera->centre, tr_sub(held, tr_camera_to_scene(camera, pixel)));
}

static double extent_along(TrVec3 size, TrVec3 direction)
{
  return fabs(size.x * direction.x) + fabs(size.y * direction.y) + fabs(size.z * direction.z);
}

void tr_camera_fit(TrCamera *camera, TrBounds bounds)
{
  const gboolean empty = bounds.least.x > bounds.greatest.x;
  const TrVec3 box = empty ? tr_vec(0, 0, 0) : tr_sub(bounds.greatest, bounds.least);
  TrVec3 size = {extent_along(box, right_of(camera)), extent_along(box, up_of(camera)), 0};
  if (size.x == 0 && size.y == 0)
    size = tr_vec(DEFAULT_VIEW, DEFAULT_VIEW, 0);

  /* Room for grounds and labels, whose size is in pixels. */
  const double margin = fmin(0.12 * fmin(camera->width, camera->height), 72);
  const double scale =
      fmin((camera->width - 2 * margin) / size.x, (camera->height - 2 * margin) / size.y);
  camera->scale = isfinite(scale) ? CLAMP(scale, LEAST_SCALE, GREATEST_SCALE) : 1;
  camera->centre = empty ? tr_vec(0, 0, 0) : tr_lerp(bounds.least, bounds.greatest, 0.5);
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
