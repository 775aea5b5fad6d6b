#include "src/design/fitting.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>

enum { NEWTON_STEPS = 4, MOST_IDLE_STEPS = 3 };

#define SLIGHT_GAIN 1e-5 /* of the sum of squares */
#define EXACT 1e-22
#define IMPOSSIBLE 1e10 /* every row, where there is no mechanism */

/* The rows are the misses, x and y in turn, and then the penalties. */
typedef struct {
  const TrFitting *fitting;
  TrPacing *accepted, *tried;
  guint n_misses, n_rows;
  double *rows, *column, *nudged;
} Fit;

static gboolean write_rows(const Fit *fit, const double *unknowns, gboolean settles, double *rows)
{
  const TrLap lap = fit->fitting->make(fit->fitting->maker, unknowns, rows + fit->n_misses);
  if (!lap.mechanism)
    return FALSE;
  if (settles) {
    tr_pacing_follow(fit->tried, fit->accepted);
    tr_pacing_settle(fit->tried, lap, fit->fitting->holds_times ? 0 : NEWTON_STEPS);
  }
  return isfinite(tr_pacing_misses(fit->tried, lap, (TrComplex *)rows));
}

static int residuals(const gsl_vector *x, gpointer user_data, gsl_vector *f)
{
  const Fit *fit = user_data;
  const gboolean exists = write_rows(fit, x->data, TRUE, fit->rows);
  for (guint row = 0; row < fit->n_rows; row++)
    f->data[row] = exists ? fit->rows[row] : IMPOSSIBLE;
  return GSL_SUCCESS;
}

/* At the times that were last settled. It is zero if there is no mechanism to either side. */
static void differentiate(const Fit *fit, const gsl_vector *x, gsize unknown)
{
  double nudge = fit->fitting->nudge;
  gboolean exists = FALSE;
  memcpy(fit->nudged, x->data, x->size * sizeof(double));
  for (guint side = 0; side < 2 && !exists; side++) {
    nudge = -nudge;
    fit->nudged[unknown] = x->data[unknown] + nudge;
    exists = write_rows(fit, fit->nudged, FALSE, fit->column);
  }
  for (guint row = 0; row < fit->n_rows; row++)
    fit->column[row] = exists ? (fit->column[row] - fit->rows[row]) * (1 / nudge) : 0;
  tr_pacing_project(fit->tried, (TrComplex *)fit->column);
}

/* GSL asks for this only where it has just accepted the residuals. */
static int jacobian(const gsl_vector *x, gpointer user_data, gsl_matrix *matrix)
{
  const Fit *fit = user_data;
  tr_pacing_follow(fit->accepted, fit->tried);
  for (gsize unknown = 0; unknown < x->size; unknown++) {
    differentiate(fit, x, unknown);
    for (guint row = 0; row < fit->n_rows; row++)
      matrix->data[row * matrix->tda + unknown] = fit->column[row];
  }
  return GSL_SUCCESS;
}

static double sum_of_squares(const gsl_multifit_nlinear_workspace *work)
{
  double sum = 0;
  gsl_blas_ddot(work->f, work->f, &sum);
  return sum;
}

static double descend(gsl_multifit_nlinear_workspace *work, guint most_steps, TrProgress *progress)
{
  double squares = sum_of_squares(work);
  if (!(squares < IMPOSSIBLE * IMPOSSIBLE))
    return INFINITY;
  for (guint step = 0, n_idle = 0; step < most_steps && n_idle < MOST_IDLE_STEPS; step++) {
    if (squares < EXACT || tr_progress_is_cancelled(progress) ||
        gsl_multifit_nlinear_iterate(work) != GSL_SUCCESS)
      break;
    const double last = squares;
    squares = sum_of_squares(work);
    n_idle = last - squares < SLIGHT_GAIN * last ? n_idle + 1 : 0;
  }
  return squares;
}

double tr_fit_to_course(const TrFitting *fitting, double *unknowns, TrPacing *pacing,
                        guint most_steps)
{
  const guint n_unknowns = fitting->n_unknowns;
  const guint n_misses = 2 * pacing->course->n * pacing->course->width;
  /* GSL wants no fewer rows than unknowns; the extra ones are zero. */
  const guint n_rows = MAX(n_misses + fitting->n_penalties, n_unknowns);
  g_autoptr(TrPacing) tried = tr_pacing_new(pacing->course);
  g_autofree double *rows = g_new0(double, n_rows);
  g_autofree double *column = g_new0(double, n_rows);
  g_autofree double *nudged = g_new(double, n_unknowns);
  Fit fit = {fitting, pacing, tried, n_misses, n_rows, rows, column, nudged};
  gsl_multifit_nlinear_fdf functions = {
      .f = residuals, .df = jacobian, .n = n_rows, .p = n_unknowns, .params = &fit};
  gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
  parameters.solver = gsl_multifit_nlinear_solver_cholesky;
  parameters.scale = gsl_multifit_nlinear_scale_levenberg; /* so that it changes things least */
  gsl_multifit_nlinear_workspace *work =
      gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, n_rows, n_unknowns);
  gsl_vector_view x = gsl_vector_view_array(unknowns, n_unknowns);
  gsl_multifit_nlinear_init(&x.vector, &functions, work);
  const double squares = descend(work, most_steps, fitting->progress);
  gsl_vector_memcpy(&x.vector, gsl_multifit_nlinear_position(work));
  gsl_multifit_nlinear_free(work);
  return squares;
}
