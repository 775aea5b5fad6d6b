#include "solvers/normal.h"

#include <gsl/gsl_linalg.h>
#include <ldl.h>
#include <string.h>

enum { POWER_ITERATIONS = 3 };

static void multiply_out(const TrBlock *block, const double *jacobian, double *normal)
{
  memset(normal, 0, block->n_normal * sizeof(double));
  const guint *slots = block->slots;
  for (guint i = 0; i < block->n_items; i++) {
    const guint width = block->items[i].width;
    for (guint row = 0; row < block->items[i].n_rows; row++, jacobian += width)
      for (guint j = 0, product = 0; j < width; j++)
        for (guint k = 0; k <= j; k++)
          normal[slots[product++]] += jacobian[j] * jacobian[k];
    slots += width * (width + 1) / 2;
  }
}

static void add_springs(const TrBlock *block, TrWorkspace *work, double mu)
{
  for (const TrSpring *spring = work->springs; spring < work->springs + work->n_springs; spring++) {
    work->normal[tr_block_diagonal(block, spring->from)] += mu * spring->weight;
    if (spring->to == TR_NONE)
      continue;
    work->normal[tr_block_diagonal(block, spring->to)] += mu * spring->weight;
    work->normal[spring->slot] -= mu * spring->weight;
  }
}

static gboolean factor_dense(const TrBlock *block, TrWorkspace *work)
{
  const guint n = block->n_columns;
  gsl_matrix_view matrix = gsl_matrix_view_array(work->normal, n, n);
  if (gsl_linalg_cholesky_decomp1(&matrix.matrix) != GSL_SUCCESS)
    return FALSE;
  for (guint i = 0; i < n; i++) {
    const double root = work->normal[tr_block_diagonal(block, i)];
    work->pivots[i] = root * root;
  }
  return TRUE;
}

static gboolean factor_sparse(const TrBlock *block, TrWorkspace *work)
{
  const gsize n = block->n_columns;
  if (ldl_numeric((int)n, block->column_start, block->row_index, work->normal, block->factor_start,
                  block->elimination_tree, work->ldl_indices, work->factor_index, work->factor,
                  work->pivots, work->ldl_values, work->ldl_indices + n, work->ldl_indices + 2 * n,
                  NULL, NULL) != (int)n)
    return FALSE;
  for (gsize i = 0; i < n; i++)
    if (work->pivots[i] <= 0)
      return FALSE;
  return TRUE;
}

double tr_normal_factor(const TrBlock *block, TrWorkspace *work, double damping)
{
  /* Rounding can leave a pivot negative; more damping always mends that. */
  while (block->n_columns > 0 && isfinite(damping)) {
    multiply_out(block, work->jacobian, work->normal);
    double largest = 4;
    for (guint i = 0; i < block->n_columns; i++)
      largest = MAX(largest, work->normal[tr_block_diagonal(block, i)]);
    const double mu = damping * largest / 4;
    for (guint i = 0; i < block->n_columns; i++)
      work->normal[tr_block_diagonal(block, i)] += mu;
    add_springs(block, work, mu);
    if (block->sparse ? factor_sparse(block, work) : factor_dense(block, work))
      return mu;
    damping *= 100;
  }
  return damping;
}

static double log_determinant(const TrBlock *block, const TrWorkspace *work)
{
  double sum = 0;
  for (guint i = 0; i < block->n_columns; i++)
    sum += log(work->pivots[i]);
  return sum;
}

/* det(J'J + mu I) grows as mu to the power of the nullity. */
guint tr_normal_nullity(const TrBlock *block, TrWorkspace *work, double damping)
{
  const guint n_springs = work->n_springs;
  work->n_springs = 0;
  const double larger = tr_normal_factor(block, work, 4 * damping);
  const double log_larger = log_determinant(block, work);
  const double smaller = tr_normal_factor(block, work, damping);
  const double power = (log_larger - log_determinant(block, work)) / log(larger / smaller);
  work->n_springs = n_springs;
  return isfinite(power) ? (guint)lround(CLAMP(power, 0, block->n_columns)) : 0;
}

guint tr_normal_loose_directions(const TrBlock *block, TrWorkspace *work)
{
  return block->n_columns <= TR_MOST_COLUMNS_TO_WATCH ? tr_normal_nullity(block, work, 1e-8) : 0;
}

/* Whether column j of L has the rows of column j + 1 below its first, as a point's x and y do. */
static gboolean is_paired(const TrBlock *block, int j)
{
  const int *start = block->factor_start;
  return j >= 0 && block->elimination_tree[j] == j + 1 &&
         start[j + 1] - start[j] == start[j + 2] - start[j + 1] + 1;
}

