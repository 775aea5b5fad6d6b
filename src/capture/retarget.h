/* Makes a figure of any build move as a performance does. */
#pragma once

#include "solvers/bone.h"
#include "src/capture/performance.h"

/* A pin on a figure. */
typedef struct {
  guint stick;
  TrVec3 at;
} TrTether;

/* A puppet is the figure, at rest in the scene. Its sticks and its bones match one to one. */
typedef struct {
  TrSticks sticks;
  TrBone *bones;
  TrBody body;
  gboolean is_planar;
  guint *joints;   /* the one that each follows, or TR_NONE */
  double likeness; /* see tr_actor_likeness() */
  GArray *tethers; /* TrTether */
} TrPuppet;

/* From where a planar figure sees the performance. */
typedef enum { TR_VIEWPOINT_AUTO, TR_VIEWPOINT_FRONT, TR_VIEWPOINT_SIDE } TrViewpoint;

typedef struct {
  TrViewpoint viewpoint;
  gboolean plants_feet, stays_in_place;
} TrManner;

/* The place of every bone in the scene, frame after frame, within the joints' limits. NULL if no
 * bone follows a joint. */
TrPlace *tr_retarget(const TrPuppet *puppet, const TrPerformance *performance, TrManner manner);

/* Where a path goes along the floor, without its sway: what staying in place takes away. */
TrVec3 *tr_path_drift(const TrVec3 *path, guint n, double rate);
