/* Both blends are a weighted sum of matrices.
 *
 * A joint M stretches by S, turns by q and moves by t. As quaternions, (M p) q = q (S p) + t q,
 * which is linear in p. With Q the weighted sum of the turns, the weighted sum of those products,
 * times 1 / Q, is the blend of the dual quaternions applied to the blend of the stretched points.
 * Unlike a blend of the matrices S on their own, it does not depend on where the origin is. */
#include "src/skin/deform.h"

#include "src/skin/parallel.h"
#include "src/skin/wide.h"

#include <string.h>

enum { BATCH = 256, BATCHES_IN_CHORE = 32, CHORE = BATCH * BATCHES_IN_CHORE };

/* A position's x, y, z and w, and then a normal's. */
typedef float Pair __attribute__((vector_size(32)));

typedef struct {
  Pair x, y, z, origin;
} Matrix;

typedef struct {
  const TrDeformation *deformation;
  Matrix *matrices;
  TrQuad *turns; /* NULL in a linear blend */
  guint width;   /* of the weights, or 0 if there is only one joint to follow */
  TrFloat3 *positions, *normals;
} Job;

/* The inverse transpose, but of about unit size, and defined even if the map flattens space. */
static TrAffine map_of_normals(TrAffine map)
{
  const TrVec3 x = tr_cross(map.y, map.z);
  const TrVec3 y = tr_cross(map.z, map.x);
  const TrVec3 z = tr_cross(map.x, map.y);
  const double size = sqrt((tr_dot(x, x) + tr_dot(y, y) + tr_dot(z, z)) / 3);
  if (!(size > 0))
    return TR_IDENTITY;
  const double k = (tr_affine_determinant(map) < 0 ? -1 : 1) / size;
  return (TrAffine){tr_scale(x, k), tr_scale(y, k), tr_scale(z, k), {0, 0, 0}};
}

/* The rotation of the polar decomposition, by Newton's method. A mirror is left to the stretch as
 * a factor of -1, which favours no axis. */
static TrQuat turn_of(TrAffine map)
{
  const double sign = tr_affine_determinant(map) < 0 ? -1 : 1;
  for (guint i = 0; i < 20; i++) {
    const TrAffine other = map_of_normals(map);
    const double size =
        sqrt((tr_dot(map.x, map.x) + tr_dot(map.y, map.y) + tr_dot(map.z, map.z)) / 3);
    if (!(size > 0))
      return TR_NO_TURN;
    map.x = tr_lerp(tr_scale(map.x, 1 / size), other.x, 0.5);
    map.y = tr_lerp(tr_scale(map.y, 1 / size), other.y, 0.5);
    map.z = tr_lerp(tr_scale(map.z, 1 / size), other.z, 0.5);
    if (tr_distance(map.x, other.x) + tr_distance(map.y, other.y) < 1e-7)
      break;
  }
  return tr_quat_facing(tr_scale(map.x, sign), tr_scale(map.y, sign));
}

static void set_column(Pair *column, TrVec3 of_position, TrVec3 of_normal, TrQuat turn)
{
  const TrQuat p = tr_quat_times((TrQuat){0, of_position}, turn);
  const TrQuat n = tr_quat_times((TrQuat){0, of_normal}, turn);
  *column = (Pair){(float)p.v.x, (float)p.v.y, (float)p.v.z, (float)p.w,
                   (float)n.v.x, (float)n.v.y, (float)n.v.z, (float)n.w};
}

static void prepare_joint(const Job *job, guint joint, TrAffine map)
{
  const TrAffine normals = map_of_normals(map);
  const TrQuat turn = job->turns ? turn_of(map) : TR_NO_TURN;
  Matrix *matrix = &job->matrices[joint];
  set_column(&matrix->x, map.x, normals.x, turn);
  set_column(&matrix->y, map.y, normals.y, turn);
  set_column(&matrix->z, map.z, normals.z, turn);
  set_column(&matrix->origin, map.origin, normals.origin, turn);
  if (job->turns)
    job->turns[joint] = (TrQuad){(float)turn.v.x, (float)turn.v.y, (float)turn.v.z, (float)turn.w};
}

TR_INLINE float dot(TrQuad a, TrQuad b)
{
  const TrQuad products = a * b;
  const TrQuad sums = products + __builtin_shufflevector(products, products, 2, 3, 0, 1);
  return sums[0] + sums[1];
}

