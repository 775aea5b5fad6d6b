/* Sketchpad's relaxation: each point in turn goes where its own constraints are least wrong, while
 * the others stand still. One iteration visits every point once. */
#include "solvers/film.h"
#include "solvers/normal.h"
#include "solvers/residual.h"
#include "solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_linalg.h>

enum { MOST_SWEEPS = 200000, MOST_VISITS = 20000000, MOST_FITS = 10 };

/* Keeps a point that its constraints leave free from wandering. */
#define DAMPING 1e-6

static double error_at(const TrState *state, TrIndices constraints)
{
  double squares = 0;
  for (guint i = 0; i < constraints.n; i++)
    squares += pow(tr_constraint_error(state, constraints.items[i]), 2);
  return squares;
}

/* Adds a constraint's rows to the normal equations of one anchor. */
static void add_rows(const TrState *state, guint index, guint anchor, double *normal, double *pull)
{
  const TrConstraint *constraint = &state->system->constraints[index];
  TrLinearisation linear;
  tr_constraint_residuals(state, index, &linear);
  for (guint r = 0; r < constraint->n_rows; r++) {
    double row[3] = {0};
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      if (constraint->anchors[k] == anchor)
        tr_anchor_chain(state->system->anchors[anchor], linear.gradient[r][k], row);
    for (guint i = 0; i < 3; i++) {
      pull[i] -= row[i] * linear.residual[r];
      for (guint j = 0; j < 3; j++)
        normal[3 * i + j] += row[i] * row[j];
    }
  }
}

/* Returns the fall in the error that the fit promises. */
static double fit(const double *normal, const double *pull, double damping, double *step)
{
  double damped[9];
  for (guint i = 0; i < 9; i++)
    damped[i] = normal[i] + (i % 4 == 0 ? damping : 0);
  gsl_matrix_view matrix = gsl_matrix_view_array(damped, 3, 3);
  const gsl_vector_const_view wanted = gsl_vector_const_view_array(pull, 3);
  gsl_vector_view found = gsl_vector_view_array(step, 3);
  if (gsl_linalg_cholesky_decomp1(&matrix.matrix) == GSL_SUCCESS)
    gsl_linalg_cholesky_solve(&matrix.matrix, &wanted.vector, &found.vector);
  return tr_vector_dot(step, pull, 3);
}

static void relax_anchor(TrState *state, guint anchor)
{
  const TrIndices constraints = tr_lists_get(&state->system->anchor_constraints, anchor);
  double normal[9] = {0};
  double pull[3] = {0};
  for (guint i = 0; i < constraints.n; i++)
    add_rows(state, constraints.items[i], anchor, normal, pull);

  /* The fit is of straight lines to curves, so a long step may not keep its promise. */
  const TrVec3 start = state->at[anchor];
  const double error = error_at(state, constraints);
  double damping = DAMPING;
  for (guint i = 0; i < MOST_FITS; i++) {
    double step[3] = {0};
    const double promised = fit(normal, pull, damping, step);
    state->at[anchor] = tr_add(start, tr_anchor_motion(state->system->anchors[anchor], step));
    if (error_at(state, constraints) <= error - promised / 4)
      return;
    damping = fmax(4 * damping, 0.01);
  }
  state->at[anchor] = start;
}

/* Returns whether the island holds. */
static gboolean relax_from_here(TrState *state, guint island)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  const TrIslandState *scale = &state->islands[island];
  const guint sweeps = MIN(MOST_SWEEPS, MOST_VISITS / anchors.n);
  TrResidualNorm norm = tr_island_error(state, island);
  for (guint sweep = 0; sweep < sweeps && norm.largest > scale->hair / 100; sweep++) {
    const double last = norm.squares;
    for (guint i = 0; i < anchors.n; i++)
      relax_anchor(state, anchors.items[i]);
    norm = tr_island_error(state, island);
    if (state->film)
      tr_film_record(state->film, state, island);
    if (last - norm.squares < 1e-12 * last || tr_state_interrupted(state))
      break;
  }
  return norm.largest <= scale->hair;
}

static void settle(TrState *state, guint island)
{
  tr_settle_with_shake(state, island, relax_from_here);
}

const TrSolver tr_solver_relax = {
    .keyword = "relax",
    .label = N_("Relaxation"),
    .help = N_("Moves one point at a time to where its own constraints are least wrong, as "
               "Sketchpad did"),
    .settle = settle,
};
