#include "src/design/contour.h"

static void add_corner(GArray *contour, TrVec3 at, double bulge)
{
  const TrCorner corner = {at, bulge};
  g_array_append_val(contour, corner);
}

static TrVec3 outward(TrVec3 from, TrVec3 to)
{
  return tr_left(tr_unit(tr_sub(from, to)));
}

GArray *tr_contour_around(const TrVec3 *corners, guint n, double radius)
{
  GArray *contour = g_array_new(FALSE, FALSE, sizeof(TrCorner));
  if (n == 1) {
    add_corner(contour, tr_add_scaled(corners[0], tr_axis(0), radius), 1);
    add_corner(contour, tr_add_scaled(corners[0], tr_axis(0), -radius), 1);
    return contour;
  }
  for (guint i = 0; i < n; i++) {
    const TrVec3 before = outward(corners[(i + n - 1) % n], corners[i]);
    const TrVec3 after = outward(corners[i], corners[(i + 1) % n]);
    add_corner(contour, tr_add_scaled(corners[i], before, radius),
               tan(tr_angle_between(before, after) / 4));
    add_corner(contour, tr_add_scaled(corners[i], after, radius), 0);
  }
  return contour;
}

TrArc tr_corner_arc(TrCorner corner, TrVec3 next)
{
  /* The centre is cot(turn / 2) half-chords to the left of the chord's middle. */
  const TrVec3 centre =
      tr_add_scaled(tr_lerp(corner.at, next, 0.5), tr_left(tr_sub(next, corner.at)),
                    (1 / corner.bulge - corner.bulge) / 4);
  const TrVec3 arm = tr_sub(corner.at, centre);
  return (TrArc){centre, tr_length(arm), tr_heading(arm), 4 * atan(corner.bulge)};
}