/* These two do as ldl_lsolve and ldl_ltsolve, a third faster, by taking paired columns at once. */
static void substitute_forward(const TrBlock *block, const TrWorkspace *work, double *b)
{
  const int *start = block->factor_start;
  for (int j = 0; j < (int)block->n_columns; j++) {
    const double first = b[j];
    if (!is_paired(block, j)) {
      for (int p = start[j]; p < start[j + 1]; p++)
        b[work->factor_index[p]] -= work->factor[p] * first;
      continue;
    }
    const double *column = work->factor + start[j++];
    b[j] -= *column++ * first;
    const double second = b[j];
    for (int p = start[j]; p < start[j + 1]; p++)
      b[work->factor_index[p]] -= *column++ * first + work->factor[p] * second;
  }
}

static void substitute_back(const TrBlock *block, const TrWorkspace *work, double *b)
{
  const int *start = block->factor_start;
  for (int j = (int)block->n_columns - 1; j >= 0; j--) {
    double second = b[j];
    if (!is_paired(block, j - 1)) {
      for (int p = start[j]; p < start[j + 1]; p++)
        second -= work->factor[p] * b[work->factor_index[p]];
      b[j] = second;
      continue;
    }
    const double *column = work->factor + start[j - 1];
    const double link = *column++;
    double first = b[j - 1];
    for (int p = start[j]; p < start[j + 1]; p++) {
      const double known = b[work->factor_index[p]];
      first -= *column++ * known;
      second -= work->factor[p] * known;
    }
    b[j--] = second;
    b[j] = first - link * second;
  }
}

void tr_normal_solve(const TrBlock *block, const TrWorkspace *work, double *b)
{
  const guint n = block->n_columns;
  if (block->sparse) {
    substitute_forward(block, work, b);
    ldl_dsolve((int)n, b, work->pivots);
    substitute_back(block, work, b);
  } else if (n > 0) {
    const gsl_matrix_view matrix = gsl_matrix_view_array(work->normal, n, n);
    gsl_vector_view vector = gsl_vector_view_array(b, n);
    gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);
  }
}

void tr_normal_project(const TrBlock *block, const TrWorkspace *work, double mu, double *x)
{
  tr_vector_scale(x, mu, block->n_columns);
  tr_normal_solve(block, work, x);
}

void tr_jacobian_times(const TrBlock *block, const double *jacobian, const double *x, double *out)
{
  const guint *columns = block->columns;
  for (guint i = 0; i < block->n_items; columns += block->items[i++].width)
    for (guint row = 0; row < block->items[i].n_rows; row++) {
      double sum = 0;
      for (guint k = 0; k < block->items[i].width; k++)
        sum += *jacobian++ * x[columns[k]];
      *out++ = sum;
    }
}

void tr_jacobian_transpose_times(const TrBlock *block, const double *jacobian, const double *r,
                                 double *out)
{
  memset(out, 0, block->n_columns * sizeof(double));
  const guint *columns = block->columns;
  for (guint i = 0; i < block->n_items; columns += block->items[i++].width)
    for (guint row = 0; row < block->items[i].n_rows; row++, r++)
      for (guint k = 0; k < block->items[i].width; k++)
        out[columns[k]] += *jacobian++ * *r;
}

/* The largest eigenvalue of J+ dJ, by power iteration. It reaches 1 if the step passed a singular
 * pose, however badly the block is scaled. */
static double relative_change(const TrBlock *block, TrWorkspace *work, const double *change)
{
  double *x = work->vector[0];
  double *rows = work->vector[1];
  tr_vector_fill_noise(x, 0, block->n_columns);
  double growth = tr_vector_length(x, block->n_columns);
  for (guint i = 0; i < POWER_ITERATIONS && growth > 1e-9; i++) {
    tr_vector_scale(x, 1 / growth, block->n_columns);
    tr_jacobian_times(block, change, x, rows);
    tr_jacobian_transpose_times(block, work->jacobian, rows, x);
    tr_normal_solve(block, work, x);
    growth = tr_vector_length(x, block->n_columns);
  }
  return growth;
}

void tr_jacobian_compare(const TrBlock *block, TrWorkspace *work, TrJacobianChange *change)
{
  double *difference = work->old_jacobian;
  for (guint i = 0; i < block->n_entries; i++) {
    difference[i] -= work->jacobian[i];
    change->swing = MAX(change->swing, fabs(difference[i]));
  }
  change->relative = fmax(change->relative, relative_change(block, work, difference));
}
