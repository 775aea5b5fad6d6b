/* Sketchpad's relaxation: each point in turn goes where its own constraints are least wrong, while
 * the others stand still. One iteration visits every point once. */
#include "solvers/film.h"
#include "solvers/residual.h"
#include "solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_linalg.h>

enum { MOST_SWEEPS = 200000, MOST_VISITS = 20000000, MOST_HALVINGS = 8 };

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

static void relax_anchor(TrState *state, guint anchor)
{
  const TrIndices constraints = tr_lists_get(&state->system->anchor_constraints, anchor);
  double normal[9] = {DAMPING, 0, 0, 0, DAMPING, 0, 0, 0, DAMPING};
  double step[3] = {0};
  for (guint i = 0; i < constraints.n; i++)
    add_rows(state, constraints.items[i], anchor, normal, step);
  gsl_matrix_view matrix = gsl_matrix_view_array(normal, 3, 3);
  gsl_vector_view vector = gsl_vector_view_array(step, 3);
  if (gsl_linalg_cholesky_decomp1(&matrix.matrix) != GSL_SUCCESS)
    return;
  gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector);

  /* The fit is of straight lines to curves, so a long step can make things worse. */
  const TrVec3 start = state->at[anchor];
  const double error = error_at(state, constraints);
  TrVec3 motion = tr_anchor_motion(state->system->anchors[anchor], step);
  for (guint i = 0; i < MOST_HALVINGS; i++, motion = tr_scale(motion, 0.25)) {
    state->at[anchor] = tr_add(start, motion);
    if (error_at(state, constraints) <= error)
      return;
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
  if (state->system->islands[island].anchors.n == 0 || relax_from_here(state, island))
    return;
  /* Perhaps it was drawn in line, on a ridge of the error. */
  tr_shake(state, island, 1e-3 * state->islands[island].size, 0);
  relax_from_here(state, island);
}

const TrSolver tr_solver_relax = {
    .keyword = "relax",
    .label = N_("Relaxation"),
    .help = N_("Moves one point at a time to where its own constraints are least wrong, as "
               "Sketchpad did"),
    .most_unknowns = G_MAXUINT,
    .settle = settle,
};
