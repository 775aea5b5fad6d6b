#include "solvers/lists.h"
#include "src/skin/cutout-constrain.h"
#include "src/skin/cutout-mesh.h"

/* GTS makes its classes on first use, and switches global flags as it works, with no lock of its
 * own. So only one thread at a time may be in it. */
static GMutex gts_lock;

/* GTS triangulates in x and y, which leaves z to carry a point's index. */
static GtsVertex *vertex_new(TrVec3 at, double index)
{
  return gts_vertex_new(gts_vertex_class(), at.x, at.y, index);
}

/* Adds one triangle, far outside all the points, and returns a corner of it. */
static GtsVertex *surround(GtsSurface *surface, const GArray *points)
{
  const TrVec3 centre = g_array_index(points, TrVec3, 0);
  double radius = 0;
  for (guint i = 0; i < points->len; i++)
    radius = fmax(radius, tr_distance(centre, g_array_index(points, TrVec3, i)));
  GtsVertex *corners[3];
  for (guint k = 0; k < 3; k++)
    corners[k] = vertex_new(tr_add(centre, tr_polar(10 * radius, 0.1 + k * 120 * TR_DEGREE)), -1);
  GtsEdge *edges[3];
  for (guint k = 0; k < 3; k++)
    edges[k] = gts_edge_new(gts_edge_class(), corners[k], corners[(k + 1) % 3]);
  gts_surface_add_face(surface, gts_face_new(gts_face_class(), edges[0], edges[1], edges[2]));
  return corners[0];
}

static GtsFace *face_at(const GtsVertex *vertex)
{
  const GtsEdge *edge = vertex->segments->data;
  return edge->triangles->data;
}

/* Sparse points go first, which saves most flips. Each search starts from the last point, because
 * GTS's own guess is slow, and depends on addresses. */
static gboolean add_points(GtsSurface *surface, const GArray *points, GtsVertex *last,
                           GtsVertex **vertices, TrProgress *progress)
{
  enum { LONGEST_STRIDE = 7 * 7 * 7 * 7 };
  guint n_added = 0;
  for (guint stride = LONGEST_STRIDE; stride > 0; stride /= 7)
    for (guint i = 0; i < points->len; i += stride) {
      if (stride < LONGEST_STRIDE && i % (7 * stride) == 0)
        continue;
      if (!tr_progress_report(progress, 0.65 + 0.2 * n_added++ / points->len))
        return FALSE;
      vertices[i] = vertex_new(g_array_index(points, TrVec3, i), i);
      if (gts_delaunay_add_vertex(surface, vertices[i], face_at(last))) {
        gts_object_destroy(GTS_OBJECT(vertices[i]));
        return FALSE;
      }
      last = vertices[i];
    }
  return TRUE;
}

static gboolean add_edges(GtsSurface *surface, TrIndices ends, GtsVertex *const *vertices)
{
  for (guint i = 0; i < ends.n; i += 2)
    if (!tr_constrain(surface, vertices[ends.items[i]], vertices[ends.items[i + 1]]))
      return FALSE;
  return TRUE;
}

/* With its least corner first. */
static TrTriangle triangle_of(GtsTriangle *face)
{
  GtsVertex *vertices[3];
  gts_triangle_vertices(face, &vertices[0], &vertices[1], &vertices[2]);
  guint first = 0;
  for (guint k = 1; k < 3; k++)
    if (vertices[k]->p.z < vertices[first]->p.z)
      first = k;
  TrTriangle triangle;
  for (guint k = 0; k < 3; k++)
    triangle.corners[k] = (guint32)vertices[(first + k) % 3]->p.z;
  return triangle;
}

typedef struct {
  GtsTriangle *face;
  gboolean is_inside;
} Visit;

/* Each ring that is crossed on the way from the outside leads in, or out again. */
static GArray *triangles_inside(GtsFace *outer)
{
  GArray *triangles = g_array_new(FALSE, FALSE, sizeof(TrTriangle));
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) visits = g_array_new(FALSE, FALSE, sizeof(Visit));
  g_array_append_vals(visits, &(Visit){&outer->triangle, FALSE}, 1);
  g_hash_table_add(seen, outer);
  for (guint next = 0; next < visits->len; next++) {
    const Visit visit = g_array_index(visits, Visit, next);
    if (visit.is_inside) {
      const TrTriangle triangle = triangle_of(visit.face);
      g_array_append_val(triangles, triangle);
    }
    GtsEdge *const edges[] = {visit.face->e1, visit.face->e2, visit.face->e3};
    for (guint k = 0; k < 3; k++)
      for (const GSList *beside = edges[k]->triangles; beside; beside = beside->next) {
        const Visit onward = {beside->data, visit.is_inside != !!GTS_IS_CONSTRAINT(edges[k])};
        if (g_hash_table_add(seen, onward.face))
          g_array_append_val(visits, onward);
      }
  }
  return triangles;
}

static int compare_triangles(gconstpointer one, gconstpointer other)
{
  const guint32 *a = ((const TrTriangle *)one)->corners, *b = ((const TrTriangle *)other)->corners;
  const guint k = a[0] == b[0];
  return (a[k] > b[k]) - (a[k] < b[k]);
}

GArray *tr_delaunay(const TrSeeds *seeds, TrProgress *progress)
{
  g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&gts_lock);
  g_autofree GtsVertex **vertices = g_new0(GtsVertex *, seeds->points->len);
  GtsSurface *surface =
      gts_surface_new(gts_surface_class(), gts_face_class(), gts_edge_class(), gts_vertex_class());
  GtsVertex *corner = surround(surface, seeds->points);
  GArray *triangles = NULL;
  if (add_points(surface, seeds->points, corner, vertices, progress) &&
      add_edges(surface, tr_indices_of(seeds->edges), vertices)) {
    triangles = triangles_inside(face_at(corner));
    g_array_sort(triangles, compare_triangles);
  }
  gts_object_destroy(GTS_OBJECT(surface));
  return triangles;
}
