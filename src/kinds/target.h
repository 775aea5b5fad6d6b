/* The places that a traced point should pass, as a `target` record keeps them. */
#pragma once

#include "src/model/document.h"

/* The most, with their angles and directions, still fit on a line of a scene file. */
enum { TR_FEWEST_TARGETS = 3, TR_MOST_TARGETS = 2000 };

typedef struct {
  TrVec3 at;
  double angle;     /* of the crank, in degrees from any start */
  double direction; /* of the body that carries the point, in degrees from +x */
} TrTargetPoint;

typedef struct {
  GArray *points;               /* TrTargetPoint, in the order to be met */
  gboolean is_timed, has_poses; /* whether the angles count, and the directions */
} TrTargets;

TrTargets *tr_targets_new(void);
TrTargets *tr_targets_of(const TrRecord *target);
void tr_targets_free(TrTargets *targets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrTargets, tr_targets_free)

static inline TrTargetPoint *tr_targets_point(const TrTargets *targets, guint index)
{
  return &g_array_index(targets->points, TrTargetPoint, index);
}

/* Those of the scene's `target`, or none if it has no such record. */
TrTargets *tr_scene_targets(const TrDocument *scene);
/* Adds the record, replaces it, or with no points removes it. */
void tr_scene_set_targets(TrDocument *scene, const TrTargets *targets);
/* The point that stands at `index`, if only n are kept, evenly and with the first and the last. */
TrTargetPoint tr_targets_sample(const TrTargets *targets, guint index, guint n);
gboolean tr_targets_equal(const TrTargets *a, const TrTargets *b);

TrVec3 tr_targets_centre(const TrTargets *targets);
/* The diameter of the circle about the centre that holds them all. */
double tr_targets_size(const TrTargets *targets);
/* Whether they are so many as to stand for the curve through them. */
gboolean tr_targets_are_curve(const TrTargets *targets);
/* Whether the last is about as near the first as neighbours are to each other. */
gboolean tr_targets_are_closed(const TrTargets *targets);
/* Whether there is enough of them to fit a mechanism to. */
gboolean tr_targets_check(const TrTargets *targets, GError **error);
