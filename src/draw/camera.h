/* Maps the scene, where y is up, to pixels, where y is down. It looks along z. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  TrVec3 centre;
  double scale; /* pixels to the scene's unit */
  double width, height;
} TrCamera;

typedef struct {
  TrVec3 least, greatest;
} TrBounds;

static inline TrVec3 tr_camera_to_screen(const TrCamera *camera, TrVec3 at)
{
  return tr_vec(camera->width / 2 + (at.x - camera->centre.x) * camera->scale,
                camera->height / 2 - (at.y - camera->centre.y) * camera->scale, 0);
}

/* The place in the plane z = 0. */
TrVec3 tr_camera_to_scene(const TrCamera *camera, TrVec3 pixel);

void tr_camera_pan(TrCamera *camera, TrVec3 pixels);
/* What is under `pixel` stays there. */
void tr_camera_zoom(TrCamera *camera, TrVec3 pixel, double factor);
void tr_camera_fit(TrCamera *camera, TrBounds bounds);
/* 1, 2 or 5 times a power of ten: the least such length that spans `pixels`. */
double tr_camera_round_length(const TrCamera *camera, double pixels);

TrBounds tr_bounds_empty(void);
void tr_bounds_add(TrBounds *bounds, TrVec3 at, double radius);
gboolean tr_bounds_contain(const TrBounds *bounds, TrVec3 at);
