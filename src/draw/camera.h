/* Maps the scene, where y is up, to pixels, where y is down. */
#pragma once

#include "solvers/bounds.h"

typedef enum { TR_VIEW_FRONT, TR_VIEW_SIDE, TR_VIEW_TOP, TR_VIEW_OBLIQUE } TrView;

/* With only its first four fields set, it looks along z. */
typedef struct {
  TrVec3 centre;
  double scale; /* pixels to the scene's unit, at the depth of the centre */
  double width, height;
  gboolean is_orthographic; /* even when it is oblique, which otherwise has perspective */

  /* tr_camera_look() sets these. */
  double yaw, pitch;   /* radians: round y, and then up */
  gboolean is_turned;  /* from the front view */
  gboolean is_oblique; /* it looks along no axis */
  TrVec3 right, up, back;
} TrCamera;

/* Perspective holds up to this share of the way from the eye to the centre. */
#define TR_NEAREST 0.02

/* The axes of the view, whether or not it is turned. */
typedef struct {
  TrVec3 right, up, back;
  double convergence; /* the reciprocal of the eye's distance, or 0 without perspective */
} TrLens;

TrLens tr_camera_lens(const TrCamera *camera);
TrVec3 tr_camera_project(const TrCamera *camera, TrVec3 at);

static inline TrVec3 tr_camera_to_screen(const TrCamera *camera, TrVec3 at)
{
  if (camera->is_turned)
    return tr_camera_project(camera, at);
  return tr_vec(camera->width / 2 + (at.x - camera->centre.x) * camera->scale,
                camera->height / 2 - (at.y - camera->centre.y) * camera->scale, 0);
}

/* The unit vector from a place toward the eye. */
TrVec3 tr_camera_toward_eye(const TrCamera *camera, TrVec3 at);
/* How much nearer than the centre a place is. */
double tr_camera_nearness(const TrCamera *camera, TrVec3 at);
/* Pixels to the scene's unit at a place. */
double tr_camera_scale_at(const TrCamera *camera, TrVec3 at);

/* The place under a pixel at the depth of the centre, or from the front in the plane z = 0. */
TrVec3 tr_camera_to_scene(const TrCamera *camera, TrVec3 pixel);
/* The one at the depth of another place. */
TrVec3 tr_camera_to_depth(const TrCamera *camera, TrVec3 pixel, TrVec3 like);
/* The one in a plane, or the nearest to it if the plane is seen edge on. */
TrVec3 tr_camera_to_plane(const TrCamera *camera, TrVec3 pixel, TrVec3 through, TrVec3 normal);

/* From front, side, top or oblique, in any letter case. */
gboolean tr_view_find(const char *keyword, TrView *view);
void tr_camera_look(TrCamera *camera, double yaw, double pitch);
void tr_camera_set_view(TrCamera *camera, TrView view);
/* About the centre, so that the near side of the scene follows the pointer. */
void tr_camera_orbit(TrCamera *camera, TrVec3 pixels);
void tr_camera_pan(TrCamera *camera, TrVec3 pixels);
/* What is under `pixel` stays there. */
void tr_camera_zoom(TrCamera *camera, TrVec3 pixel, double factor);
void tr_camera_fit(TrCamera *camera, TrBounds bounds);

/* 1, 2 or 5 times a power of ten: the least such length that spans `pixels`. */
double tr_camera_round_length(const TrCamera *camera, double pixels);
