/* The elements that have relations, and what their values are at any step. */
#include "solvers/bone.h"
#include "solvers/joint.h"
#include "solvers/posing.h"
#include "solvers/residual.h"
#include "solvers/sim.h"
#include "solvers/workspace.h"

#include <string.h>

/* A hold's leg is one of the tripod's two, or this. */
enum { TAIL = 2 };

struct TrHeldJoint {
  TrJointPose from, to;
};

static TrElement *element_at(const TrSim *sim, guint index)
{
  return &g_array_index(sim->elements, TrElement, index);
}

static const TrConstraint *constraint_at(const TrSim *sim, guint index)
{
  return &g_array_index(sim->problem->constraints, TrConstraint, index);
}

static double *values_of(const TrSim *sim, guint index)
{
  return &g_array_index(sim->problem->values, double, constraint_at(sim, index)->value);
}

static gboolean has_loose_anchor(const TrSim *sim, const guint *anchors, guint n)
{
  for (guint k = 0; k < n; k++)
    if (sim->looseness.is_loose[anchors[k]])
      return TRUE;
  return FALSE;
}

static TrElement *add_in_role(TrSim *sim, TrElement element, const TrRelation *relation,
                              TrRole role, const guint *anchors, const double *values)
{
  tr_problem_add(sim->problem, relation, role, anchors, values, element.source);
  for (guint k = 0; k < relation->n_anchors; k++)
    element.is_timed |= !sim->looseness.is_loose[anchors[k]] &&
                        tr_distance(sim->spell->at[anchors[k]], sim->state->at[anchors[k]]) > 0;
  element.strength = INFINITY;
  g_array_append_val(sim->elements, element);
  return element_at(sim, sim->elements->len - 1);
}

TrElement *tr_sim_add_element(TrSim *sim, TrElementType type, guint source,
                              const TrRelation *relation, const guint *anchors,
                              const double *values)
{
  return add_in_role(sim, (TrElement){.type = type, .source = source, .weight = 1}, relation,
                     TR_ROLE_REQUIRED, anchors, values);
}

static void add_constraint(TrSim *sim, guint index)
{
  const TrState *state = sim->state;
  const TrLoading *loading = sim->spell->loading;
  const TrConstraint *own = &state->system->constraints[index];
  const double *from = sim->spell->values + own->value;
  TrElement *element = add_in_role(
      sim, (TrElement){.type = TR_ELEMENT_CONSTRAINT, .source = index, .weight = state->arm[index]},
      own->relation, own->role, own->anchors, from);
  for (guint k = own->role == TR_ROLE_RANGE; k < tr_constraint_n_settings(own); k++)
    element->is_timed |= from[k] != state->values[own->value + k];
  for (guint i = 0; i < loading->strengths->len && own->role == TR_ROLE_DRIVER; i++)
    if (g_array_index(loading->strengths, TrStrength, i).constraint == index)
      element->strength =
          g_array_index(loading->strengths, TrStrength, i).most /
          (own->relation->quantity == TR_QUANTITY_ANGLE ? element->weight * loading->metres : 1);
}

static TrQuat turn_at(const TrSystem *system, guint bone, const TrVec3 *at)
{
  return bone == TR_NONE ? TR_NO_TURN : tr_tripod_turn_at(&system->bones[bone].tripod, at);
}

static TrVec3 leg_of(const TrBone *bone, TrJointPose pose, guint leg)
{
  return tr_rotate(pose.turn, leg == TAIL ? tr_bone_reach(bone, pose) : bone->legs[leg]);
}

/* Keeps one of a bone's anchors where its pose puts it, along a direction in its parent's axes. */
static void add_hold(TrSim *sim, guint index, guint leg, TrVec3 direction)
{
  const TrBone *bones = sim->state->system->bones;
  const TrBone *bone = &bones[index];
  const TrTripod parent = bone->parent == TR_NONE
                              ? (TrTripod){{bone->head, bone->head, bone->head}, 0, TR_NO_TURN}
                              : bones[bone->parent].tripod;
  const guint anchors[] = {leg == TAIL ? bone->tail : bone->tripod.anchors[leg + 1], bone->head,
                           parent.anchors[0], parent.anchors[1], parent.anchors[2]};
  const TrJointValues values = {.parent_rest = parent.rest,
                                .n_anchors_of_parent = parent.n_anchors,
                                .parents = tr_unit(direction)};
  double numbers[sizeof values / sizeof(double)];
  memcpy(numbers, &values, sizeof values);
  if (!has_loose_anchor(sim, anchors, G_N_ELEMENTS(anchors)))
    return;
  TrElement *element =
      tr_sim_add_element(sim, TR_ELEMENT_HOLD, index, &tr_relation_offset, anchors, numbers);
  element->leg = leg;
  element->direction = values.parents;
  element->is_timed = TRUE;
}

