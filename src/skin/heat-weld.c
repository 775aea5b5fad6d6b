#include "src/skin/heat-mesh.h"

#include "solvers/lists.h"

#include <gsl/gsl_statistics_double.h>

/* Disjoint sets, each named by its first member. */
static guint find_set(guint *sets, guint member)
{
  while (sets[member] != member)
    member = sets[member] = sets[sets[member]];
  return member;
}

static void join_sets(guint *sets, guint one, guint other)
{
  const guint a = find_set(sets, one);
  const guint b = find_set(sets, other);
  sets[MAX(a, b)] = MIN(a, b);
}

static void gather(TrHeatMesh *mesh, TrSurface *const *surfaces, guint n_surfaces)
{
  gsize n_vertices = 0, n_triangles = 0;
  mesh->is_flat = TRUE;
  for (guint i = 0; i < n_surfaces; i++) {
    n_vertices += surfaces[i]->n_vertices;
    n_triangles += surfaces[i]->n_triangles;
    mesh->is_flat = mesh->is_flat && tr_surface_is_flat(surfaces[i]);
  }
  mesh->positions = g_new0(TrFloat3, n_vertices + 1);
  mesh->triangles = g_new0(TrTriangle, n_triangles + 1);
  for (guint i = 0; i < n_surfaces; i++) {
    const TrSurface *surface = surfaces[i];
    for (guint t = 0; t < surface->n_triangles; t++, mesh->n_triangles++)
      for (guint k = 0; k < 3; k++)
        mesh->triangles[mesh->n_triangles].corners[k] =
            mesh->n_vertices + surface->triangles[t].corners[k];
    for (guint v = 0; v < surface->n_vertices; v++) {
      const TrFloat3 at = surface->positions[v];
      mesh->positions[mesh->n_vertices++] = isfinite(tr_length(tr_widen(at))) ? at : (TrFloat3){0};
    }
  }
}

static TrVec3 side_of(const TrHeatMesh *mesh, TrTriangle triangle, guint k)
{
  return tr_sub(tr_widen(mesh->positions[triangle.corners[(k + 1) % 3]]),
                tr_widen(mesh->positions[triangle.corners[k]]));
}

static gboolean has_area(const TrHeatMesh *mesh, TrTriangle triangle)
{
  const TrVec3 a = side_of(mesh, triangle, 0);
  const TrVec3 b = side_of(mesh, triangle, 1);
  return tr_length(tr_cross(a, b)) > 1e-5 * (tr_dot(a, a) + tr_dot(b, b));
}

/* A triangle with no area would tie its corners together, however far apart they are. */
static void merge_corners(TrHeatMesh *mesh, guint *same)
{
  guint n_kept = 0;
  for (guint t = 0; t < mesh->n_triangles; t++) {
    TrTriangle triangle = mesh->triangles[t];
    for (guint k = 0; k < 3; k++)
      triangle.corners[k] = find_set(same, triangle.corners[k]);
    if (has_area(mesh, triangle))
      mesh->triangles[n_kept++] = triangle;
  }
  mesh->n_triangles = n_kept;
}

/* Unlike the size of the whole, this is not spoilt by one vertex far away. */
static double usual_side(const TrHeatMesh *mesh)
{
  double lengths[255];
  for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
    lengths[i] = tr_length(side_of(
        mesh, mesh->triangles[i * mesh->n_triangles / G_N_ELEMENTS(lengths)], (guint)i % 3));
  return gsl_stats_median(lengths, 1, G_N_ELEMENTS(lengths));
}

/* Round any other vertex each neighbour comes twice, and so cancels. */
static GArray *open_vertices(const TrHeatMesh *mesh)
{
  g_autofree guint *unpaired = g_new0(guint, mesh->n_vertices);
  for (guint t = 0; t < mesh->n_triangles; t++) {
    const guint32 *corners = mesh->triangles[t].corners;
    for (guint k = 0; k < 3; k++)
      unpaired[corners[k]] ^=
          corners[(k + 1) % 3] * 0x9E3779B1U ^ corners[(k + 2) % 3] * 0x9E3779B1U;
  }
  GArray *open = tr_indices_new();
  for (guint v = 0; v < mesh->n_vertices; v++)
    if (unpaired[v])
      tr_indices_add(open, v);
  return open;
}

