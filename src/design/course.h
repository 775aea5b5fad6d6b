/* A course is targets as the optimisers see them: centred on the origin and one unit across, so
 * that nothing depends on their scale or their place. */
#pragma once

#include "src/design/plane.h"
#include "src/kinds/target.h"

/* A pose's direction counts as much as the tip of an arm of this length. */
#define TR_POSE_ARM 0.5

typedef struct {
  guint n;
  guint width; /* how many of `wanted` each target has: its place, and for a pose its arm */
  TrComplex *wanted;
  double *angles; /* of the crank, in radians from the first; NULL if it is not timed */
  gboolean is_curve, is_closed;
  double top;       /* the greatest y of all the targets */
  TrComplex centre; /* these two are in the scene */
  double size;
} TrCourse;

/* Of `most` of the targets at most, evenly chosen, with the first and the last. */
TrCourse *tr_course_new(const TrTargets *targets, guint most);
void tr_course_free(TrCourse *course);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrCourse, tr_course_free)

static inline TrComplex tr_course_place(const TrCourse *course, guint index)
{
  return course->wanted[(gsize)index * course->width];
}
