#include "src/skin/heat-walls.h"

/* Below LOPSIDED_DEPTH boxes are split by count, so that no tree is deeper than GREATEST_DEPTH. */
enum { LEAF_SIZE = 6, LOPSIDED_DEPTH = 48, GREATEST_DEPTH = LOPSIDED_DEPTH + 32 };

/* As fractions of a wall and of a ray. No ray slips between two walls, or is stopped by those that
 * it starts or ends on. */
static const double OVERLAP = 1e-4, CLEARANCE = 1e-4;

typedef struct {
  TrTriangle triangle;
  float centre[3];
} Wall;

typedef struct {
  TrBox bounds;
  guint first, n; /* its walls; or, if n is 0, the first of its two halves */
} Box;

struct TrWalls {
  const TrHeatMesh *mesh;
  Wall *walls;
  GArray *boxes;
};

typedef struct {
  TrVec3 from, along;
  double origin[3], slowness[3];
} Ray;

static inline void include(TrBox *bounds, const float *low, const float *high)
{
  for (guint axis = 0; axis < 3; axis++) {
    bounds->low[axis] = MIN(bounds->low[axis], low[axis]);
    bounds->high[axis] = MAX(bounds->high[axis], high[axis]);
  }
}

void tr_box_include(TrBox *bounds, TrFloat3 at)
{
  const float place[] = {at.x, at.y, at.z};
  include(bounds, place, place);
}

static Ray ray_between(TrVec3 from, TrVec3 to)
{
  Ray ray = {from, tr_sub(to, from), {from.x, from.y, from.z}, {0}};
  for (guint axis = 0; axis < 3; axis++) {
    const double speed = tr_component(ray.along, axis);
    ray.slowness[axis] = speed != 0 ? 1 / speed : 1e200;
  }
  return ray;
}

static inline gboolean enters(const Ray *ray, const TrBox *bounds, double slack)
{
  double first = 0, last = 1;
  for (guint axis = 0; axis < 3; axis++) {
    const double a = (bounds->low[axis] - ray->origin[axis] - slack) * ray->slowness[axis];
    const double b = (bounds->high[axis] - ray->origin[axis] + slack) * ray->slowness[axis];
    first = MAX(first, MIN(a, b));
    last = MIN(last, MAX(a, b));
  }
  return first <= last;
}

static double slack_of(const Ray *ray)
{
  return OVERLAP * tr_length(ray->along) + 1e-100;
}

gboolean tr_box_meets_segment(const TrBox *bounds, TrVec3 from, TrVec3 to)
{
  const Ray ray = ray_between(from, to);
  return enters(&ray, bounds, slack_of(&ray));
}

/* Puts first the walls that are below the middle of the longest side, and counts them. */
static guint partition(Wall *walls, guint n)
{
  TrBox centres = TR_EMPTY_BOX;
  for (guint i = 0; i < n; i++)
    include(&centres, walls[i].centre, walls[i].centre);
  guint axis = 0;
  for (guint k = 1; k < 3; k++)
    if (centres.high[k] - centres.low[k] > centres.high[axis] - centres.low[axis])
      axis = k;
  const float middle = centres.low[axis] / 2 + centres.high[axis] / 2;
  guint n_below = 0;
  for (guint i = 0; i < n; i++)
    if (walls[i].centre[axis] < middle) {
      const Wall wall = walls[i];
      walls[i] = walls[n_below];
      walls[n_below++] = wall;
    }
  return n_below;
}

static void split_boxes(TrWalls *walls)
{
  for (guint i = 0, depth = 0, level_end = 1; i < walls->boxes->len; i++) {
    if (i == level_end) {
      depth++;
      level_end = walls->boxes->len;
    }
    Box *box = &g_array_index(walls->boxes, Box, i);
    if (box->n <= LEAF_SIZE)
      continue;
    guint n = depth < LOPSIDED_DEPTH ? partition(walls->walls + box->first, box->n) : 0;
    n = n > 0 && n < box->n ? n : box->n / 2;
    const Box halves[] = {{TR_EMPTY_BOX, box->first, n},
                          {TR_EMPTY_BOX, box->first + n, box->n - n}};
    *box = (Box){TR_EMPTY_BOX, walls->boxes->len, 0};
    g_array_append_vals(walls->boxes, halves, 2);
  }
}

