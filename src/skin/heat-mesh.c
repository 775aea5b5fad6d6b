#include "src/skin/heat-mesh.h"

#include "solvers/lists.h"

/* Conductances above zero keep the matrix positive definite and every weight within 0 to 1. */
static const float LEAST_CONDUCTANCE = 1e-4F;
static const double GREATEST_COTANGENT = 1e3;

/* Gives each vertex two links for each of its triangles, with half the opposite cotangent. */
static void link_corners(TrHeatMesh *mesh)
{
  guint *start = mesh->link_start;
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (guint k = 0; k < 3; k++)
      start[mesh->triangles[t].corners[k]] += 2;
  for (guint v = 0; v < mesh->n_vertices; v++)
    start[v + 1] += start[v];
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (guint k = 0; k < 3; k++) {
      const guint32 *corners = mesh->triangles[t].corners;
      const guint a = corners[(k + 1) % 3], b = corners[(k + 2) % 3];
      const TrVec3 apex = tr_widen(mesh->positions[corners[k]]);
      const TrVec3 to_a = tr_sub(tr_widen(mesh->positions[a]), apex);
      const TrVec3 to_b = tr_sub(tr_widen(mesh->positions[b]), apex);
      const double twice_area = tr_length(tr_cross(to_a, to_b));
      const double cotangent = tr_dot(to_a, to_b) / twice_area;
      const float half = (float)CLAMP(cotangent, -GREATEST_COTANGENT, GREATEST_COTANGENT) / 2;
      mesh->links[--start[a]] = (TrHeatLink){b, half};
      mesh->links[--start[b]] = (TrHeatLink){a, half};
      mesh->areas[corners[k]] += (float)(twice_area / 6);
    }
}

/* Where the link to a neighbour is among those of the vertex in hand. */
typedef struct {
  guint link, n_triangles;
} Meeting;

/* Adds up a vertex's links to each neighbour, and moves them down to `end`. Returns the new end. */
static guint merge_links(TrHeatMesh *mesh, guint vertex, guint end, Meeting *meetings)
{
  const guint first = end;
  for (guint i = mesh->link_start[vertex]; i < mesh->link_start[vertex + 1]; i++) {
    const TrHeatLink link = mesh->links[i];
    Meeting *meeting = &meetings[link.to];
    if (meeting->n_triangles++ > 0)
      mesh->links[meeting->link].conductance += link.conductance;
    else
      mesh->links[meeting->link = end++] = link;
  }
  for (TrHeatLink *link = mesh->links + first; link < mesh->links + end; link++) {
    link->conductance = MAX(link->conductance, LEAST_CONDUCTANCE);
    const TrTriangle edge = {{vertex, link->to, link->to}};
    if (mesh->is_flat && meetings[link->to].n_triangles == 1 && vertex < link->to)
      g_array_append_val(mesh->rim, edge);
    meetings[link->to].n_triangles = 0;
  }
  mesh->link_start[vertex] = first;
  return end;
}

void tr_heat_mesh_link(TrHeatMesh *mesh)
{
  mesh->areas = g_new0(float, mesh->n_vertices + 1);
  mesh->link_start = g_new0(guint, mesh->n_vertices + 1);
  mesh->links = g_new0(TrHeatLink, 6 * (gsize)mesh->n_triangles + 1);
  mesh->rim = g_array_new(FALSE, FALSE, sizeof(TrTriangle));
  link_corners(mesh);
  g_autofree Meeting *meetings = g_new0(Meeting, mesh->n_vertices + 1);
  guint end = 0;
  for (guint v = 0; v < mesh->n_vertices; v++)
    end = merge_links(mesh, v, end, meetings);
  mesh->link_start[mesh->n_vertices] = end;
  mesh->links = g_renew(TrHeatLink, mesh->links, (gsize)end + 1);
}

/* In a wave from the rim, each vertex offers its neighbours the nearest rim vertex it knows. */
float *tr_heat_mesh_depths(const TrHeatMesh *mesh)
{
  float *depths = g_new0(float, mesh->n_vertices + 1);
  g_autofree guint *nearest = tr_index_map_new(mesh->n_vertices);
  g_autoptr(GArray) wave = tr_indices_new();
  for (guint i = 0; i < 2 * mesh->rim->len; i++) {
    const guint v = g_array_index(mesh->rim, TrTriangle, i / 2).corners[i % 2];
    if (nearest[v] == TR_NONE)
      tr_indices_add(wave, nearest[v] = v);
  }
  for (guint next = 0; next < wave->len; next++) {
    const guint v = g_array_index(wave, guint, next);
    const TrVec3 shore = tr_widen(mesh->positions[nearest[v]]);
    for (guint i = mesh->link_start[v]; i < mesh->link_start[v + 1]; i++) {
      const guint to = mesh->links[i].to;
      const float depth = (float)tr_distance(shore, tr_widen(mesh->positions[to]));
      if (nearest[to] == TR_NONE)
        tr_indices_add(wave, to);
      else if (depth >= depths[to])
        continue;
      nearest[to] = nearest[v];
      depths[to] = depth;
    }
  }
  return depths;
}

void tr_heat_mesh_clear(TrHeatMesh *mesh)
{
  g_free(mesh->vertex_of);
  g_free(mesh->positions);
  g_free(mesh->triangles);
  g_free(mesh->piece_of);
  g_free(mesh->piece_start);
  g_free(mesh->areas);
  g_free(mesh->link_start);
  g_free(mesh->links);
  g_clear_pointer(&mesh->rim, g_array_unref);
}
