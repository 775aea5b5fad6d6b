/* GSL's Levenberg-Marquardt on a whole island at once, with a dense Jacobian. */
#include "solvers/film.h"
#include "solvers/residual.h"
#include "solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <gsl/gsl_multifit_nlinear.h>

enum { MOST_ITERATIONS = 500, MOST_UNKNOWNS = 600 };

/* The unknowns are the displacement from the state's `before` pose. */
typedef struct {
  TrState *state;
  const TrBlock *block;
} Fit;

static void evaluate(const Fit *fit, const gsl_vector *x)
{
  TrState *state = fit->state;
  tr_block_displace(state->system, fit->block, state->before, x->data, 1, state->at);
  tr_block_evaluate(state, fit->block, state->at, TR_ROWS_ALL, state->work.residual,
                    state->work.jacobian);
}

static int residuals(const gsl_vector *x, gpointer user_data, gsl_vector *f)
{
  const Fit *fit = user_data;
  evaluate(fit, x);
  gsl_vector_set_zero(f);
  for (guint row = 0; row < fit->block->n_rows; row++)
    gsl_vector_set(f, row, fit->state->work.residual[row]);
  return GSL_SUCCESS;
}

static int jacobian(const gsl_vector *x, gpointer user_data, gsl_matrix *matrix)
{
  const Fit *fit = user_data;
  const TrBlock *block = fit->block;
  evaluate(fit, x);
  gsl_matrix_set_zero(matrix);
  const double *entry = fit->state->work.jacobian;
  const guint *columns = block->columns;
  for (guint i = 0, row = 0; i < block->n_items; columns += block->items[i++].width)
    for (guint r = 0; r < block->items[i].n_rows; r++, row++)
      for (guint k = 0; k < block->items[i].width; k++)
        gsl_matrix_set(matrix, row, columns[k], *entry++);
  return GSL_SUCCESS;
}

/* Returns whether the island holds. */
static gboolean fit_from_here(TrState *state, guint island)
{
  Fit fit = {state, state->system->islands[island].whole};
  const gsize n_columns = fit.block->n_columns;
  /* GSL wants no fewer rows than unknowns; the extra ones are zero. */
  gsl_multifit_nlinear_fdf functions = {.f = residuals,
                                        .df = jacobian,
                                        .n = MAX(fit.block->n_rows, n_columns),
                                        .p = n_columns,
                                        .params = &fit};
  gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
  parameters.scale = gsl_multifit_nlinear_scale_levenberg; /* so that it moves things least */
  gsl_multifit_nlinear_workspace *work =
      gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, functions.n, n_columns);
  gsl_vector *start = gsl_vector_calloc(n_columns);
  tr_pose_copy(state->before, state->at, tr_block_anchors(fit.block));
  int status = gsl_multifit_nlinear_init(start, &functions, work);

  TrResidualNorm norm = tr_island_error(state, island);
  for (guint i = 0; i < MOST_ITERATIONS && status == GSL_SUCCESS; i++) {
    const double last = norm.squares;
    status = gsl_multifit_nlinear_iterate(work);
    evaluate(&fit, gsl_multifit_nlinear_position(work));
    norm = tr_island_error(state, island);
    if (state->film && status == GSL_SUCCESS)
      tr_film_record(state->film, state, island);
    if (norm.largest <= 10 * state->islands[island].tolerance ||
        last - norm.squares < 1e-12 * last || tr_state_interrupted(state))
      break;
  }
  gsl_vector_free(start);
  gsl_multifit_nlinear_free(work);
  return norm.largest <= state->islands[island].hair;
}

static void settle(TrState *state, guint island)
{
  tr_settle_with_shake(state, island, fit_from_here);
}

static const char *objection(const TrSystem *system)
{
  G_STATIC_ASSERT(MOST_UNKNOWNS == 600);
  for (guint i = 0; i < system->n_islands; i++)
    if (system->islands[i].whole->n_columns > MOST_UNKNOWNS)
      return _("it takes 600 connected unknowns at most");
  return NULL;
}

const TrSolver tr_solver_lm = {
    .keyword = "lm",
    .label = N_("Least squares"),
    .help = N_("Moves all points at once by the Levenberg-Marquardt method"),
    .objection = objection,
    .settle = settle,
};