/* With one row for each of its freedoms, since any more would show as a tension. */
static void hold_joint(TrSim *sim, guint index)
{
  const TrSystem *system = sim->state->system;
  const TrBone *bone = &system->bones[index];
  const TrVec3 *at = sim->spell->at;
  const TrJointPose to = tr_joint_pose(sim->state, index);
  const TrJointPose from = tr_bone_measure(bone, at, to.amount, turn_at(system, index, at),
                                           turn_at(system, bone->parent, at));
  const TrQuat midway = tr_slerp(from.turn, to.turn, 0.5);
  const TrVec3 legs[] = {tr_rotate(midway, bone->legs[0]), tr_rotate(midway, bone->legs[1])};
  sim->joints[index] = (TrHeldJoint){from, to};
  if (bone->joint == TR_JOINT_SLIDE) {
    add_hold(sim, index, TAIL, bone->axis);
  } else if (bone->joint == TR_JOINT_HINGE) {
    const guint leg =
        !bone->is_planar && fabs(tr_dot(bone->axis, legs[1])) < fabs(tr_dot(bone->axis, legs[0]));
    add_hold(sim, index, leg, tr_cross(bone->axis, legs[leg]));
  } else {
    add_hold(sim, index, 0, legs[1]);
    add_hold(sim, index, 0, tr_cross(legs[0], legs[1]));
    add_hold(sim, index, 1, tr_cross(legs[0], legs[1]));
  }
}

static TrShortfall pull_of(const TrSim *sim, const TrPulled *pulled, guint rank)
{
  const TrMomentum *last = sim->spell->momentum;
  gboolean has_begun = FALSE;
  for (guint k = 0; k < pulled->relation->n_anchors; k++)
    has_begun |= tr_momentum_was_loose(last, pulled->anchors[k]);
  for (guint i = 0; has_begun && i < last->pulls->len; i++)
    if (g_array_index(last->pulls, TrShortfall, i).owner == pulled->owner &&
        g_array_index(last->pulls, TrShortfall, i).rank == rank)
      return g_array_index(last->pulls, TrShortfall, i);
  TrShortfall pull = {.owner = pulled->owner, .rank = rank, .start = sim->spell->start};
  TrVec3 places[TR_MOST_PULLED_ANCHORS];
  TrLinearisation linear;
  for (guint k = 0; k < pulled->relation->n_anchors; k++)
    places[k] = sim->spell->at[pulled->anchors[k]];
  pulled->relation->evaluate(places, pulled->values, &linear);
  for (guint row = 0; row < pulled->n_rows; row++) {
    pull.gap[row] = linear.residual[row];
    for (guint k = 0; k < pulled->relation->n_anchors; k++)
      pull.rate[row] +=
          tr_dot(linear.gradient[row][k], sim->momentum->velocity[pulled->anchors[k]]);
  }
  return pull;
}

static void add_pulled(TrSim *sim)
{
  const GArray *all = sim->spell->loading->pulled;
  for (guint i = 0, rank = 0; i < all->len; i++) {
    const TrPulled *pulled = &g_array_index(all, TrPulled, i);
    rank = i > 0 && pulled[-1].owner == pulled->owner ? rank + 1 : 0;
    const TrShortfall pull = pull_of(sim, pulled, rank);
    g_array_append_val(sim->momentum->pulls, pull);
    if (!has_loose_anchor(sim, pulled->anchors, pulled->relation->n_anchors))
      continue;
    TrElement *element = tr_sim_add_element(sim, TR_ELEMENT_PULLED, i, pulled->relation,
                                            pulled->anchors, pulled->values);
    element->is_timed = TRUE;
    if (pulled->relation->quantity == TR_QUANTITY_ANGLE)
      element->weight =
          tr_distance(sim->spell->at[pulled->anchors[0]], sim->spell->at[pulled->anchors[1]]);
  }
}

void tr_sim_add_constraints(TrSim *sim)
{
  const TrSystem *system = sim->state->system;
  for (guint c = 0; c < system->n_constraints; c++)
    if (has_loose_anchor(sim, system->constraints[c].anchors,
                         system->constraints[c].relation->n_anchors))
      add_constraint(sim, c);
  sim->joints = TR_ALLOCATE(sim->memory, TrHeldJoint, system->n_bones);
  for (guint b = 0; b < system->n_bones; b++)
    if (!sim->looseness.swings[b] && system->bones[b].joint != TR_JOINT_RIGID &&
        sim->looseness.is_loose[system->bones[b].tail])
      hold_joint(sim, b);
  add_pulled(sim);
}

static void set_values(const TrSim *sim, guint index, double fraction)
{
  const TrElement *element = element_at(sim, index);
  double *values = values_of(sim, index);
  if (element->type == TR_ELEMENT_HOLD) {
    const TrBone *bone = &sim->state->system->bones[element->source];
    const TrHeldJoint *joint = &sim->joints[element->source];
    const TrJointPose pose = {joint->from.amount +
                                  fraction * (joint->to.amount - joint->from.amount),
                              tr_slerp(joint->from.turn, joint->to.turn, fraction)};
    values[0] = tr_dot(leg_of(bone, pose, element->leg), element->direction);
  } else if (element->type == TR_ELEMENT_CONSTRAINT) {
    const TrConstraint *own = &sim->state->system->constraints[element->source];
    const double *from = sim->spell->values + own->value;
    const double *to = sim->state->values + own->value;
    for (guint k = own->role == TR_ROLE_RANGE; k < tr_constraint_n_settings(own); k++)
      values[k] = (from[k] == to[k] ? to[k] : from[k] + fraction * (to[k] - from[k])) +
                  (k == 0 ? element->slip : 0);
  }
}

