/* Ruppert's refinement. GTS has one, but it loses area and can abort. Here a point is added only if
 * all the triangles that it makes are sound, so the worst that can happen is that one stays thin.
 *
 * Side 3 t + k of triangle t goes from its corner k to the next. */
#include "solvers/lists.h"
#include "src/skin/cutout-mesh.h"

enum { LARGEST_CAVITY = 64, MOST_PASSES = 40 };

static const double LEAST_ANGLE = 26 * TR_DEGREE;
/* In spacings: the shortest side that may be made, and the widest circle round a triangle. */
static const double SHORTEST_SIDE = 0.02, GREATEST_RADIUS = 0.95;

typedef struct {
  GArray *points, *triangles;
  GArray *twins; /* for each side, the one that runs the other way; or TR_NONE, on the rim */
  double spacing, grain;
} Mesh;

typedef struct {
  guint from, to, twin;
} Side;

/* The triangles whose circles hold a new point, and the sides round them. */
typedef struct {
  TrVec3 point;
  guint triangles[LARGEST_CAVITY + 2];
  guint sides[3 * LARGEST_CAVITY];
  guint n_triangles, n_sides;
} Cavity;

static guint *twin_of(const Mesh *mesh, guint side)
{
  return &g_array_index(mesh->twins, guint, side);
}

static guint corner_of(const Mesh *mesh, guint side, guint onward)
{
  return g_array_index(mesh->triangles, TrTriangle, side / 3).corners[(side + onward) % 3];
}

static TrVec3 place_of(const Mesh *mesh, guint side, guint onward)
{
  return g_array_index(mesh->points, TrVec3, corner_of(mesh, side, onward));
}

static void pair(const Mesh *mesh, guint side, guint twin)
{
  *twin_of(mesh, side) = twin;
  if (twin != TR_NONE)
    *twin_of(mesh, twin) = side;
}

static void find_twins(const Mesh *mesh)
{
  g_autoptr(GArray) entries = tr_entries_new();
  for (guint side = 0; side < 3 * mesh->triangles->len; side++)
    tr_entries_add(entries, corner_of(mesh, side, 0), side);
  TrLists leaving;
  tr_lists_init(&leaving, mesh->points->len, entries);
  for (guint side = 0; side < 3 * mesh->triangles->len; side++) {
    const TrIndices others = tr_lists_get(&leaving, corner_of(mesh, side, 1));
    guint twin = TR_NONE;
    for (guint i = 0; i < others.n; i++)
      if (corner_of(mesh, others.items[i], 1) == corner_of(mesh, side, 0))
        twin = others.items[i];
    tr_indices_add(mesh->twins, twin);
  }
  tr_lists_clear(&leaving);
}

static TrVec3 circumcentre(const Mesh *mesh, guint triangle)
{
  const TrVec3 corner = place_of(mesh, 3 * triangle, 0);
  const TrVec3 a = tr_sub(place_of(mesh, 3 * triangle, 1), corner);
  const TrVec3 b = tr_sub(place_of(mesh, 3 * triangle, 2), corner);
  const TrVec3 turned = tr_sub(tr_scale(a, tr_dot(b, b)), tr_scale(b, tr_dot(a, a)));
  return tr_add_scaled(corner, tr_left(turned), 0.5 / tr_cross_z(a, b));
}

static gboolean circle_holds(const Mesh *mesh, guint triangle, TrVec3 point)
{
  const TrVec3 centre = circumcentre(mesh, triangle);
  return tr_distance(centre, point) < tr_distance(centre, place_of(mesh, 3 * triangle, 0));
}

/* Returns FALSE if it is too large. */
static gboolean dig(const Mesh *mesh, guint triangle, TrVec3 point, Cavity *cavity)
{
  cavity->point = tr_snap_to_grain(point, mesh->grain);
  cavity->triangles[0] = triangle;
  cavity->n_triangles = 1;
  cavity->n_sides = 0;
  for (guint i = 0; i < 3 * cavity->n_triangles; i++) {
    const guint side = 3 * cavity->triangles[i / 3] + i % 3;
    const guint twin = *twin_of(mesh, side);
    if (twin != TR_NONE &&
        tr_indices_contain((TrIndices){cavity->triangles, cavity->n_triangles}, twin / 3))
      continue;
    if (twin == TR_NONE || !circle_holds(mesh, twin / 3, cavity->point))
      cavity->sides[cavity->n_sides++] = side;
    else if (cavity->n_triangles < LARGEST_CAVITY)
      cavity->triangles[cavity->n_triangles++] = twin / 3;
    else
      return FALSE;
  }
  return TRUE;
}

static gboolean faces_point(const Mesh *mesh, guint side, TrVec3 point)
{
  const TrVec3 a = tr_sub(place_of(mesh, side, 0), point);
  const TrVec3 b = tr_sub(place_of(mesh, side, 1), point);
  return tr_cross_z(a, b) > 1e-4 * tr_length(a) * tr_length(b);
}

