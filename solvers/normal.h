/* The damped normal equations (J'J + mu I) x = b of a block. One form serves every case: with
 * b = J'r it gives the shortest step where there is freedom and the best compromise where there is
 * conflict, and redundant rows do no harm. */
#pragma once

#include "solvers/block.h"
#include "solvers/state.h"

/* The least damping that rounding leaves meaningful. Directions in which J stretches by less than
 * its square root count as free. */
#define TR_LEAST_DAMPING 1e-12

/* Factors with the workspace's Jacobian. Returns the mu used: `damping` scaled to the matrix. */
double tr_normal_factor(const TrBlock *block, TrWorkspace *work, double damping);
/* How many directions J stretches by less than the root of `damping`. Overwrites the factor. */
guint tr_normal_nullity(const TrBlock *block, TrWorkspace *work, double damping);
/* The directions that are free or nearly so: a rise means a singular pose. It costs two
 * factorisations, so a large block is not watched and gives 0. */
guint tr_normal_loose_directions(const TrBlock *block, TrWorkspace *work);
enum { TR_MOST_COLUMNS_TO_WATCH = 1000 };
/* Replaces b by x. */
void tr_normal_solve(const TrBlock *block, const TrWorkspace *work, double *b);
/* Keeps only the part of a motion that no constraint resists: mu (J'J + mu I)^-1 x. */
void tr_normal_project(const TrBlock *block, const TrWorkspace *work, double mu, double *x);

/* out = J x */
void tr_jacobian_times(const TrBlock *block, const double *jacobian, const double *x, double *out);
/* out = J' r */
void tr_jacobian_transpose_times(const TrBlock *block, const double *jacobian, const double *r,
                                 double *out);

typedef struct {
  double swing; /* the largest change of an entry */
  double
      relative; /* against the distance from singular: 1 or more if a singular pose lies between */
} TrJacobianChange;

/* Raises `change` to how far the workspace's old Jacobian is from the one that is factored. Uses up
 * the old one, and vectors 0 and 1. */
void tr_jacobian_compare(const TrBlock *block, TrWorkspace *work, TrJacobianChange *change);

static inline double tr_vector_dot(const double *a, const double *b, guint n)
{
  double sum = 0;
  for (guint i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static inline double tr_vector_length(const double *a, guint n)
{
  return sqrt(tr_vector_dot(a, a, n));
}

/* a += k b */
static inline void tr_vector_add_scaled(double *a, const double *b, double k, guint n)
{
  for (guint i = 0; i < n; i++)
    a[i] += k * b[i];
}

static inline void tr_vector_scale(double *a, double k, guint n)
{
  for (guint i = 0; i < n; i++)
    a[i] *= k;
}

static inline void tr_vector_fill_noise(double *a, guint seed, guint n)
{
  for (guint i = 0; i < n; i++)
    a[i] = tr_noise(seed * n + i);
}