/* After Barzel and Barr (1988), the error is made to follow a curve. This one is Hermite's, so it
 * gets to 0 on time, and at rest. */
static void take_off_gap(const TrSim *sim, const TrElement *element, guint step,
                         TrLinearisation *out)
{
  const TrPulled *pulled = &g_array_index(sim->spell->loading->pulled, TrPulled, element->source);
  const TrShortfall *pull = &g_array_index(sim->momentum->pulls, TrShortfall, element->source);
  const double u = fmin((sim->spell->start + step * sim->h - pull->start) / pulled->seconds, 1);
  for (guint row = 0; row < pulled->n_rows; row++)
    out->residual[row] -= pull->gap[row] * (1 - tr_ease(u)) +
                          pull->rate[row] * pulled->seconds * u * (1 - u) * (1 - u);
}

/* Far more than the curve needs. Where other constraints bar its way it lags, and is not jammed. */
double tr_element_most_pull(const TrSim *sim, const TrElement *element)
{
  static const double margin = 20;
  const TrPulled *pulled = &g_array_index(sim->spell->loading->pulled, TrPulled, element->source);
  const TrShortfall *pull = &g_array_index(sim->momentum->pulls, TrShortfall, element->source);
  double most = 0;
  for (guint row = 0; row < pulled->n_rows; row++)
    most += element->weight *
            (6 * fabs(pull->gap[row]) / pulled->seconds + 4 * fabs(pull->rate[row])) /
            pulled->seconds;
  const gboolean is_due = sim->spell->start + sim->step * sim->h >= pull->start + pulled->seconds;
  return is_due ? INFINITY : margin * (most + fabs(sim->spell->loading->world.gravity));
}

void tr_element_evaluate(TrSim *sim, guint index, const TrVec3 *at, guint step,
                         TrLinearisation *out)
{
  const TrElement *element = element_at(sim, index);
  const TrConstraint *constraint = constraint_at(sim, index);
  if (element->is_timed || isfinite(element->strength))
    set_values(sim, index, (double)step / sim->n_steps);
  TrVec3 places[TR_MAX_ANCHORS];
  for (guint k = 0; k < constraint->relation->n_anchors; k++)
    places[k] = at[constraint->anchors[k]];
  tr_constraint_evaluate(constraint, sim->state->system->anchors,
                         &g_array_index(sim->problem->values, double, 0), places, out);
  if (element->type == TR_ELEMENT_PULLED)
    take_off_gap(sim, element, step, out);
  if (element->stop != 0)
    out->residual[0] += values_of(sim, index)[0] - values_of(sim, index)[element->stop < 0 ? 1 : 2];
  for (guint row = 0; row < constraint->n_rows && element->weight != 1; row++) {
    out->residual[row] *= element->weight;
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      out->gradient[row][k] = tr_scale(out->gradient[row][k], element->weight);
  }
}

void tr_element_follow(TrSim *sim, guint index, const TrLinearisation *now)
{
  TrElement *element = element_at(sim, index);
  const TrConstraint *constraint = constraint_at(sim, index);
  double *values = values_of(sim, index);
  const double residual = now->residual[0] / element->weight;
  for (guint i = 0; i < constraint->relation->n_tallies; i++)
    values[tr_constraint_n_settings(constraint) + i] = now->tallies[i];
  if (isfinite(element->strength))
    element->slip += residual;
  element->stretch[0] = element->stretch[1];
  element->stretch[1] = residual;
  if (constraint->role != TR_ROLE_RANGE)
    return;
  values[0] = residual + (element->stop == 0 ? values[0] : values[element->stop < 0 ? 1 : 2]);
  if (isfinite(values[1]) || isfinite(values[2]))
    element->stop = values[0] - values[1] < values[2] - values[0] ? -1 : 1;
}

void tr_sim_store_values(const TrSim *sim)
{
  for (guint i = 0; i < sim->elements->len && element_at(sim, i)->type == TR_ELEMENT_CONSTRAINT;
       i++) {
    const TrConstraint *own = &sim->state->system->constraints[element_at(sim, i)->source];
    double *values = sim->state->values + own->value;
    if (own->role == TR_ROLE_RANGE)
      values[0] = values_of(sim, i)[0];
    if (isfinite(element_at(sim, i)->strength))
      values[0] += element_at(sim, i)->slip;
    for (guint k = tr_constraint_n_settings(own); k < tr_constraint_n_values(own); k++)
      values[k] = values_of(sim, i)[k];
  }
}
