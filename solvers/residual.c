#include "solvers/residual.h"

#include "solvers/equation.h"

#include <string.h>

/* An equation sees numbers as the user does, and not in their units. */
static void linearise_equation(const TrConstraint *self, const TrAnchor *anchors,
                               const double *values, TrVec3 *places, TrLinearisation *out)
{
  for (guint k = 0; k < self->relation->n_anchors; k++)
    places[k].x *= tr_anchor_unit(anchors[self->anchors[k]]);
  tr_equation_evaluate(self->relation, places, values + self->value, out);
  for (guint k = 0; k < self->relation->n_anchors; k++)
    out->gradient[0][k].x *= tr_anchor_unit(anchors[self->anchors[k]]);
}

void tr_constraint_evaluate(const TrConstraint *self, const TrAnchor *anchors, const double *values,
                            TrVec3 *places, TrLinearisation *out)
{
  if (tr_relation_is_equation(self->relation))
    linearise_equation(self, anchors, values, places, out);
  else
    self->relation->evaluate(places, values + self->value, out);
}

void tr_constraint_linearise(const TrState *state, const TrVec3 *at, guint constraint,
                             TrLinearisation *out)
{
  const TrConstraint *self = &state->system->constraints[constraint];
  TrVec3 places[TR_MAX_ANCHORS];
  for (guint k = 0; k < self->relation->n_anchors; k++)
    places[k] = at[self->anchors[k]];
  tr_constraint_evaluate(self, state->system->anchors, state->values, places, out);
}

double tr_constraint_measure(const TrState *state, guint constraint)
{
  TrLinearisation linear;
  tr_constraint_linearise(state, state->at, constraint, &linear);
  return state->values[state->system->constraints[constraint].value] + linear.residual[0];
}

double tr_constraint_weigh(const TrState *state, const TrVec3 *at, guint constraint, TrRows rows,
                           gint8 *stop, TrLinearisation *out)
{
  const TrConstraint *self = &state->system->constraints[constraint];
  tr_constraint_linearise(state, at, constraint, out);
  if (self->role == TR_ROLE_REQUIRED)
    return state->arm[constraint];
  if (self->role == TR_ROLE_DRIVER)
    return rows == TR_ROWS_DRAGGED || rows == TR_ROWS_REQUIRED ? 0 : state->arm[constraint];

  const double *values = state->values + self->value;
  const double measure = values[0] + out->residual[0];
  if (rows == TR_ROWS_ALL || rows == TR_ROWS_STRAINED)
    *stop = (gint8)((measure > values[2]) - (measure < values[1]));
  if (rows == TR_ROWS_REQUIRED || *stop == 0)
    return 0;
  out->residual[0] = measure - values[*stop < 0 ? 1 : 2];
  return state->arm[constraint];
}

void tr_constraint_residuals(const TrState *state, guint constraint, TrLinearisation *out)
{
  const TrConstraint *self = &state->system->constraints[constraint];
  gint8 stop = 0;
  const double weight = tr_constraint_weigh(state, state->at, constraint, TR_ROWS_ALL, &stop, out);
  for (guint row = 0; row < self->n_rows; row++) {
    out->residual[row] *= weight;
    for (guint k = 0; k < self->relation->n_anchors; k++)
      out->gradient[row][k] = tr_scale(out->gradient[row][k], weight);
  }
}

double tr_constraint_error(const TrState *state, guint constraint)
{
  TrLinearisation linear;
  tr_constraint_residuals(state, constraint, &linear);
  double squares = 0;
  for (guint row = 0; row < state->system->constraints[constraint].n_rows; row++)
    squares += linear.residual[row] * linear.residual[row];
  return sqrt(squares);
}