/* A side of the rim that the point is beyond, or so near that it is better split; or TR_NONE. */
static guint crowded_side(const Mesh *mesh, const Cavity *cavity)
{
  for (guint i = 0; i < cavity->n_sides; i++) {
    const guint side = cavity->sides[i];
    const double angle = tr_angle_between(tr_sub(place_of(mesh, side, 0), cavity->point),
                                          tr_sub(place_of(mesh, side, 1), cavity->point));
    if (*twin_of(mesh, side) == TR_NONE &&
        (angle > G_PI - 2 * LEAST_ANGLE || !faces_point(mesh, side, cavity->point)))
      return side;
  }
  return TR_NONE;
}

static void make_fan(const Mesh *mesh, Cavity *cavity, const Side *sides, guint n_sides)
{
  const guint centre = mesh->points->len;
  g_array_append_val(mesh->points, cavity->point);
  while (cavity->n_triangles < n_sides) {
    cavity->triangles[cavity->n_triangles++] = mesh->triangles->len;
    g_array_set_size(mesh->triangles, mesh->triangles->len + 1);
  }
  g_array_set_size(mesh->twins, 3 * mesh->triangles->len);
  for (guint i = 0; i < n_sides; i++) {
    const guint t = cavity->triangles[i];
    g_array_index(mesh->triangles, TrTriangle, t) =
        (TrTriangle){{sides[i].from, sides[i].to, centre}};
    pair(mesh, 3 * t, sides[i].twin);
    *twin_of(mesh, 3 * t + 1) = *twin_of(mesh, 3 * t + 2) = TR_NONE;
    for (guint k = 0; k < i; k++) {
      if (sides[k].from == sides[i].to)
        pair(mesh, 3 * t + 1, 3 * cavity->triangles[k] + 2);
      if (sides[k].to == sides[i].from)
        pair(mesh, 3 * t + 2, 3 * cavity->triangles[k] + 1);
    }
  }
}

/* Joins the point to every side but the one that it splits, which may be TR_NONE. */
static gboolean fill(const Mesh *mesh, Cavity *cavity, guint split)
{
  if (cavity->n_sides != cavity->n_triangles + 2)
    return FALSE;
  Side sides[LARGEST_CAVITY + 2];
  guint n_sides = 0;
  for (guint i = 0; i < cavity->n_sides; i++) {
    const guint side = cavity->sides[i];
    if (tr_distance(place_of(mesh, side, 0), cavity->point) < SHORTEST_SIDE * mesh->spacing)
      return FALSE;
    if (side == split)
      continue;
    if (!faces_point(mesh, side, cavity->point))
      return FALSE;
    sides[n_sides++] =
        (Side){corner_of(mesh, side, 0), corner_of(mesh, side, 1), *twin_of(mesh, side)};
  }
  make_fan(mesh, cavity, sides, n_sides);
  return TRUE;
}

/* Nothing mends the angle between two sides of the rim. */
static gboolean is_poor(const Mesh *mesh, guint triangle, double radius)
{
  for (guint k = 0; k < 3; k++) {
    const guint side = 3 * triangle + k;
    const double length = tr_distance(place_of(mesh, side, 0), place_of(mesh, side, 1));
    if (length < 2 * radius * sin(LEAST_ANGLE) &&
        (*twin_of(mesh, 3 * triangle + (k + 1) % 3) != TR_NONE ||
         *twin_of(mesh, 3 * triangle + (k + 2) % 3) != TR_NONE))
      return TRUE;
  }
  return radius > GREATEST_RADIUS * mesh->spacing;
}

static gboolean improve(const Mesh *mesh, guint triangle)
{
  const TrVec3 centre = circumcentre(mesh, triangle);
  Cavity cavity;
  if (!is_poor(mesh, triangle, tr_distance(centre, place_of(mesh, 3 * triangle, 0))) ||
      !dig(mesh, triangle, centre, &cavity))
    return FALSE;
  const guint split = crowded_side(mesh, &cavity);
  if (split != TR_NONE &&
      !dig(mesh, split / 3, tr_lerp(place_of(mesh, split, 0), place_of(mesh, split, 1), 0.5),
           &cavity))
    return FALSE;
  return fill(mesh, &cavity, split);
}

void tr_refine(TrSeeds *seeds, GArray *triangles)
{
  GArray *points = seeds->points;
  g_autoptr(GArray) twins = tr_indices_new();
  const Mesh mesh = {points, triangles, twins, seeds->spacing, seeds->grain};
  find_twins(&mesh);
  const guint most_points = 4 * points->len + 1000;
  for (guint pass = 0, n_before = 0; pass < MOST_PASSES && points->len > n_before; pass++) {
    n_before = points->len;
    const guint n = triangles->len;
    for (guint t = 0; t < n && points->len < most_points; t++)
      improve(&mesh, t);
  }
}
