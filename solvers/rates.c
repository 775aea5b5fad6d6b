#include "solvers/rates.h"

#include "solvers/linear.h"
#include "solvers/normal.h"
#include "solvers/rig.h"

#include <string.h>

/* Of the shortest link: how far the Jacobian is followed along the velocity for its derivative. */
#define NUDGE 1e-4
/* The square of the least singular value at which accelerations still have their digits. */
#define NEARLY_SINGULAR 1e-5

TrRates tr_rates_make(const TrSystem *system)
{
  return (TrRates){g_new0(TrVec3, system->n_anchors + 1), g_new0(TrVec3, system->n_anchors + 1),
                   g_new0(gboolean, system->n_anchors + 1)};
}

void tr_rates_clear(TrRates *rates)
{
  g_clear_pointer(&rates->velocity, g_free);
  g_clear_pointer(&rates->acceleration, g_free);
  g_clear_pointer(&rates->is_loose, g_free);
}

static void fill_paces(const TrLinear *linear, const TrPace *paces, gboolean second, double *rows)
{
  const TrBlock *block = linear->block;
  memset(rows, 0, block->n_rows * sizeof(double));
  for (const TrBlockItem *item = block->items; item < block->items + block->n_items; item++) {
    const TrPace pace = paces[item->constraint];
    *rows = (second ? pace.acceleration : pace.speed) * linear->state->arm[item->constraint];
    rows += item->n_rows;
  }
}

/* rows -= (dJ/dt) v. The gradients are exact, so a central difference of the fourth order along v
 * leaves only rounding, near 1e-12. */
static void subtract_curvature(const TrLinear *linear, const double *velocity, double *rows)
{
  static const double offsets[] = {-2, -1, 1, 2};
  static const double weights[] = {1.0 / 12, -8.0 / 12, 8.0 / 12, -1.0 / 12};
  TrState *state = linear->state;
  const TrBlock *block = linear->block;
  TrWorkspace *work = &state->work;
  double fastest = 0;
  for (guint i = 0; i < block->n_columns; i++)
    fastest = fmax(fastest, fabs(velocity[i]));
  if (fastest == 0)
    return;
  const double seconds = NUDGE * state->islands[linear->island].shortest / fastest;
  const TrIndices constraints = state->system->islands[linear->island].constraints;
  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[constraints.items[i]];
    tr_pose_copy(state->trial, state->at,
                 (TrIndices){constraint->anchors, constraint->relation->n_anchors});
  }
  for (guint i = 0; i < G_N_ELEMENTS(offsets); i++) {
    tr_block_displace(state->system, block, state->at, velocity, offsets[i] * seconds,
                      state->trial);
    tr_block_evaluate(state, block, state->trial, TR_ROWS_SAME_STOPS, work->residual,
                      work->old_jacobian);
    tr_jacobian_times(block, work->old_jacobian, velocity, work->residual);
    tr_vector_add_scaled(rows, work->residual, -weights[i] / seconds, block->n_rows);
  }
}

static gboolean is_driven(const TrState *state, guint island, const TrPace *paces)
{
  const TrIndices slack = state->system->islands[island].slack;
  for (guint i = 0; i < slack.n; i++)
    if (paces[slack.items[i]].speed != 0 || paces[slack.items[i]].acceleration != 0)
      return TRUE;
  return FALSE;
}

/* A stop that the velocity leaves behind holds nothing. */
static void release_stops(TrState *state, guint island, const TrVec3 *velocity)
{
  const TrIndices slack = state->system->islands[island].slack;
  for (guint i = 0; i < slack.n; i++) {
    const TrConstraint *range = &state->system->constraints[slack.items[i]];
    TrLinearisation linear;
    tr_constraint_linearise(state, state->at, slack.items[i], &linear);
    double rate = 0;
    for (guint k = 0; k < range->relation->n_anchors; k++)
      rate += tr_dot(linear.gradient[0][k], velocity[range->anchors[k]]);
    if (rate * state->stop[slack.items[i]] <= 0)
      state->stop[slack.items[i]] = 0;
  }
}

static double find_velocity(TrRates *rates, const TrLinear *linear, const TrPace *paces)
{
  const TrWorkspace *work = &linear->state->work;
  fill_paces(linear, paces, FALSE, work->vector[2]);
  const double misfit = tr_linear_motion(linear, work->vector[2], work->vector[3]);
  tr_linear_scatter(linear, work->vector[3], rates->velocity);
  return misfit;
}

static void mark_loose(TrRates *rates, const TrLinear *linear)
{
  TrState *state = linear->state;
  double *motion = state->work.vector[2];
  tr_vector_fill_noise(motion, 1, linear->block->n_columns);
  tr_linear_keep_free(linear, motion);
  tr_linear_scatter(linear, motion, state->trial);
  for (guint i = 0; i < linear->block->n_anchors; i++)
    rates->is_loose[linear->block->anchors[i]] =
        tr_length(state->trial[linear->block->anchors[i]]) > 1e-5;
}

static void fill_rates(TrRates *rates, TrIndices anchors, double number)
{
  for (guint i = 0; i < anchors.n; i++) {
    rates->velocity[anchors.items[i]] = rates->acceleration[anchors.items[i]] =
        tr_vec(number, number, number);
    rates->is_loose[anchors.items[i]] = FALSE;
  }
}

guint tr_rates_find(TrRates *rates, TrState *state, guint island, const TrPace *paces)
{
  const TrIndices anchors = state->system->islands[island].anchors;
  const TrRig *rig = tr_island_rig(state->system, island);
  fill_rates(rates, anchors, state->islands[island].holds ? 0 : NAN);
  /* A goal may move what is free, though no driver does. */
  const gboolean runs = is_driven(state, island, paces);
  if (!state->islands[island].holds || !(runs || (rig && rig->n_goals > 0)))
    return 0;

  tr_island_set_stops(state, island, FALSE);
  TrLinear linear = tr_linear_make(state, island);
  double misfit = find_velocity(rates, &linear, paces);
  if (linear.n_free > 0 && tr_island_set_stops(state, island, TRUE)) {
    release_stops(state, island, rates->velocity);
    linear = tr_linear_make(state, island);
    misfit = find_velocity(rates, &linear, paces);
  }
  TrWorkspace *work = &state->work;
  if (misfit < TR_LARGEST_MISFIT) {
    fill_paces(&linear, paces, TRUE, work->vector[2]);
    subtract_curvature(&linear, work->vector[3], work->vector[2]);
    tr_linear_motion(&linear, work->vector[2], work->vector[3]);
    tr_linear_scatter(&linear, work->vector[3], rates->acceleration);
  } else {
    fill_rates(rates, anchors, NAN);
  }
  if (linear.n_free > 0 && misfit < TR_LARGEST_MISFIT)
    mark_loose(rates, &linear);
  return runs ? tr_normal_nullity(linear.block, work, NEARLY_SINGULAR) : 0;
}
