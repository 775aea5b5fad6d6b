#include "solvers/statics.h"

#include "solvers/linear.h"
#include "solvers/normal.h"

/* The self-stress is near 1 where there is one. */
#define LEAST_DOUBT 1e-6
/* Newtons: what is left of a spring at rest. */
#define NO_FORCE 1e-9

enum { MOST_RELEASES = 8 };

TrStatics tr_statics_make(const TrSystem *system)
{
  const gsize n = TR_MAX_ROWS * ((gsize)system->n_constraints + 1);
  return (TrStatics){g_new0(double, n), g_new0(double, n)};
}

void tr_statics_clear(TrStatics *statics)
{
  g_clear_pointer(&statics->multipliers, g_free);
  g_clear_pointer(&statics->self_stress, g_free);
}

/* The rows were weighted by their arms, to be lengths. */
static void keep_rows(const TrLinear *linear, const double *rows, double scale,
                      double *by_constraint)
{
  const TrBlock *block = linear->block;
  const TrState *state = linear->state;
  for (const TrBlockItem *item = block->items; item < block->items + block->n_items; item++) {
    const guint c = item->constraint;
    const gboolean is_idle =
        state->system->constraints[c].role == TR_ROLE_RANGE && state->stop[c] == 0;
    for (guint row = 0; row < item->n_rows; row++, rows++)
      by_constraint[TR_MAX_ROWS * c + row] = is_idle ? 0 : *rows * scale * state->arm[c];
  }
}

static gboolean balance(TrStatics *statics, const TrLinear *linear, const TrVec3 *applied)
{
  const TrWorkspace *work = &linear->state->work;
  tr_linear_gather(linear, applied, work->vector[2]);
  const double misfit = tr_linear_multipliers(linear, work->vector[2], work->vector[3]);
  const gboolean balances =
      misfit < TR_LARGEST_MISFIT ||
      misfit * tr_vector_length(work->vector[2], linear->block->n_columns) < NO_FORCE;
  keep_rows(linear, work->vector[3], balances ? -1 : NAN, statics->multipliers);
  return balances;
}

/* What is left of any multipliers, once the least ones with the same effect are taken away. */
static void find_self_stress(TrStatics *statics, const TrLinear *linear)
{
  const TrWorkspace *work = &linear->state->work;
  const guint n = linear->block->n_rows;
  tr_vector_fill_noise(work->residual, 1, n);
  tr_jacobian_transpose_times(linear->block, work->jacobian, work->residual, work->vector[2]);
  tr_linear_multipliers(linear, work->vector[2], work->vector[3]);
  tr_vector_add_scaled(work->residual, work->vector[3], -1, n);
  keep_rows(linear, work->residual, 1, statics->self_stress);
}

/* A stop only pushes back. Returns whether one was pulling. */
static gboolean release_stops(const TrStatics *statics, TrState *state, guint island)
{
  const TrIndices slack = state->system->islands[island].slack;
  gboolean any = FALSE;
  for (guint i = 0; i < slack.n; i++) {
    const gsize c = slack.items[i];
    if (statics->multipliers[TR_MAX_ROWS * c] * state->stop[c] > NO_FORCE) {
      state->stop[c] = 0;
      any = TRUE;
    }
  }
  return any;
}

gboolean tr_statics_find(TrStatics *statics, TrState *state, guint island, const TrVec3 *applied)
{
  tr_island_set_stops(state, island, FALSE);
  TrLinear linear = tr_linear_make(state, island);
  gboolean balances = balance(statics, &linear, applied);
  gboolean stops_changed = !balances && tr_island_set_stops(state, island, TRUE);
  for (guint i = 0; stops_changed && i < MOST_RELEASES; i++) {
    linear = tr_linear_make(state, island);
    balances = balance(statics, &linear, applied);
    stops_changed = release_stops(statics, state, island);
  }
  balances &= state->islands[island].holds && !stops_changed;
  if (!balances)
    keep_rows(&linear, state->work.vector[3], NAN, statics->multipliers);
  find_self_stress(statics, &linear);
  return balances;
}

double tr_statics_multiplier(const TrStatics *statics, const TrState *state, guint constraint)
{
  const gsize row = TR_MAX_ROWS * (gsize)constraint;
  return fabs(statics->self_stress[row]) > LEAST_DOUBT * state->arm[constraint]
             ? NAN
             : statics->multipliers[row];
}

void tr_thrust_add(TrThrust *thrust, const TrStatics *statics, const TrState *state,
                   guint constraint, guint place)
{
  TrLinearisation linear;
  tr_constraint_linearise(state, state->at, constraint, &linear);
  for (guint row = 0; row < state->system->constraints[constraint].n_rows; row++) {
    const TrVec3 gradient = linear.gradient[row][place];
    thrust->force = tr_add_scaled(thrust->force, gradient,
                                  statics->multipliers[TR_MAX_ROWS * constraint + row]);
    thrust->doubt = tr_add_scaled(thrust->doubt, gradient,
                                  statics->self_stress[TR_MAX_ROWS * constraint + row]);
  }
}

TrVec3 tr_thrust_force(const TrThrust *thrust)
{
  double force[3];
  for (guint axis = 0; axis < 3; axis++)
    force[axis] = fabs(tr_component(thrust->doubt, axis)) > LEAST_DOUBT
                      ? NAN
                      : tr_component(thrust->force, axis);
  return tr_vec(force[0], force[1], force[2]);
}