/* Two places within a quarter of a cell share a cell in at least one of four shifted grids. */
static void close_cracks(const TrHeatMesh *mesh, guint *same)
{
  g_autoptr(GArray) listed = open_vertices(mesh);
  const TrIndices open = tr_indices_of(listed);
  const double cell = 2e-3 * usual_side(mesh);
  g_autofree TrFloat3 *cells = g_new(TrFloat3, open.n + 1);
  for (guint grid = 0; grid < 4; grid++) {
    const TrVec3 shift = tr_scale(tr_vec(1, 1, 1), grid / 4.0);
    for (guint i = 0; i < open.n; i++) {
      const TrVec3 at = tr_add_scaled(shift, tr_widen(mesh->positions[open.items[i]]), 1 / cell);
      cells[i] = tr_narrow(tr_vec(floor(at.x), floor(at.y), floor(at.z)));
    }
    g_autofree guint *first = tr_weld(cells, open.n);
    for (guint i = 0; i < open.n; i++)
      join_sets(same, open.items[i], open.items[first[i]]);
  }
}

/* Lists the vertices that welding has left, by piece. */
static guint find_pieces(const TrHeatMesh *mesh, const guint *same, TrLists *pieces)
{
  g_autofree guint *sets = g_memdup2(same, mesh->n_vertices * sizeof(guint));
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (guint k = 1; k < 3; k++)
      join_sets(sets, mesh->triangles[t].corners[0], mesh->triangles[t].corners[k]);
  g_autofree guint *piece_of_set = tr_index_map_new(mesh->n_vertices);
  g_autoptr(GArray) entries = tr_entries_new();
  guint n_pieces = 0;
  for (guint v = 0; v < mesh->n_vertices; v++) {
    if (sets[v] == v)
      piece_of_set[v] = n_pieces++;
    if (same[v] == v)
      tr_entries_add(entries, piece_of_set[find_set(sets, v)], v);
  }
  tr_lists_init(pieces, n_pieces, entries);
  return n_pieces;
}

static void number_by_piece(TrHeatMesh *mesh, guint *same)
{
  TrLists pieces;
  mesh->n_pieces = find_pieces(mesh, same, &pieces);
  const guint n_left = pieces.start[mesh->n_pieces];
  g_autofree TrFloat3 *positions = g_steal_pointer(&mesh->positions);
  mesh->positions = g_new(TrFloat3, n_left + 1);
  mesh->piece_of = tr_index_map_new(n_left);
  mesh->vertex_of = tr_index_map_new(mesh->n_vertices);
  for (guint piece = 0; piece < mesh->n_pieces; piece++)
    for (guint v = pieces.start[piece]; v < pieces.start[piece + 1]; v++) {
      const TrFloat3 at = positions[pieces.items[v]];
      mesh->positions[v] = (TrFloat3){at.x, at.y, mesh->is_flat ? 0 : at.z};
      mesh->piece_of[v] = piece;
      mesh->vertex_of[pieces.items[v]] = v;
    }
  for (guint v = 0; v < mesh->n_vertices; v++)
    mesh->vertex_of[v] = mesh->vertex_of[find_set(same, v)];
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (guint k = 0; k < 3; k++)
      mesh->triangles[t].corners[k] = mesh->vertex_of[mesh->triangles[t].corners[k]];
  mesh->n_vertices = n_left;
  mesh->piece_start = g_steal_pointer(&pieces.start);
  tr_lists_clear(&pieces);
}

gboolean tr_heat_mesh_weld(TrHeatMesh *mesh, TrSurface *const *surfaces, guint n_surfaces,
                           TrProgress *progress)
{
  gather(mesh, surfaces, n_surfaces);
  g_autofree guint *same = tr_weld(mesh->positions, mesh->n_vertices);
  merge_corners(mesh, same);
  if (!tr_progress_report(progress, 0.02))
    return FALSE;
  if (mesh->n_triangles > 0)
    close_cracks(mesh, same);
  merge_corners(mesh, same);
  number_by_piece(mesh, same);
  return tr_progress_report(progress, 0.05);
}
