#include "src/kinds/frame.h"

static TrVec3 up_for(TrVec3 line)
{
  return tr_axis(fabs(tr_unit(line).z) < 0.99 ? 2 : 1);
}

TrVec3 tr_across(TrVec3 line, guint which)
{
  const TrVec3 left = tr_cross(up_for(line), line);
  return which == 0 ? left : tr_cross(line, left);
}

TrVec3 tr_across_chain(TrVec3 line, guint which, TrVec3 gradient)
{
  if (which == 0)
    return tr_cross(gradient, up_for(line));
  return tr_add(tr_cross(tr_across(line, 0), gradient),
                tr_cross(tr_cross(gradient, line), up_for(line)));
}

double tr_reach_along(TrVec3 a, TrVec3 b, TrVec3 *by_a)
{
  const double length = tr_length(a);
  const double reach = tr_dot(tr_unit(a), b);
  *by_a = tr_scale(tr_add_scaled(b, tr_unit(a), -reach), length > 0 ? 1 / length : 0);
  return reach;
}

double tr_cosine(TrVec3 a, TrVec3 b, TrVec3 *by_a, TrVec3 *by_b)
{
  tr_reach_along(b, tr_unit(a), by_b);
  return tr_reach_along(a, tr_unit(b), by_a);
}
