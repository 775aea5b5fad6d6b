#include "solvers/dls.h"

#include "solvers/loads.h"

#include <string.h>

enum { MOST_ITERATIONS = 400, MOST_CORRECTIONS = 12, MOST_SECOND_THOUGHTS = 2 };

/* A correction this small may cross a singular pose. */
#define LEAP 1e-4
#define FIRST_CAUTION 0.1
#define LEAST_CAUTION 1e-9

gboolean tr_dls_restore(TrStance *stance, double allowed, TrStepFlags flags)
{
  for (guint i = 0;; i++) {
    const double strain = tr_stance_strain(stance);
    if (strain <= 10 * stance->scale->tolerance || stance->rows == TR_ROWS_ALL)
      return TRUE;
    if (i == MOST_CORRECTIONS || (i > 3 && strain <= stance->scale->hair / 50))
      return strain <= stance->scale->hair / 50;
    allowed -= tr_step_plan(stance, 1, flags);
    if (!(allowed > -LEAP))
      return FALSE;
    tr_step_take(stance, 1);
  }
}

/* In radians. */
static double longest_step(const TrStance *stance)
{
  return stance->is_hasty ? 1 : 0.3;
}

/* Takes the step that is planned, and returns the cost where it leads. */
static double take_and_restore(TrStance *stance, double size)
{
  const double fraction = fmin(longest_step(stance) / size, 1);
  const double bend = tr_step_take(stance, fraction) ? 0.4 : 2;
  return tr_dls_restore(stance, bend * fraction * size, 0) ? tr_stance_cost(stance) : INFINITY;
}

/* A step that runs into a limit, or along a curved valley, may only pay off after another. */
static double try_step(TrStance *stance, double size, double damping, TrStepFlags flags,
                       double to_beat)
{
  double cost = take_and_restore(stance, size);
  for (guint i = 0; i < MOST_SECOND_THOUGHTS && cost > to_beat * (1 + 1e-9) && isfinite(cost); i++)
    cost = take_and_restore(stance, tr_step_plan(stance, damping, flags & TR_STEP_TENSE));
  return cost;
}

/* Of the part of the planned step that is taken. */
static double weighted_length(const TrStance *stance, double size)
{
  double squares = 0;
  for (guint k = 0; k < stance->rig->n_columns; k++)
    squares += stance->columns[k].weight * stance->columns[k].step * stance->columns[k].step;
  return sqrt(squares) * fmin(longest_step(stance) / size, 1);
}

typedef struct {
  TrStance *stance;
  double cost, caution;
  double resolution; /* a smaller part of the cost is not worth gaining */
  TrStepFlags flags;
} Search;

static void go_back(Search *search)
{
  tr_stance_recall(search->stance, TR_KEPT_STEP);
  tr_stance_evaluate(search->stance);
  search->caution = fmax(10 * search->caution, 1e-4);
}

/* Returns whether to go on. */
static gboolean iterate(Search *search)
{
  TrStance *stance = search->stance;
  const double cost = search->cost;
  /* Damping in step with the miss makes the first steps short and the last ones Newton's. */
  const double damping = search->caution * fmin(sqrt(cost) / stance->extent, 1e3);
  if (search->flags & TR_STEP_TENSE)
    tr_stance_measure_tension(stance);
  const double size = tr_step_plan(stance, damping, search->flags);
  memcpy(stance->pull, stance->multipliers, stance->n_rows * sizeof(double));
  if (!(size > 1e-13))
    return FALSE;

  tr_stance_keep(stance, TR_KEPT_STEP);
  const double effort = stance->friction > 0 ? weighted_length(stance, size) : 0;
  const double next = try_step(stance, size, damping, search->flags, cost);
  const double noise = search->resolution * cost + 0.1 * sqrt(cost) * stance->scale->tolerance;
  if (next > cost / 4 && !stance->is_hasty)
    search->flags |= TR_STEP_TENSE;
  if (!(next < cost) || sqrt(cost) - sqrt(next) < stance->friction * effort) {
    go_back(search);
    return next - cost > noise && !stance->is_hasty;
  }
  const gboolean has_settled = cost - next <= noise && search->caution < 1e-3;
  search->caution = fmax(search->caution / (size > longest_step(stance) ? 1 : 4), LEAST_CAUTION);
  search->cost = next;
  tr_stance_note_iterate(stance);
  return !has_settled && !(stance->is_hasty && next > 0.95 * cost);
}

double tr_dls(TrStance *stance, double precision)
{
  Search search = {stance, tr_stance_evaluate(stance), FIRST_CAUTION,
                   precision > stance->scale->hair ? 1e-5 : 1e-14, TR_STEP_RELEASES};
  memset(stance->pull, 0, stance->n_rows * sizeof(double));
  for (guint i = 0;
       i < MOST_ITERATIONS && search.cost > precision * precision && isfinite(search.cost); i++)
    if (!iterate(&search) || (i % 4 == 3 && tr_state_interrupted(stance->state)))
      break;
  return search.cost;
}
