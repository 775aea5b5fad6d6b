#include "solvers/hull.h"

static void swap(TrVec3 *a, TrVec3 *b)
{
  const TrVec3 kept = *a;
  *a = *b;
  *b = kept;
}

/* Gift wrapping: plates have few corners. */
guint tr_convex_hull(TrVec3 *points, guint n)
{
  for (guint i = 1; i < n; i++)
    if (points[i].x < points[0].x || (points[i].x == points[0].x && points[i].y < points[0].y))
      swap(&points[0], &points[i]);
  for (guint count = 1; count < n; count++) {
    const TrVec3 from = points[count - 1];
    guint best = count > 1 ? 0 : count;
    for (guint i = count; i < n; i++) {
      const TrVec3 held = tr_sub(points[best], from);
      const TrVec3 other = tr_sub(points[i], from);
      const double turn = tr_cross_z(held, other);
      const gboolean in_line = fabs(turn) <= 1e-9 * tr_length(held) * tr_length(other);
      if (in_line ? tr_length(other) > tr_length(held) : turn < 0)
        best = i;
    }
    if (best == 0)
      return count;
    swap(&points[count], &points[best]);
  }
  return n;
}