#define SHUFFLE_BOTH(pair, a, b, c, d)                                                             \
  __builtin_shufflevector(pair, pair, a, b, c, d, (a) + 4, (b) + 4, (c) + 4, (d) + 4)

/* Multiplies both quaternions by 1 / turn, on the right. */
TR_INLINE void divide_by_turn(Pair *pair, TrQuad turn)
{
  const TrQuad q = turn / dot(turn, turn);
  *pair = *pair * q[3] +
          SHUFFLE_BOTH(*pair, 3, 2, 1, 0) * (Pair){-1, -1, 1, 1, -1, -1, 1, 1} * q[0] +
          SHUFFLE_BOTH(*pair, 2, 3, 0, 1) * (Pair){1, -1, -1, 1, 1, -1, -1, 1} * q[1] +
          SHUFFLE_BOTH(*pair, 1, 0, 3, 2) * (Pair){-1, 1, -1, 1, -1, 1, -1, 1} * q[2];
}

/* Sums the matrices of a vertex's joints, and returns the sum of their turns. */
TR_INLINE TrQuad blend_joints(const Job *job, const guint16 *joints, const float *weights,
                              guint width, TrBlend blend, Matrix *sum)
{
  TrQuad turn = {0};
  *sum = (Matrix){0};
  for (guint four = 0; four < width && (four == 0 || weights[four] > 0); four += 4) {
#pragma GCC unroll 4
    for (gsize k = 0; k < 4; k++) {
      const guint joint = joints[four + k];
      float weight = weights[four + k];
      if (blend == TR_BLEND_DUAL) {
        /* q and -q are the same turn: take the one on the side of the heaviest joint's. */
        if (four + k > 0)
          weight = copysignf(weight, dot(job->turns[joint], job->turns[joints[0]]));
        turn += job->turns[joint] * weight;
      }
      sum->x += job->matrices[joint].x * weight;
      sum->y += job->matrices[joint].y * weight;
      sum->z += job->matrices[joint].z * weight;
      sum->origin += job->matrices[joint].origin * weight;
    }
  }
  return turn;
}

typedef struct {
  guint first, n;
  const TrFloat3 *positions, *normals; /* morphed, from the first on */
} Batch;

TR_INLINE void skin(Job job, Batch batch, guint width, TrBlend blend, Pair *moved)
{
  const TrWeights weights = job.deformation->surface->weights;
  TrQuad turns[BATCH];
  for (gsize i = 0; i < batch.n; i++) {
    const gsize first = (batch.first + i) * width;
    Matrix matrix = job.matrices[0];
    TrQuad turn = {0};
    if (width > 0)
      turn = blend_joints(&job, weights.joints + first, weights.weights + first, width, blend,
                          &matrix);
    const TrFloat3 p = batch.positions[i];
    const TrFloat3 n = batch.normals[i];
    moved[i] = matrix.origin + matrix.x * (Pair){p.x, p.x, p.x, p.x, n.x, n.x, n.x, n.x} +
               matrix.y * (Pair){p.y, p.y, p.y, p.y, n.y, n.y, n.y, n.y} +
               matrix.z * (Pair){p.z, p.z, p.z, p.z, n.z, n.z, n.z, n.z};
    if (blend == TR_BLEND_DUAL)
      turns[i] = turn;
  }
  for (gsize i = 0; blend == TR_BLEND_DUAL && i < batch.n; i++)
    divide_by_turn(&moved[i], turns[i]);
}

/* In a loop of its own, since a root takes long enough to hold up the blending. */
TR_INLINE void hand_over(const Pair *moved, guint n, TrFloat3 *positions, TrFloat3 *normals)
{
  float scales[BATCH];
  for (gsize i = 0; i < n; i++)
    scales[i] = moved[i][4] * moved[i][4] + moved[i][5] * moved[i][5] + moved[i][6] * moved[i][6];
  for (gsize i = n; i < BATCH; i++)
    scales[i] = 1;
  for (gsize i = 0; i < BATCH; i++)
    scales[i] = 1 / sqrtf(scales[i] + 1e-30F);
  for (gsize i = 0; i < n; i++) {
    const TrQuad normal = (TrQuad){moved[i][4], moved[i][5], moved[i][6], moved[i][7]} * scales[i];
    memcpy(&positions[i], &moved[i], sizeof *positions);
    normals[i] = (TrFloat3){normal[0], normal[1], normal[2]};
  }
}

