#include "solvers/multipliers.h"

#include <gsl/gsl_linalg.h>
#include <string.h>

/* For one full pose, the calls into GSL would cost eight times the arithmetic. */
enum { ROWS_OF_A_FULL_POSE = 6, MOST_ATTEMPTS = 4 };

/* Beside the largest entry, this much softness lets hard rows be redundant. */
#define LEAST_SOFTNESS 1e-14

/* Adds up to three columns with the same span at once, and returns how many. */
static guint add_columns(const TrStance *stance, guint first)
{
  const TrColumn *column = &stance->columns[first];
  const guint left = stance->rig->n_columns - first;
  guint n = 1;
  while (n < MIN(left, 3) && column[n].first_row == column->first_row &&
         column[n].end_row == column->end_row)
    n++;
  const double *a = tr_stance_gradients(stance, first);
  const double *b = tr_stance_gradients(stance, first + (n > 1));
  const double *c = tr_stance_gradients(stance, first + n - 1);
  const TrVec3 ease = {column->ease, n > 1 ? column[1].ease : 0, n > 2 ? column[2].ease : 0};
  const guint start = column->first_row;
  const guint end = column->end_row;
  for (guint row = start; row < end; row++) {
    const TrVec3 scaled = {ease.x * a[row], ease.y * b[row], ease.z * c[row]};
    double *restrict entries = stance->matrix + (gsize)row * stance->n_rows;
    for (gsize other = start; other <= row; other++)
      entries[other] += scaled.x * a[other] + scaled.y * b[other] + scaled.z * c[other];
  }
  return n;
}

/* The lower triangle. */
static void fill_matrix(const TrStance *stance, double least_softness)
{
  const gsize m = stance->n_rows;
  memset(stance->matrix, 0, m * m * sizeof(double));
  for (guint k = 0; k < stance->rig->n_columns;)
    k += add_columns(stance, k);
  double largest = 1;
  for (gsize row = 0; row < m; row++)
    largest = MAX(largest, stance->matrix[row * m + row]);
  for (gsize row = 0; row < m; row++)
    stance->matrix[row * m + row] += stance->softness[row] + least_softness * largest;
}

static void fill_right_side(const TrStance *stance)
{
  for (guint row = 0; row < stance->n_rows; row++)
    stance->multipliers[row] = -stance->residual[row];
  for (guint k = 0; k < stance->rig->n_columns; k++) {
    const TrColumn *column = &stance->columns[k];
    if (column->lean == 0 || column->is_locked)
      continue;
    for (guint row = column->first_row; row < column->end_row; row++)
      stance->multipliers[row] += column->lean * tr_stance_gradients(stance, k)[row];
  }
}

/* Gaussian elimination on the lower triangle; inlined so that its loops unroll for a constant m. */
static inline gboolean eliminate(double *restrict a, double *restrict x, const gsize m)
{
#pragma GCC unroll 6
  for (gsize k = 0; k < m; k++) {
    if (!(a[k * m + k] > 0))
      return FALSE;
    a[k * m + k] = 1 / a[k * m + k];
#pragma GCC unroll 6
    for (gsize i = k + 1; i < m; i++) {
      const double factor = a[k * m + i] = a[i * m + k] * a[k * m + k];
      x[i] -= factor * x[k];
#pragma GCC unroll 6
      for (gsize j = k + 1; j <= i; j++)
        a[i * m + j] -= factor * a[j * m + k];
    }
  }
#pragma GCC unroll 6
  for (gsize back = 1; back <= m; back++) {
    const gsize k = m - back;
    x[k] *= a[k * m + k];
#pragma GCC unroll 6
    for (gsize i = k + 1; i < m; i++)
      x[k] -= a[k * m + i] * x[i];
  }
  return TRUE;
}

static gboolean solve(const TrStance *stance)
{
  const gsize m = stance->n_rows;
  if (m == ROWS_OF_A_FULL_POSE)
    return eliminate(stance->matrix, stance->multipliers, ROWS_OF_A_FULL_POSE);
  gsl_matrix_view matrix = gsl_matrix_view_array(stance->matrix, m, m);
  gsl_vector_view multipliers = gsl_vector_view_array(stance->multipliers, m);
  return gsl_linalg_cholesky_decomp1(&matrix.matrix) == GSL_SUCCESS &&
         gsl_linalg_cholesky_svx(&matrix.matrix, &multipliers.vector) == GSL_SUCCESS;
}

void tr_find_multipliers(const TrStance *stance)
{
  /* Rounding can leave a pivot negative; more softness mends that. */
  double softness = LEAST_SOFTNESS;
  for (guint attempt = 0; attempt < MOST_ATTEMPTS && stance->n_rows > 0; attempt++) {
    fill_matrix(stance, softness);
    fill_right_side(stance);
    if (solve(stance))
      return;
    softness *= 100;
  }
  memset(stance->multipliers, 0, stance->n_rows * sizeof(double));
}
