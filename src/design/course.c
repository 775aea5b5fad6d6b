#include "src/design/course.h"

TrCourse *tr_course_new(const TrTargets *targets, guint most)
{
  const guint n_all = targets->points->len;
  const guint n = MIN(n_all, most);
  TrCourse *course = g_new(TrCourse, 1);
  *course = (TrCourse){.n = n,
                       .width = targets->has_poses ? 2 : 1,
                       .wanted = g_new(TrComplex, 2 * (gsize)n),
                       .angles = targets->is_timed ? g_new(double, n) : NULL,
                       .is_curve = tr_targets_are_curve(targets),
                       .is_closed = tr_targets_are_closed(targets),
                       .centre = tr_complex_of(tr_targets_centre(targets)),
                       .size = tr_targets_size(targets)};
  TrComplex *wanted = course->wanted;
  for (guint i = 0; i < n; i++) {
    const TrTargetPoint point = tr_targets_sample(targets, i, n);
    *wanted++ = (tr_complex_of(point.at) - course->centre) / course->size;
    if (targets->has_poses)
      *wanted++ = TR_POSE_ARM * tr_rotor(point.direction * TR_DEGREE);
    if (course->angles)
      course->angles[i] = (point.angle - tr_targets_point(targets, 0)->angle) * TR_DEGREE;
  }
  for (guint i = 0; i < n_all; i++)
    course->top = fmax(course->top,
                       (tr_targets_point(targets, i)->at.y - cimag(course->centre)) / course->size);
  return course;
}

void tr_course_free(TrCourse *course)
{
  g_free(course->wanted);
  g_free(course->angles);
  g_free(course);
}
