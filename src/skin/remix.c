#include "src/skin/remix.h"

GArray *tr_surface_mixes(const TrSurface *surface)
{
  GArray *mixes = g_array_new(FALSE, FALSE, sizeof(TrMix));
  for (guint v = 0; v < surface->n_vertices; v++) {
    const TrMix mix = {{v, v, v}, {1, 0, 0}};
    g_array_append_val(mixes, mix);
  }
  return mixes;
}

GArray *tr_surface_faces(const TrSurface *surface)
{
  GArray *faces = g_array_new(FALSE, FALSE, sizeof(TrFace));
  for (const TrRun *run = surface->runs; run < surface->runs + surface->n_runs; run++)
    for (guint t = run->first; t < run->first + run->n; t++) {
      const TrFace face = {surface->triangles[t], run->material};
      g_array_append_val(faces, face);
    }
  return faces;
}

/* From the first, so that what all three have in common keeps every digit. */
TrVec3 tr_mix_vector(const TrFloat3 *vectors, const TrMix *mix)
{
  const TrVec3 first = tr_widen(vectors[mix->from[0]]);
  TrVec3 sum = first;
  for (guint k = 1; k < 3; k++)
    sum = tr_add_scaled(sum, tr_sub(tr_widen(vectors[mix->from[k]]), first), mix->shares[k]);
  return sum;
}

TrUv tr_mix_uv(const TrUv *uvs, const TrMix *mix)
{
  TrVec3 sum = {0};
  for (guint k = 0; k < 3; k++)
    sum = tr_add_scaled(sum, tr_vec(uvs[mix->from[k]].u, uvs[mix->from[k]].v, 0), mix->shares[k]);
  return (TrUv){(float)sum.x, (float)sum.y};
}

static guint32 mix_colour(const guint32 *colours, const TrMix *mix)
{
  guint32 colour = 0;
  for (guint shift = 0; shift < 32; shift += 8) {
    double sum = 0;
    for (guint k = 0; k < 3; k++)
      sum += mix->shares[k] * (colours[mix->from[k]] >> shift & 0xFF);
    colour |= (guint32)lround(sum) << shift;
  }
  return colour;
}

/* Keeps the heaviest that it has places for. */
static void mix_weights(const TrWeights *old, const TrMix *mix, const TrWeights *mixed,
                        guint vertex)
{
  guint16 joints[3 * TR_MOST_INFLUENCES] = {0};
  float shares[3 * TR_MOST_INFLUENCES] = {0};
  const guint width = old->width;
  for (guint i = 0; i < 3 * width; i++) {
    const gsize from = (gsize)mix->from[i / width] * width + i % width;
    joints[i] = old->joints[from];
    shares[i] = (float)(mix->shares[i / width] * old->weights[from]);
  }
  tr_weights_tidy(&(TrWeights){3 * width, joints, shares}, 0);
  memcpy(mixed->joints + (gsize)vertex * width, joints, width * sizeof *joints);
  memcpy(mixed->weights + (gsize)vertex * width, shares, width * sizeof *shares);
  tr_weights_tidy(mixed, vertex);
}

/* NULL stays NULL. */
static void remix_vectors(TrFloat3 **vectors, const GArray *mixes)
{
  if (!*vectors)
    return;
  TrFloat3 *mixed = tr_shared_new(TrFloat3, mixes->len);
  for (guint v = 0; v < mixes->len; v++)
    mixed[v] = tr_narrow(tr_mix_vector(*vectors, &g_array_index(mixes, TrMix, v)));
  tr_shared_clear(vectors);
  *vectors = mixed;
}

static void remix_vertices(TrSurface *surface, const GArray *mixes)
{
  g_auto(TrSurface) old = tr_surface_copy(surface);
  const guint n = surface->n_vertices = surface->n_listed = mixes->len;
  remix_vectors(&surface->positions, mixes);
  remix_vectors(&surface->normals, mixes);
  for (TrMorph *morph = surface->morphs; morph < surface->morphs + surface->n_morphs; morph++) {
    remix_vectors(&morph->positions, mixes);
    remix_vectors(&morph->normals, mixes);
  }
  tr_shared_clear(&surface->uvs);
  tr_shared_clear(&surface->colours);
  tr_weights_clear(&surface->weights);
  surface->uvs = old.uvs ? tr_shared_new(TrUv, n) : NULL;
  surface->colours = old.colours ? tr_shared_new(guint32, n) : NULL;
  if (old.weights.width > 0)
    surface->weights = tr_weights_new(n, old.weights.width);
  for (guint v = 0; v < n; v++) {
    const TrMix *mix = &g_array_index(mixes, TrMix, v);
    surface->normals[v] = tr_narrow(tr_unit(tr_widen(surface->normals[v])));
    if (old.uvs)
      surface->uvs[v] = tr_mix_uv(old.uvs, mix);
    if (old.colours)
      surface->colours[v] = mix_colour(old.colours, mix);
    if (old.weights.width > 0)
      mix_weights(&old.weights, mix, &surface->weights, v);
  }
}

void tr_surface_remix(TrSurface *surface, const GArray *mixes, const GArray *faces)
{
  remix_vertices(surface, mixes);
  tr_shared_clear(&surface->triangles);
  surface->triangles = tr_shared_new(TrTriangle, faces->len);
  surface->n_triangles = faces->len;
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(TrRun));
  for (guint t = 0; t < faces->len; t++) {
    const TrFace *face = &g_array_index(faces, TrFace, t);
    const TrRun run = {t, 0, face->material};
    if (t == 0 || face[-1].material != face->material)
      g_array_append_val(runs, run);
    g_array_index(runs, TrRun, runs->len - 1).n++;
    surface->triangles[t] = face->triangle;
  }
  tr_shared_clear(&surface->runs);
  surface->n_runs = runs->len;
  surface->runs = tr_shared_new(TrRun, runs->len);
  for (guint i = 0; i < runs->len; i++)
    surface->runs[i] = g_array_index(runs, TrRun, i);
}
