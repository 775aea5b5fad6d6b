#include "solvers/bounds.h"

TrBounds tr_bounds_empty(void)
{
  return (TrBounds){tr_vec(INFINITY, INFINITY, INFINITY), tr_vec(-INFINITY, -INFINITY, -INFINITY)};
}

void tr_bounds_add(TrBounds *bounds, TrVec3 at, double radius)
{
  bounds->least.x = MIN(bounds->least.x, at.x - radius);
  bounds->least.y = MIN(bounds->least.y, at.y - radius);
  bounds->greatest.x = MAX(bounds->greatest.x, at.x + radius);
  bounds->greatest.y = MAX(bounds->greatest.y, at.y + radius);
  bounds->least.z = MIN(bounds->least.z, at.z);
  bounds->greatest.z = MAX(bounds->greatest.z, at.z);
}

TrBounds tr_bounds_union(TrBounds bounds, TrBounds other)
{
  if (other.least.x <= other.greatest.x) {
    tr_bounds_add(&bounds, other.least, 0);
    tr_bounds_add(&bounds, other.greatest, 0);
  }
  return bounds;
}

gboolean tr_bounds_contain(const TrBounds *bounds, TrVec3 at)
{
  return at.x >= bounds->least.x && at.x <= bounds->greatest.x && at.y >= bounds->least.y &&
         at.y <= bounds->greatest.y;
}

TrVec3 tr_bounds_middle_or(TrBounds bounds, TrVec3 if_empty)
{
  return bounds.least.x <= bounds.greatest.x ? tr_lerp(bounds.least, bounds.greatest, 0.5)
                                             : if_empty;
}

TrBounds *tr_bounds_new_array(guint n)
{
  TrBounds *all = g_new(TrBounds, n + 1);
  for (guint i = 0; i <= n; i++)
    all[i] = tr_bounds_empty();
  return all;
}
