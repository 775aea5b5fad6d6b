#include "src/model/surface.h"

#include "solvers/lists.h"

TrWeights tr_weights_new(guint n_vertices, guint width)
{
  const gsize n = (gsize)n_vertices * width;
  return (TrWeights){width, tr_shared_new(guint16, n), tr_shared_new(float, n)};
}

void tr_weights_clear(TrWeights *weights)
{
  tr_shared_clear(&weights->joints);
  tr_shared_clear(&weights->weights);
  weights->width = 0;
}

static void merge_repeats(const guint16 *joints, float *shares, guint width)
{
  for (guint i = 0; i < width; i++) {
    shares[i] = shares[i] > 0 && isfinite(shares[i]) ? shares[i] : 0;
    for (guint k = 0; k < i && shares[i] > 0; k++)
      if (joints[k] == joints[i]) {
        shares[k] += shares[i];
        shares[i] = 0;
      }
  }
}

void tr_weights_tidy(const TrWeights *weights, guint vertex)
{
  guint16 *joints = weights->joints + (gsize)vertex * weights->width;
  float *shares = weights->weights + (gsize)vertex * weights->width;
  merge_repeats(joints, shares, weights->width);
  double sum = 0;
  for (guint i = 0; i < weights->width; i++) {
    const float share = shares[i];
    const guint16 joint = share > 0 ? joints[i] : 0;
    guint k = i;
    for (; k > 0 && shares[k - 1] < share; k--) {
      shares[k] = shares[k - 1];
      joints[k] = joints[k - 1];
    }
    shares[k] = share;
    joints[k] = joint;
    sum += share;
  }
  /* Weights that are as good as floats can be stay as they are, so that saving again does too. */
  for (guint i = 0; i < weights->width && fabs(sum - 1) > 1e-7; i++)
    shares[i] = sum > 0 && isfinite(sum) ? (float)(shares[i] / sum) : (float)(i == 0);
}

TrSurface tr_surface_new(guint n_vertices, guint n_triangles, guint material)
{
  const TrSurface surface = {.n_vertices = n_vertices,
                             .n_listed = n_vertices,
                             .positions = tr_shared_new(TrFloat3, n_vertices),
                             .n_triangles = n_triangles,
                             .n_runs = 1,
                             .triangles = tr_shared_new(TrTriangle, n_triangles),
                             .runs = tr_shared_new(TrRun, 1)};
  surface.runs[0] = (TrRun){0, n_triangles, material};
  return surface;
}

TrSurface tr_surface_copy(const TrSurface *surface)
{
  TrSurface copy = *surface;
  copy.positions = tr_shared_ref(surface->positions);
  copy.normals = tr_shared_ref(surface->normals);
  copy.uvs = tr_shared_ref(surface->uvs);
  copy.colours = tr_shared_ref(surface->colours);
  copy.weights.joints = tr_shared_ref(surface->weights.joints);
  copy.weights.weights = tr_shared_ref(surface->weights.weights);
  copy.triangles = tr_shared_ref(surface->triangles);
  copy.runs = tr_shared_ref(surface->runs);
  copy.morphs = g_new(TrMorph, surface->n_morphs);
  for (guint i = 0; i < surface->n_morphs; i++)
    copy.morphs[i] = (TrMorph){tr_shared_ref(surface->morphs[i].positions),
                               tr_shared_ref(surface->morphs[i].normals)};
  return copy;
}

void tr_surface_clear(TrSurface *surface)
{
  tr_shared_clear(&surface->positions);
  tr_shared_clear(&surface->normals);
  tr_shared_clear(&surface->uvs);
  tr_shared_clear(&surface->colours);
  tr_weights_clear(&surface->weights);
  tr_shared_clear(&surface->triangles);
  tr_shared_clear(&surface->runs);
  for (guint i = 0; i < surface->n_morphs; i++) {
    tr_shared_clear(&surface->morphs[i].positions);
    tr_shared_clear(&surface->morphs[i].normals);
  }
  g_free(surface->morphs);
  *surface = (TrSurface){0};
}

void tr_surface_find_normals(TrSurface *surface, const guint *same)
{
  g_autofree TrVec3 *sums = g_new0(TrVec3, surface->n_vertices + 1);
  for (guint t = 0; t < surface->n_triangles; t++) {
    const guint32 *corners = surface->triangles[t].corners;
    const TrVec3 first = tr_widen(surface->positions[corners[0]]);
    const TrVec3 area = tr_cross(tr_sub(tr_widen(surface->positions[corners[1]]), first),
                                 tr_sub(tr_widen(surface->positions[corners[2]]), first));
    for (guint k = 0; k < 3; k++) {
      TrVec3 *sum = &sums[same ? same[corners[k]] : corners[k]];
      *sum = tr_add(*sum, area);
    }
  }
  tr_shared_clear(&surface->normals);
  surface->normals = tr_shared_new(TrFloat3, surface->n_vertices);
  for (guint v = 0; v < surface->n_vertices; v++) {
    const TrVec3 sum = sums[same ? same[v] : v];
    surface->normals[v] = tr_narrow(tr_length(sum) > 0 ? tr_unit(sum) : tr_axis(2));
  }
}

static guint hash_place(gconstpointer key)
{
  const TrFloat3 *place = key;
  /* Adding 0 makes -0 the same as 0. */
  const float numbers[] = {place->x + 0.0F, place->y + 0.0F, place->z + 0.0F};
  guint32 bits[3];
  memcpy(bits, numbers, sizeof bits);
  guint64 hash = 0;
  for (guint i = 0; i < 3; i++)
    hash = (hash ^ hash >> 29 ^ bits[i]) * 0x9E3779B97F4A7C15U;
  return (guint)(hash >> 32);
}

static gboolean same_place(gconstpointer one, gconstpointer other)
{
  const TrFloat3 *a = one;
  const TrFloat3 *b = other;
  return a->x == b->x && a->y == b->y && a->z == b->z;
}

guint *tr_weld(const TrFloat3 *positions, guint n)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_place, same_place);
  guint *same = tr_index_map_new(n);
  for (guint i = 0; i < n; i++) {
    const TrFloat3 *first = g_hash_table_lookup(seen, &positions[i]);
    if (!first)
      g_hash_table_add(seen, (gpointer)&positions[i]);
    same[i] = first ? (guint)(first - positions) : i;
  }
  return same;
}

gboolean tr_surface_is_flat(const TrSurface *surface)
{
  for (guint v = 1; v < surface->n_vertices; v++)
    if (surface->positions[v].z != surface->positions[0].z)
      return FALSE;
  return TRUE;
}

void tr_surface_turn_inside_out(TrSurface *surface)
{
  TrTriangle *triangles = tr_shared_copy(surface->triangles);
  for (guint t = 0; t < surface->n_triangles; t++) {
    triangles[t].corners[1] = surface->triangles[t].corners[2];
    triangles[t].corners[2] = surface->triangles[t].corners[1];
  }
  tr_shared_clear(&surface->triangles);
  surface->triangles = triangles;
}