void tr_island_tally(TrState *state, guint island)
{
  const TrIndices tallied = state->system->islands[island].tallied;
  for (guint i = 0; i < tallied.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[tallied.items[i]];
    TrLinearisation linear;
    tr_constraint_linearise(state, state->at, tallied.items[i], &linear);
    memcpy(state->values + constraint->value + tr_constraint_n_settings(constraint), linear.tallies,
           constraint->relation->n_tallies * sizeof(double));
  }
}

void tr_island_take_tallies(TrState *state, guint island, const double *values)
{
  const TrIndices tallied = state->system->islands[island].tallied;
  for (guint i = 0; i < tallied.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[tallied.items[i]];
    const guint first = constraint->value + tr_constraint_n_settings(constraint);
    memcpy(state->values + first, values + first, constraint->relation->n_tallies * sizeof(double));
  }
}

void tr_island_follow_pose(TrState *state, guint island, gboolean drivers_too)
{
  tr_island_tally(state, island);
  const TrIndices slack = state->system->islands[island].slack;
  for (guint i = 0; i < slack.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[slack.items[i]];
    if (drivers_too || constraint->role == TR_ROLE_RANGE)
      state->values[constraint->value] = tr_constraint_measure(state, slack.items[i]);
  }
}

static void fill_row(const TrState *state, const TrBlockItem *item, TrRows rows,
                     const TrVec3 *gradient, double weight, double *row)
{
  const TrSystem *system = state->system;
  const TrConstraint *constraint = &system->constraints[item->constraint];
  for (guint k = 0; k < constraint->relation->n_anchors; k++)
    if (item->place[k] >= 0 &&
        (rows != TR_ROWS_STRAINED || state->is_strained[constraint->anchors[k]]))
      tr_anchor_chain(system->anchors[constraint->anchors[k]], tr_scale(gradient[k], weight),
                      row + item->place[k]);
}

TrResidualNorm tr_block_evaluate(TrState *state, const TrBlock *block, const TrVec3 *at,
                                 TrRows rows, double *residual, double *jacobian)
{
  TrResidualNorm norm = {0};
  if (jacobian)
    memset(jacobian, 0, block->n_entries * sizeof(double));
  for (guint i = 0; i < block->n_items; i++) {
    const TrBlockItem *item = &block->items[i];
    TrLinearisation linear;
    const double weight = tr_constraint_weigh(state, at, item->constraint, rows,
                                              &state->stop[item->constraint], &linear);
    for (guint row = 0; row < item->n_rows; row++) {
      const double error = weight * linear.residual[row];
      *residual++ = error;
      norm.largest = MAX(norm.largest, fabs(error));
      norm.squares += error * error;
      if (jacobian) {
        fill_row(state, item, rows, linear.gradient[row], weight, jacobian);
        jacobian += item->width;
      }
    }
  }
  if (!isfinite(norm.squares))
    norm.largest = norm.squares = INFINITY;
  return norm;
}

TrResidualNorm tr_island_error(TrState *state, guint island)
{
  return tr_block_evaluate(state, state->system->islands[island].whole, state->at, TR_ROWS_ALL,
                           state->work.residual, NULL);
}

void tr_block_displace(const TrSystem *system, const TrBlock *block, const TrVec3 *from,
                       const double *step, double scale, TrVec3 *to)
{
  for (guint i = 0; i < block->n_anchors; i++) {
    const guint anchor = block->anchors[i];
    to[anchor] =
        tr_add_scaled(from[anchor], tr_anchor_motion(system->anchors[anchor], step), scale);
    step += system->anchors[anchor].freedoms;
  }
}

void tr_block_difference(const TrSystem *system, const TrBlock *block, const TrVec3 *from,
                         const TrVec3 *to, double *step)
{
  memset(step, 0, block->n_columns * sizeof(double));
  for (guint i = 0; i < block->n_anchors; i++) {
    const guint anchor = block->anchors[i];
    tr_anchor_chain(system->anchors[anchor], tr_sub(to[anchor], from[anchor]), step);
    step += system->anchors[anchor].freedoms;
  }
}