static void fit_boxes(TrWalls *walls)
{
  Box *boxes = &g_array_index(walls->boxes, Box, 0);
  for (guint i = walls->boxes->len; i-- > 0;) {
    Box *box = &boxes[i];
    for (guint k = box->first; box->n == 0 && k < box->first + 2; k++)
      include(&box->bounds, boxes[k].bounds.low, boxes[k].bounds.high);
    for (guint w = box->first; w < box->first + box->n; w++)
      for (guint k = 0; k < 3; k++)
        tr_box_include(&box->bounds, walls->mesh->positions[walls->walls[w].triangle.corners[k]]);
  }
}

TrWalls *tr_walls_new(const TrHeatMesh *mesh)
{
  const guint n = mesh->is_flat ? mesh->rim->len : mesh->n_triangles;
  TrWalls *walls = g_new(TrWalls, 1);
  *walls = (TrWalls){mesh, g_new0(Wall, n + 1), g_array_new(FALSE, FALSE, sizeof(Box))};
  if (n == 0)
    return walls;
  for (guint i = 0; i < n; i++) {
    Wall *wall = &walls->walls[i];
    wall->triangle = mesh->is_flat ? g_array_index(mesh->rim, TrTriangle, i) : mesh->triangles[i];
    for (guint k = 0; k < 3; k++) {
      const TrFloat3 at = mesh->positions[wall->triangle.corners[k]];
      wall->centre[0] += at.x / 3;
      wall->centre[1] += at.y / 3;
      wall->centre[2] += at.z / 3;
    }
  }
  const Box all = {TR_EMPTY_BOX, 0, n};
  g_array_append_val(walls->boxes, all);
  split_boxes(walls);
  fit_boxes(walls);
  return walls;
}

void tr_walls_free(TrWalls *walls)
{
  g_free(walls->walls);
  g_array_unref(walls->boxes);
  g_free(walls);
}

/* Solves from + t along = corner + u a + v b by Cramer's rule. A rim's edge stands up along z. */
static gboolean strikes(const Ray *ray, const TrHeatMesh *mesh, const guint32 *corners)
{
  const TrVec3 corner = tr_widen(mesh->positions[corners[0]]);
  const TrVec3 a = tr_sub(tr_widen(mesh->positions[corners[1]]), corner);
  const TrVec3 b =
      mesh->is_flat ? tr_axis(2) : tr_sub(tr_widen(mesh->positions[corners[2]]), corner);
  const TrVec3 normal = tr_cross(a, b);
  const double approach = tr_dot(normal, ray->along);
  const TrVec3 offset = tr_sub(corner, ray->from);
  const double t = tr_dot(normal, offset) / approach;
  if (!(t > CLEARANCE && t < 1 - CLEARANCE))
    return FALSE;
  const TrVec3 moment = tr_cross(ray->along, offset);
  const double u = -tr_dot(b, moment) / approach;
  const double v = tr_dot(a, moment) / approach;
  return u >= -OVERLAP && v >= -OVERLAP && u + v <= 1 + OVERLAP;
}

TrSight tr_walls_sight(const TrWalls *walls, guint vertex, TrVec3 target)
{
  const TrHeatMesh *mesh = walls->mesh;
  const Ray ray = ray_between(tr_widen(mesh->positions[vertex]), target);
  const double slack = slack_of(&ray);
  TrSight sight = TR_SIGHT_CLEAR;
  guint waiting[GREATEST_DEPTH + 2];
  waiting[0] = 0;
  for (guint n_waiting = walls->boxes->len > 0; n_waiting > 0;) {
    const Box *box = &g_array_index(walls->boxes, Box, waiting[--n_waiting]);
    if (!enters(&ray, &box->bounds, slack))
      continue;
    if (box->n == 0) {
      waiting[n_waiting++] = box->first;
      waiting[n_waiting++] = box->first + 1;
    }
    for (guint i = box->first; i < box->first + box->n; i++) {
      const guint32 *corners = walls->walls[i].triangle.corners;
      if (!strikes(&ray, mesh, corners))
        continue;
      if (mesh->piece_of[corners[0]] == mesh->piece_of[vertex])
        return TR_SIGHT_HIDDEN;
      sight = TR_SIGHT_VEILED;
    }
  }
  return sight;
}
