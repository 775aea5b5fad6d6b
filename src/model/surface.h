/* A surface is vertices, and the triangles between them. Its arrays are shared: see shared.h. */
#pragma once

#include "solvers/vec.h"
#include "src/model/shared.h"

enum { TR_MOST_VERTICES = 10000000, TR_MOST_TRIANGLES = 20000000, TR_MOST_INFLUENCES = 32 };

typedef struct {
  float x, y, z;
} TrFloat3;

/* From the top left of a picture, to 1 at its other sides. */
typedef struct {
  float u, v;
} TrUv;

/* Counter-clockwise, as seen from outside. */
typedef struct {
  guint32 corners[3];
} TrTriangle;

/* Triangles in a row that have one material. */
typedef struct {
  guint first, n;
  guint material; /* of the asset, or TR_NONE */
} TrRun;

/* What a morph target adds to each vertex at weight 1. Either may be NULL. */
typedef struct {
  TrFloat3 *positions, *normals;
} TrMorph;

/* The joints that each vertex follows: `width` of them in a row, the heaviest first. A vertex's
 * weights add up to 1. Places that it does not need have joint 0 and weight 0. */
typedef struct {
  guint width; /* a multiple of 4, or 0 for no weights */
  guint16 *joints;
  float *weights;
} TrWeights;

typedef struct {
  guint n_vertices;
  guint n_listed; /* the file's own, in its order; any after them are their copies along seams */
  TrFloat3 *positions;
  TrFloat3 *normals; /* of unit length */
  TrUv *uvs;         /* may be NULL */
  guint32 *colours;  /* sRGB 0xAARRGGBB, not premultiplied; may be NULL */
  TrWeights weights;
  guint n_triangles, n_runs, n_morphs;
  TrTriangle *triangles;
  TrRun *runs;     /* they cover the triangles, in order */
  TrMorph *morphs; /* from g_malloc(), and the surface's own */
} TrSurface;

static inline TrVec3 tr_widen(TrFloat3 a)
{
  return tr_vec(a.x, a.y, a.z);
}

static inline TrFloat3 tr_narrow(TrVec3 a)
{
  return (TrFloat3){(float)a.x, (float)a.y, (float)a.z};
}

TrWeights tr_weights_new(guint n_vertices, guint width);
void tr_weights_clear(TrWeights *weights);
/* Puts one vertex in order: merges repeated joints, sorts, and makes the sum 1. With no weight at
 * all, it follows joint 0. */
void tr_weights_tidy(const TrWeights *weights, guint vertex);

/* With positions, triangles and one run, all zero but for the run. */
TrSurface tr_surface_new(guint n_vertices, guint n_triangles, guint material);
/* Shares its arrays. */
TrSurface tr_surface_copy(const TrSurface *surface);
void tr_surface_clear(TrSurface *surface);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSurface, tr_surface_clear)

/* Replaces the normals by the mean of each vertex's triangles, weighted by area. `same` gives for
 * each vertex the one whose normal it shares, and may be NULL. */
void tr_surface_find_normals(TrSurface *surface, const guint *same);
/* Reverses its triangles, as a mirror needs. */
void tr_surface_turn_inside_out(TrSurface *surface);
/* For each place, the first that is exactly the same. */
guint *tr_weld(const TrFloat3 *positions, guint n);
/* Whether it lies in one plane of constant z, as a picture does. */
gboolean tr_surface_is_flat(const TrSurface *surface);