TR_INLINE void add_scaled(TrFloat3 *sums, const TrFloat3 *terms, float weight, guint n)
{
  guint i = 0;
  for (; i + 8 <= n; i += 8) {
    Pair sum[3];
    Pair term[3];
    memcpy(sum, sums + i, sizeof sum);
    memcpy(term, terms + i, sizeof term);
    for (guint k = 0; k < 3; k++)
      sum[k] += term[k] * weight;
    memcpy(sums + i, sum, sizeof sum);
  }
  for (; i < n; i++)
    sums[i] = (TrFloat3){sums[i].x + terms[i].x * weight, sums[i].y + terms[i].y * weight,
                         sums[i].z + terms[i].z * weight};
}

/* The first morph that counts takes the vertices into `room`. */
TR_INLINE void add_morph(const TrFloat3 **vertices, TrFloat3 *room, const TrFloat3 *offsets,
                         float weight, guint n)
{
  if (*vertices != room)
    *vertices = memcpy(room, *vertices, n * sizeof *room);
  add_scaled(room, offsets, weight, n);
}

TR_INLINE void deform_batch(const Job *job, guint first, guint n)
{
  const TrSurface *surface = job->deformation->surface;
  const double *morph_weights = job->deformation->morph_weights;
  Batch batch = {first, n, surface->positions + first, surface->normals + first};
  TrFloat3 positions[BATCH];
  TrFloat3 normals[BATCH];
  for (guint i = 0; morph_weights && i < surface->n_morphs; i++) {
    const TrMorph morph = surface->morphs[i];
    const float weight = (float)morph_weights[i];
    if (weight != 0 && morph.positions)
      add_morph(&batch.positions, positions, morph.positions + first, weight, n);
    if (weight != 0 && morph.normals)
      add_morph(&batch.normals, normals, morph.normals + first, weight, n);
  }
  Pair moved[BATCH];
  /* Each call is a loop of its own, without the choices that its constants settle. */
  if (job->turns && job->width == 4)
    skin(*job, batch, 4, TR_BLEND_DUAL, moved);
  else if (job->turns)
    skin(*job, batch, job->width, TR_BLEND_DUAL, moved);
  else if (job->width == 4)
    skin(*job, batch, 4, TR_BLEND_LINEAR, moved);
  else
    skin(*job, batch, job->width, TR_BLEND_LINEAR, moved);
  hand_over(moved, n, job->positions + first, job->normals + first);
}

TR_INLINE void deform_chore(guint chore, const Job *job)
{
  const guint end = MIN((chore + 1) * CHORE, job->deformation->surface->n_vertices);
  for (guint first = chore * CHORE; first < end; first += BATCH)
    deform_batch(job, first, MIN(end - first, BATCH));
}

static void deform_portably(guint chore, gpointer job)
{
  deform_chore(chore, job);
}

TR_WIDE static void deform_widely(guint chore, gpointer job)
{
  deform_chore(chore, job);
}

void tr_deform(const TrDeformation *deformation, TrFloat3 *positions, TrFloat3 *normals)
{
  const guint n_joints = MAX(deformation->n_joints, 1);
  const guint width = n_joints > 1 ? deformation->surface->weights.width : 0;
  const gboolean is_dual = width > 0 && deformation->blend == TR_BLEND_DUAL;
  Job job = {.deformation = deformation,
             .matrices = g_aligned_alloc(n_joints, sizeof(Matrix), sizeof(Matrix)),
             .turns = is_dual ? g_aligned_alloc(n_joints, sizeof(TrQuad), sizeof(TrQuad)) : NULL,
             .width = width,
             .positions = positions,
             .normals = normals};
  for (guint i = 0; i < n_joints; i++)
    prepare_joint(&job, i, deformation->n_joints > 0 ? deformation->joints[i] : TR_IDENTITY);
  tr_in_parallel(
      (deformation->surface->n_vertices + CHORE - 1) / CHORE,
      tr_has_wide_vectors() && !deformation->is_portable ? deform_widely : deform_portably, &job);
  g_aligned_free(job.matrices);
  g_aligned_free(job.turns);
}
