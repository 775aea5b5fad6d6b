#include "src/skin/heat.h"

#include "src/skin/heat-flow.h"

static int compare_joints(const void *one, const void *other)
{
  const guint a = ((const TrHeater *)one)->joint, b = ((const TrHeater *)other)->joint;
  return (a > b) - (a < b);
}

/* A copy in the mesh's plane if it is flat, with each joint's heaters in a row. */
static TrHeater *arrange(const TrHeater *heaters, guint n, gboolean is_flat)
{
  TrHeater *arranged = g_memdup2(heaters, n * sizeof(TrHeater));
  for (guint i = 0; i < n && is_flat; i++)
    arranged[i] = (TrHeater){tr_flat(heaters[i].from), tr_flat(heaters[i].to), heaters[i].joint};
  qsort(arranged, n, sizeof(TrHeater), compare_joints);
  return arranged;
}

static double distance_to(const TrHeater *heater, TrVec3 at)
{
  return tr_distance(tr_heater_nearest(heater, at), at) + G_MINFLOAT;
}

/* Weights fall as the fourth power of the distance to each joint's nearest heater. */
static void share_by_distance(TrShares *shares, TrVec3 at, const TrHeater *heaters, guint n)
{
  double least = INFINITY;
  for (guint i = 0; i < n; i++)
    least = fmin(least, distance_to(&heaters[i], at));
  double nearness = 0;
  for (guint i = 0; i < n; i++) {
    nearness = fmax(nearness, least / distance_to(&heaters[i], at));
    if (i + 1 == n || heaters[i + 1].joint != heaters[i].joint) {
      tr_shares_offer(shares, heaters[i].joint, nearness * nearness * nearness * nearness);
      nearness = 0;
    }
  }
}

static void replace_weights(TrSurface *const *surfaces, guint n_surfaces, const TrHeatMesh *mesh,
                            const TrShares *shares)
{
  const guint width = tr_shares_width(shares, mesh->n_vertices);
  const guint *vertex_of = mesh->vertex_of;
  for (guint i = 0; i < n_surfaces; i++) {
    TrSurface *surface = surfaces[i];
    tr_weights_clear(&surface->weights);
    surface->weights = tr_weights_new(surface->n_vertices, width);
    for (guint v = 0; v < surface->n_vertices; v++)
      tr_shares_write(&shares[*vertex_of++], &surface->weights, v);
  }
}

gboolean tr_weigh_by_heat(TrSurface *const *surfaces, guint n_surfaces, const TrHeater *heaters,
                          guint n_heaters, guint *n_rough, TrProgress *progress)
{
  g_auto(TrHeatMesh) mesh = {0};
  if (!tr_heat_mesh_weld(&mesh, surfaces, n_surfaces, progress))
    return FALSE;
  tr_heat_mesh_link(&mesh);
  g_autofree TrHeater *arranged = arrange(heaters, n_heaters, mesh.is_flat);
  g_autofree TrHeatSource *sources = tr_heat_sources(&mesh, arranged, n_heaters, progress);
  if (!sources)
    return FALSE;

  g_autofree TrShares *shares = g_new0(TrShares, mesh.n_vertices + 1);
  guint n_failed = 0;
  for (guint piece = 0; piece < mesh.n_pieces; piece++) {
    const guint first = mesh.piece_start[piece], end = mesh.piece_start[piece + 1];
    const TrHeatStage stage = {progress, 0.4 + 0.6 * first / mesh.n_vertices,
                               0.4 + 0.6 * end / mesh.n_vertices};
    if (!tr_heat_flow(&mesh, piece, sources, shares, stage)) {
      n_failed++;
      for (guint v = first; v < end && tr_progress_report(progress, stage.to); v++)
        share_by_distance(&shares[v], tr_widen(mesh.positions[v]), arranged, n_heaters);
    }
    if (!tr_progress_report(progress, stage.to))
      return FALSE;
  }
  replace_weights(surfaces, n_surfaces, &mesh, shares);
  if (n_rough)
    *n_rough = n_failed;
  return TRUE;
}
