#include "solvers/linear.h"

#include "solvers/normal.h"

#include <string.h>

/* Each round of refinement takes out what damping and rounding left of the last. */
enum { MOST_ROUNDS = 12 };
#define NO_MISFIT 1e-15

TrLinear tr_linear_make(TrState *state, guint island)
{
  TrLinear self = {.state = state, .island = island, .block = state->system->islands[island].whole};
  TrWorkspace *work = &state->work;
  tr_block_evaluate(state, self.block, state->at, TR_ROWS_SAME_STOPS, work->residual,
                    work->jacobian);
  self.n_free = tr_normal_nullity(self.block, work, TR_LEAST_DAMPING);
  self.mu = tr_normal_factor(self.block, work, TR_LEAST_DAMPING);
  return self;
}

gboolean tr_island_set_stops(TrState *state, guint island, gboolean touching)
{
  const TrIndices slack = state->system->islands[island].slack;
  gboolean any = FALSE;
  for (guint i = 0; i < slack.n; i++) {
    const guint c = slack.items[i];
    state->stop[c] = 0;
    if (!touching || state->system->constraints[c].role != TR_ROLE_RANGE)
      continue;
    const double *values = state->values + state->system->constraints[c].value;
    const double measure = tr_constraint_measure(state, c);
    const double margin = 10 * state->islands[island].hair / state->arm[c];
    state->stop[c] = (gint8)((measure > values[2] - margin) - (measure < values[1] + margin));
    any |= state->stop[c] != 0;
  }
  return any;
}

void tr_linear_keep_free(const TrLinear *self, double *motion)
{
  tr_normal_project(self->block, &self->state->work, self->mu, motion);
  tr_normal_project(self->block, &self->state->work, self->mu, motion);
}

/* Turns what was got into what is lacking, and returns how much that is. */
static double lack(double *got, const double *wanted, guint n)
{
  for (guint i = 0; i < n; i++)
    got[i] = wanted[i] - got[i];
  const double size = tr_vector_length(wanted, n);
  return size == 0 ? 0 : tr_vector_length(got, n) / size;
}

/* Rounding is magnified along free directions, where only the damping holds it back. */
static void drop_free_part(const TrLinear *self, double *motion)
{
  double *part = self->state->work.vector[1];
  for (guint round = 0; round < 3 && self->n_free > 0; round++) {
    memcpy(part, motion, self->block->n_columns * sizeof(double));
    tr_linear_keep_free(self, part);
    tr_vector_add_scaled(motion, part, -1, self->block->n_columns);
  }
}

double tr_linear_motion(const TrLinear *self, const double *rows, double *motion)
{
  const TrBlock *block = self->block;
  const TrWorkspace *work = &self->state->work;
  memset(motion, 0, block->n_columns * sizeof(double));
  double misfit = INFINITY;
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    const double before = misfit;
    tr_jacobian_times(block, work->jacobian, motion, work->vector[0]);
    misfit = lack(work->vector[0], rows, block->n_rows);
    if (!(misfit > NO_MISFIT && misfit < before / 2))
      break;
    tr_jacobian_transpose_times(block, work->jacobian, work->vector[0], work->vector[1]);
    tr_normal_solve(block, work, work->vector[1]);
    tr_vector_add_scaled(motion, work->vector[1], 1, block->n_columns);
  }
  drop_free_part(self, motion);
  return misfit;
}

double tr_linear_multipliers(const TrLinear *self, const double *force, double *rows)
{
  const TrBlock *block = self->block;
  const TrWorkspace *work = &self->state->work;
  memset(rows, 0, block->n_rows * sizeof(double));
  double misfit = INFINITY;
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    const double before = misfit;
    tr_jacobian_transpose_times(block, work->jacobian, rows, work->vector[0]);
    misfit = lack(work->vector[0], force, block->n_columns);
    if (!(misfit > NO_MISFIT && misfit < before / 2))
      break;
    tr_normal_solve(block, work, work->vector[0]);
    tr_jacobian_times(block, work->jacobian, work->vector[0], work->vector[1]);
    tr_vector_add_scaled(rows, work->vector[1], 1, block->n_rows);
  }
  return misfit;
}

void tr_linear_gather(const TrLinear *self, const TrVec3 *by_anchor, double *columns)
{
  memset(columns, 0, self->block->n_columns * sizeof(double));
  for (guint i = 0; i < self->block->n_anchors; i++) {
    const TrAnchor anchor = self->state->system->anchors[self->block->anchors[i]];
    tr_anchor_chain(anchor, by_anchor[self->block->anchors[i]], columns);
    columns += anchor.freedoms;
  }
}

void tr_linear_scatter(const TrLinear *self, const double *columns, TrVec3 *by_anchor)
{
  for (guint i = 0; i < self->block->n_anchors; i++) {
    const TrAnchor anchor = self->state->system->anchors[self->block->anchors[i]];
    by_anchor[self->block->anchors[i]] = tr_anchor_motion(anchor, columns);
    columns += anchor.freedoms;
  }
}
