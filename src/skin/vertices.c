#include "src/skin/vertices.h"

#include "src/skin/remix.h"

static TrVec3 place(const TrSurface *surface, guint vertex)
{
  return tr_widen(surface->positions[vertex]);
}

/* Which corner of the triangle it is, or TR_NONE. */
static guint corner_of(TrTriangle triangle, guint vertex)
{
  for (guint k = 0; k < 3; k++)
    if (triangle.corners[k] == vertex)
      return k;
  return TR_NONE;
}

/* The corner that many after the vertex. */
static guint after(TrTriangle triangle, guint vertex, guint steps)
{
  return triangle.corners[(corner_of(triangle, vertex) + steps) % 3];
}

/* Twice the signed area. */
static double area(TrVec3 a, TrVec3 b, TrVec3 c)
{
  return tr_cross_z(tr_sub(b, a), tr_sub(c, a));
}

/* The least part of its area that any triangle at the vertex keeps if that goes to `to`, which is
 * negative if one turns over. Those that also have the vertex `but` do not count. */
static double least_kept(const TrSurface *surface, guint vertex, TrVec3 to, guint but)
{
  double least = INFINITY;
  for (guint t = 0; t < surface->n_triangles; t++) {
    const TrTriangle triangle = surface->triangles[t];
    if (corner_of(triangle, vertex) == TR_NONE || corner_of(triangle, but) != TR_NONE)
      continue;
    const TrVec3 b = place(surface, after(triangle, vertex, 1));
    const TrVec3 c = place(surface, after(triangle, vertex, 2));
    least = fmin(least, area(to, b, c) / area(place(surface, vertex), b, c));
  }
  return least;
}

/* As the vertex's largest triangle lays the picture on the plane. */
static TrUv uv_at(const TrSurface *surface, guint vertex, TrVec3 at)
{
  TrUv uv = surface->uvs[vertex];
  double largest = 0;
  for (guint t = 0; t < surface->n_triangles; t++) {
    const guint32 *corners = surface->triangles[t].corners;
    const TrVec3 a = place(surface, corners[0]), b = place(surface, corners[1]),
                 c = place(surface, corners[2]);
    if (corner_of(surface->triangles[t], vertex) == TR_NONE || fabs(area(a, b, c)) <= largest)
      continue;
    largest = fabs(area(a, b, c));
    const TrMix mix = {{corners[0], corners[1], corners[2]},
                       {area(at, b, c) / area(a, b, c), area(a, at, c) / area(a, b, c),
                        area(a, b, at) / area(a, b, c)}};
    uv = tr_mix_uv(surface->uvs, &mix);
  }
  return uv;
}

gboolean tr_surface_move_vertex(TrSurface *surface, guint vertex, TrVec3 to)
{
  to.z = surface->positions[vertex].z;
  if (!(least_kept(surface, vertex, to, TR_NONE) > 0.01))
    return FALSE;
  if (surface->uvs) {
    TrUv *uvs = tr_shared_copy(surface->uvs);
    uvs[vertex] = uv_at(surface, vertex, to);
    tr_shared_clear(&surface->uvs);
    surface->uvs = uvs;
  }
  TrFloat3 *positions = tr_shared_copy(surface->positions);
  positions[vertex] = tr_narrow(to);
  tr_shared_clear(&surface->positions);
  surface->positions = positions;
  return TRUE;
}

static guint count_faces_with(const TrSurface *surface, guint a, guint b)
{
  guint n = 0;
  for (guint t = 0; t < surface->n_triangles; t++)
    n += corner_of(surface->triangles[t], a) != TR_NONE &&
         corner_of(surface->triangles[t], b) != TR_NONE;
  return n;
}

