#include "solvers/mobility.h"

#include <gsl/gsl_linalg.h>

TrMobility tr_mobility_new(const TrVec3 *rows, double least_ease)
{
  double entries[9];
  double axes[9];

  TrMobility mobility;
  for (guint i = 0; i < 9; i++)
    entries[i] = tr_component(rows[i / 3], i % 3);
  /* M is positive semidefinite, so its singular values are its eigenvalues. Jacobi's method finds
   * those without allocating. */
  gsl_matrix_view m = gsl_matrix_view_array(entries, 3, 3);
  gsl_matrix_view v = gsl_matrix_view_array(axes, 3, 3);
  gsl_vector_view s = gsl_vector_view_array(mobility.ease, 3);
  gsl_linalg_SV_decomp_jacobi(&m.matrix, &v.matrix, &s.vector);
  for (guint i = 0; i < 3; i++) {
    mobility.axis[i] = tr_vec(axes[i], axes[3 + i], axes[6 + i]);
    if (!(mobility.ease[i] > least_ease))
      mobility.ease[i] = 0;
  }
  return mobility;
}

static double solve_along(const TrMobility *mobility, guint i, TrVec3 miss, double lambda)
{
  return mobility->ease[i] > 0 ? tr_dot(mobility->axis[i], miss) / (mobility->ease[i] + lambda) : 0;
}

TrVec3 tr_mobility_solve(const TrMobility *mobility, TrVec3 miss, double lambda)
{
  TrVec3 y = {0};
  for (guint i = 0; i < 3; i++)
    if (mobility->ease[i] > 0)
      y = tr_add_scaled(y, mobility->axis[i], solve_along(mobility, i, miss, lambda));
  return y;
}

double tr_mobility_step_length(const TrMobility *mobility, TrVec3 miss, double lambda)
{
  double squares = 0;
  for (guint i = 0; i < 3; i++) {
    const double y = solve_along(mobility, i, miss, lambda);
    squares += mobility->ease[i] * y * y;
  }
  return sqrt(squares);
}

double tr_mobility_damping(const TrMobility *mobility, TrVec3 miss, double least, double radius)
{
  double lambda = least;
  while (lambda < 1e30 && tr_mobility_step_length(mobility, miss, lambda) > radius)
    lambda = fmax(1.5 * lambda, 1e-15);
  return lambda;
}

/* GSL sorts them from the easiest. */
static guint last_mobile(const TrMobility *mobility)
{
  guint i = 2;
  while (i > 0 && mobility->ease[i] == 0)
    i--;
  return i;
}

TrVec3 tr_mobility_stiffest(const TrMobility *mobility)
{
  return mobility->ease[0] > 0 ? mobility->axis[last_mobile(mobility)] : tr_vec(0, 0, 0);
}

double tr_mobility_evenness(const TrMobility *mobility)
{
  return mobility->ease[0] > 0 ? sqrt(mobility->ease[last_mobile(mobility)] / mobility->ease[0])
                               : 1;
}
