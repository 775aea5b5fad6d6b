#include "src/formats/polygon.h"

/* The time goes with the square of this, or worse. Larger polygons are cut as fans. */
enum { MOST_CLIPPED_CORNERS = 500 };

typedef struct {
  const TrFloat3 *positions;
  guint *corners;
  guint n;
  TrVec3 normal;
} Polygon;

static TrVec3 corner(const Polygon *polygon, guint i)
{
  return tr_widen(polygon->positions[polygon->corners[i % polygon->n]]);
}

/* Positive if the way from a through b to c turns left. */
static double turn(const Polygon *polygon, TrVec3 a, TrVec3 b, TrVec3 c)
{
  return tr_dot(polygon->normal, tr_cross(tr_sub(b, a), tr_sub(c, a)));
}

/* Whether the triangle of the three corners from `first` on is inside, with no other in it. */
static gboolean is_ear(const Polygon *polygon, guint first)
{
  const TrVec3 a = corner(polygon, first);
  const TrVec3 b = corner(polygon, first + 1);
  const TrVec3 c = corner(polygon, first + 2);
  if (turn(polygon, a, b, c) <= 0)
    return FALSE;
  for (guint i = 3; i < polygon->n; i++) {
    const TrVec3 other = corner(polygon, first + i);
    if (turn(polygon, a, b, other) > 0 && turn(polygon, b, c, other) > 0 &&
        turn(polygon, c, a, other) >= 0)
      return FALSE;
  }
  return TRUE;
}

void tr_polygon_cut(const TrFloat3 *positions, guint *corners, guint n, GArray *triangles)
{
  Polygon polygon = {positions, corners, n, {0, 0, 0}};
  for (guint i = 2; n > 3 && i < n; i++)
    polygon.normal =
        tr_add(polygon.normal, tr_cross(tr_sub(corner(&polygon, i - 1), corner(&polygon, 0)),
                                        tr_sub(corner(&polygon, i), corner(&polygon, 0))));
  guint at = 0;
  for (guint misses = 0; polygon.n > 3 && n <= MOST_CLIPPED_CORNERS && misses < polygon.n;) {
    if (!is_ear(&polygon, at)) {
      at = (at + 1) % polygon.n;
      misses++;
      continue;
    }
    const guint tip = (at + 1) % polygon.n;
    const TrTriangle ear = {{corners[at], corners[tip], corners[(at + 2) % polygon.n]}};
    g_array_append_val(triangles, ear);
    polygon.n--;
    memmove(corners + tip, corners + tip + 1, (polygon.n - tip) * sizeof *corners);
    at %= polygon.n;
    misses = 0;
  }
  for (guint i = 2; i < polygon.n; i++) {
    const TrTriangle triangle = {{corners[0], corners[i - 1], corners[i]}};
    g_array_append_val(triangles, triangle);
  }
}
