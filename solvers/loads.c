#include "solvers/loads.h"

static void add_load(TrStance *stance, guint link, TrVec3 at, TrVec3 force)
{
  const TrVec3 lever = tr_sub(at, stance->bodies[link].head);
  stance->loads[stance->n_loads++] = (TrLoad){
      stance->n_rows, link, TR_NONE, force, lever, tr_cross(tr_sub(at, stance->origin), force)};
}

/* An anchor that is pinned, or in another island, takes the load without moving. */
static void load_anchor(TrStance *stance, guint anchor, TrVec3 force)
{
  const TrSystem *system = stance->state->system;
  const guint link = system->rigs->carrier[anchor];
  if (system->anchor_island[anchor] != stance->rig->island)
    return;
  if (link != TR_NONE)
    add_load(stance, link, stance->state->at[anchor], force);
  else
    stance->loads[stance->n_loads++] = (TrLoad){stance->n_rows, TR_NONE, anchor, .force = force};
}

static void end_row(TrStance *stance, double residual, double softness)
{
  stance->residual[stance->n_rows] = residual;
  stance->softness[stance->n_rows++] = softness;
}

static void add_tie(TrStance *stance, const TrTie *tie, double softness)
{
  const TrBody *body = &stance->bodies[tie->link];
  const TrVec3 end = tie->is_head ? body->head : body->tail;
  const guint link = tie->is_head ? stance->rig->links[tie->link].bone.parent : tie->link;
  for (guint axis = 0; axis < tie->n_rows; axis++) {
    add_load(stance, link, end, tr_axis(axis));
    load_anchor(stance, tie->anchor, tr_neg(tr_axis(axis)));
    end_row(stance, tr_component(tr_sub(end, stance->state->at[tie->anchor]), axis), softness);
  }
}

/* A range starts to hold once it is exceeded, and only a step releases it. */
static void add_constraint(TrStance *stance, guint index, double softness)
{
  TrState *state = stance->state;
  const TrConstraint *constraint = &state->system->constraints[index];
  const gboolean meets_stop = constraint->role == TR_ROLE_RANGE && state->stop[index] == 0 &&
                              tr_constraint_error(state, index) > stance->scale->hair / 50;
  TrLinearisation linear;
  const double weight =
      tr_constraint_weigh(state, state->at, index, meets_stop ? TR_ROWS_ALL : stance->rows,
                          &state->stop[index], &linear);
  for (guint row = 0; row < constraint->n_rows; row++) {
    for (guint k = 0; weight > 0 && k < constraint->relation->n_anchors; k++)
      load_anchor(stance, constraint->anchors[k], tr_scale(linear.gradient[row][k], weight));
    end_row(stance, weight * linear.residual[row], weight > 0 ? softness : 1);
  }
}

double tr_stance_strain(TrStance *stance)
{
  const TrRig *rig = stance->rig;
  const double softness = stance->rows == TR_ROWS_ALL;
  stance->n_rows = stance->n_loads = 0;
  for (guint i = 0; i < rig->n_ties; i++)
    add_tie(stance, &rig->ties[i], softness);
  for (guint i = 0; i < rig->n_constraints; i++)
    add_constraint(stance, rig->constraints[i], softness);
  double largest = 0;
  for (guint row = 0; row < stance->n_rows; row++)
    largest =
        isfinite(stance->residual[row]) ? MAX(largest, fabs(stance->residual[row])) : INFINITY;
  return largest;
}

/* The gradient of one part of a vector's direction. */
static TrVec3 direction_gradient(TrVec3 vector, guint axis)
{
  const double length = tr_length(vector);
  return tr_scale(tr_reject(tr_axis(axis), tr_unit(vector)), length > 1e-100 ? 1 / length : 0);
}

static void load_goal(TrStance *stance, const TrAim *aim, guint axis)
{
  const TrGoal *goal = aim->goal;
  const TrVec3 *at = stance->state->at;
  const double arm = stance->rig->length;
  if (goal->type == TR_GOAL_REACH) {
    load_anchor(stance, goal->anchor, tr_axis(axis));
  } else if (goal->type == TR_GOAL_ORIENT) {
    stance->loads[stance->n_loads++] = (TrLoad){stance->n_rows, tr_stance_effector(stance, goal),
                                                TR_NONE, .torque = tr_scale(tr_axis(axis), arm)};
  } else {
    const TrVec3 by_line = direction_gradient(tr_sub(at[goal->anchor], at[goal->base]), axis);
    const TrVec3 by_sight = direction_gradient(tr_sub(aim->now.at, at[goal->base]), axis);
    load_anchor(stance, goal->anchor, tr_scale(by_line, arm));
    load_anchor(stance, goal->base, tr_scale(tr_sub(by_sight, by_line), arm));
  }
}

double tr_stance_cost(TrStance *stance)
{
  double cost = 0;
  for (guint row = 0; stance->rows == TR_ROWS_ALL && row < stance->n_rows; row++)
    cost += stance->residual[row] * stance->residual[row];
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++) {
    const TrQuat turn = aim->goal->type == TR_GOAL_ORIENT
                            ? stance->bodies[tr_stance_effector(stance, aim->goal)].turn
                            : TR_NO_TURN;
    const TrVec3 miss =
        tr_goal_miss(aim->goal, &aim->now, stance->state->at, turn, stance->rig->length);
    cost += aim->weight * tr_dot(miss, miss);
    for (guint axis = 0; axis < 3; axis++) {
      load_goal(stance, aim, axis);
      end_row(stance, tr_component(miss, axis), 1 / aim->weight);
    }
  }
  return isfinite(cost) ? cost : INFINITY;
}

double tr_stance_evaluate(TrStance *stance)
{
  tr_stance_strain(stance);
  return tr_stance_cost(stance);
}

void tr_stance_measure_tension(TrStance *stance)
{
  TrBody *bodies = stance->bodies;
  for (guint i = 0; i < stance->rig->n_links; i++) {
    bodies[i].force = tr_vec(0, 0, 0);
    bodies[i].tension = 0;
  }
  for (const TrLoad *load = stance->loads; load < stance->loads + stance->n_loads; load++)
    if (load->link != TR_NONE) {
      const TrVec3 force = tr_scale(load->force, stance->pull[load->row]);
      bodies[load->link].force = tr_add(bodies[load->link].force, force);
      bodies[load->link].tension += tr_dot(force, load->lever);
    }
  for (guint i = stance->rig->n_links; i-- > 0;) {
    if (stance->rig->links[i].bone.parent == TR_NONE)
      continue;
    TrBody *parent = &bodies[stance->rig->links[i].bone.parent];
    parent->force = tr_add(parent->force, bodies[i].force);
    parent->tension += tr_dot(bodies[i].force, tr_sub(bodies[i].head, parent->head));
  }
}

void tr_stance_measure_final_tension(TrStance *stance, double precision)
{
  const gboolean is_met =
      tr_stance_evaluate(stance) <= pow(fmax(precision, stance->scale->hair), 2);
  for (guint row = 0; row < stance->n_rows; row++)
    if (is_met || stance->softness[row] > 0)
      stance->pull[row] = is_met ? 0 : -stance->residual[row] / stance->softness[row];
  tr_stance_measure_tension(stance);
}