/* The neighbour that it is best merged with, or TR_NONE. On the outline, one along that. */
static guint choose_heir(const TrSurface *surface, guint vertex)
{
  guint heirs[] = {TR_NONE, TR_NONE};
  double best[] = {0.01, 0.01};
  gboolean is_on_outline = FALSE;
  for (guint t = 0; t < surface->n_triangles; t++)
    for (guint k = 1; k < 3 && corner_of(surface->triangles[t], vertex) != TR_NONE; k++) {
      const guint other = after(surface->triangles[t], vertex, k);
      const gboolean is_along = count_faces_with(surface, vertex, other) == 1;
      const double kept = least_kept(surface, vertex, place(surface, other), other);
      is_on_outline |= is_along;
      if (kept > best[is_along]) {
        best[is_along] = kept;
        heirs[is_along] = other;
      }
    }
  return heirs[is_on_outline];
}

gboolean tr_surface_remove_vertex(TrSurface *surface, guint vertex)
{
  const guint heir = choose_heir(surface, vertex);
  if (heir == TR_NONE || count_faces_with(surface, vertex, heir) == surface->n_triangles)
    return FALSE;
  g_autoptr(GArray) faces = tr_surface_faces(surface);
  for (guint t = faces->len; t-- > 0;) {
    TrTriangle *triangle = &g_array_index(faces, TrFace, t).triangle;
    if (corner_of(*triangle, vertex) != TR_NONE && corner_of(*triangle, heir) != TR_NONE) {
      g_array_remove_index(faces, t);
      continue;
    }
    for (guint32 *corner = triangle->corners; corner < triangle->corners + 3; corner++) {
      *corner = *corner == vertex ? heir : *corner;
      *corner -= *corner > vertex;
    }
  }
  g_autoptr(GArray) mixes = tr_surface_mixes(surface);
  g_array_remove_index(mixes, vertex);
  tr_surface_remix(surface, mixes, faces);
  return TRUE;
}

/* Delaunay's rule: an edge is flipped if the two angles that face it add up to more than half a
 * turn. The new vertex, which is `at`, is the face's first corner. */
static void flip_if_better(const TrSurface *surface, GArray *faces, guint index, TrVec3 at)
{
  TrFace *face = &g_array_index(faces, TrFace, index);
  const guint32 added = face->triangle.corners[0], b = face->triangle.corners[1],
                c = face->triangle.corners[2];
  for (guint t = 0; t < faces->len; t++) {
    TrFace *other = &g_array_index(faces, TrFace, t);
    if (other->material != face->material || corner_of(other->triangle, c) == TR_NONE ||
        after(other->triangle, c, 1) != b)
      continue;
    const guint far = after(other->triangle, c, 2);
    if (tr_angle_between(tr_sub(place(surface, b), at), tr_sub(place(surface, c), at)) +
            tr_angle_between(tr_sub(place(surface, b), place(surface, far)),
                             tr_sub(place(surface, c), place(surface, far))) >
        G_PI) {
      face->triangle = (TrTriangle){{added, b, far}};
      other->triangle = (TrTriangle){{added, far, c}};
    }
    return;
  }
}

void tr_surface_add_vertex(TrSurface *surface, guint triangle, const double *shares)
{
  g_autoptr(GArray) faces = tr_surface_faces(surface);
  const TrFace old = g_array_index(faces, TrFace, triangle);
  const guint32 *corners = old.triangle.corners;
  const TrMix mix = {{corners[0], corners[1], corners[2]}, {shares[0], shares[1], shares[2]}};
  g_array_remove_index(faces, triangle);
  for (guint k = 0; k < 3; k++) {
    const TrFace face = {{{surface->n_vertices, corners[k], corners[(k + 1) % 3]}}, old.material};
    g_array_insert_val(faces, triangle, face);
  }
  for (guint k = 0; k < 3; k++)
    flip_if_better(surface, faces, triangle + k, tr_mix_vector(surface->positions, &mix));
  g_autoptr(GArray) mixes = tr_surface_mixes(surface);
  g_array_append_val(mixes, mix);
  tr_surface_remix(surface, mixes, faces);
}
