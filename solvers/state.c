#include "solvers/state.h"

#include "solvers/block.h"
#include "solvers/equation.h"
#include "solvers/scaling.h"
#include "solvers/solver.h"
#include "solvers/stance.h"
#include "solvers/workspace.h"

#include <float.h>
#include <string.h>

#define ALLOCATE(state, type, n) TR_ALLOCATE((state)->memory, type, n)

static TrState *allocate_state(const TrSystem *system)
{
  TrState *state = g_new0(TrState, 1);
  state->system = system;
  state->memory = g_ptr_array_new_with_free_func(g_free);
  TrVec3 **poses[] = {&state->at,         &state->before,          &state->velocity,
                      &state->trial,      &state->safe.at,         &state->safe.velocity,
                      &state->planned.at, &state->planned.velocity};
  for (guint i = 0; i < G_N_ELEMENTS(poses); i++)
    *poses[i] = ALLOCATE(state, TrVec3, system->n_anchors);
  state->values = ALLOCATE(state, double, system->n_values);
  state->from = ALLOCATE(state, double, system->n_values);
  state->islands = ALLOCATE(state, TrIslandState, system->n_islands);
  state->moving = ALLOCATE(state, guint, system->n_islands);
  state->is_moving = ALLOCATE(state, gboolean, system->n_islands);
  state->is_skipped = ALLOCATE(state, gboolean, system->n_steps);
  state->is_strained = ALLOCATE(state, gboolean, system->n_anchors);
  state->arm = ALLOCATE(state, double, system->n_constraints);
  state->side = ALLOCATE(state, gint8, system->n_anchors);
  state->stop = ALLOCATE(state, gint8, system->n_constraints);
  state->wanted_turns = ALLOCATE(state, TrQuat, system->n_goals);
  state->leeway = ALLOCATE(state, TrVec3, system->n_goals);
  state->pursued = ALLOCATE(state, TrTarget, system->n_goals);
  state->elbows = ALLOCATE(state, TrElbow, system->n_bones);
  state->stance = system->rigs ? tr_stance_new(state) : NULL;
  state->solver = &tr_solver_auto;
  state->tangent.anchor = TR_NONE;
  const gsize n_columns = tr_workspace_init(&state->work, system->blocks, state->memory);
  for (guint axis = 0; axis < 3; axis++)
    state->tangent.direction[axis] = ALLOCATE(state, double, n_columns);
  return state;
}

static TrVec3 drawn_at(const TrSystem *system, const TrProblem *problem, guint anchor)
{
  return tr_scale(g_array_index(problem->at, TrVec3, anchor),
                  1 / tr_anchor_unit(system->anchors[anchor]));
}

void tr_state_take_drawing(TrState *state, const TrProblem *problem, TrIndices anchors)
{
  for (guint i = 0; i < anchors.n; i++)
    state->at[anchors.items[i]] = drawn_at(state->system, problem, anchors.items[i]);
}

TrState *tr_state_new(const TrProblem *problem)
{
  TrState *state = allocate_state(tr_system_new(problem));
  const TrSystem *system = state->system;
  for (guint a = 0; a < system->n_anchors; a++)
    state->at[a] = state->before[a] = drawn_at(system, problem, a);
  for (guint v = 0; v < system->n_values; v++)
    state->values[v] = g_array_index(problem->values, double, v);
  for (guint c = 0; c < system->n_constraints; c++)
    state->arm[c] = 1;
  for (guint b = 0; b < system->n_bones; b++)
    state->elbows[b] = (TrElbow){system->bones[b].bend, tr_length(system->bones[b].bend) > 0};
  for (guint g = 0; g < system->n_goals; g++)
    state->wanted_turns[g] = state->pursued[g].turn = system->goals[g].turn;
  for (guint i = 0; i < system->n_islands; i++) {
    state->islands[i].lead = TR_NONE;
    tr_state_measure_island(state, i);
  }
  return state;
}

typedef struct {
  gpointer data;
  gsize size;
} Part;

enum { N_PARTS = 14 };

typedef struct {
  Part parts[N_PARTS];
} Parts;

/* All that makes its pose, as against scratch. */
static Parts parts_of(const TrState *state)
{
  const TrSystem *system = state->system;
  return (Parts){{
      {state->at, system->n_anchors * sizeof(TrVec3)},
      {state->velocity, system->n_anchors * sizeof(TrVec3)},
      {state->values, system->n_values * sizeof(double)},
      {state->is_skipped, system->n_steps * sizeof(gboolean)},
      {state->is_strained, system->n_anchors * sizeof(gboolean)},
      {state->side, system->n_anchors * sizeof(gint8)},
      {state->arm, system->n_constraints * sizeof(double)},
      {state->islands, system->n_islands * sizeof(TrIslandState)},
      {state->wanted_turns, system->n_goals * sizeof(TrQuat)},
      {state->leeway, system->n_goals * sizeof(TrVec3)},
      {state->pursued, system->n_goals * sizeof(TrTarget)},
      {state->elbows, system->n_bones * sizeof(TrElbow)},
      {(gpointer)&state->solver, sizeof(gpointer)},
      {(gpointer)&state->pursues, sizeof(gboolean)},
  }};
}

void tr_state_assign(TrState *to, const TrState *from)
{
  const Parts targets = parts_of(to);
  const Parts sources = parts_of(from);
  for (guint i = 0; i < N_PARTS; i++)
    memcpy(targets.parts[i].data, sources.parts[i].data, sources.parts[i].size);
  memcpy(to->before, from->at, to->system->n_anchors * sizeof(TrVec3));
  to->tangent.anchor = TR_NONE;
}

GBytes *tr_state_pack(const TrState *state)
{
  const Parts all = parts_of(state);
  gsize size = 0;
  for (guint i = 0; i < N_PARTS; i++)
    size += all.parts[i].size;
  guint8 *bytes = g_malloc(size);
  for (gsize i = 0, at = 0; i < N_PARTS; at += all.parts[i++].size)
    memcpy(bytes + at, all.parts[i].data, all.parts[i].size);
  return g_bytes_new_take(bytes, size);
}

TrState *tr_state_unpack(const TrSystem *system, GBytes *packed)
{
  TrState *state = allocate_state(tr_system_ref(system));
  const Parts all = parts_of(state);
  const guint8 *bytes = g_bytes_get_data(packed, NULL);
  for (guint i = 0; i < N_PARTS; bytes += all.parts[i++].size)
    memcpy(all.parts[i].data, bytes, all.parts[i].size);
  memcpy(state->before, state->at, system->n_anchors * sizeof(TrVec3));
  return state;
}

TrState *tr_state_copy(const TrState *state)
{
  TrState *copy = allocate_state(tr_system_ref(state->system));
  tr_state_assign(copy, state);
  return copy;
}

TrState *tr_state_fork(const TrState *state)
{
  TrState *copy = tr_state_copy(state);
  copy->deadline = state->deadline;
  copy->cancelled = state->cancelled;
  return copy;
}

void tr_state_free(TrState *state)
{
  g_clear_pointer(&state->stance, tr_stance_free);
  tr_system_unref(state->system);
  g_ptr_array_unref(state->memory);
  g_free(state);
}

gboolean tr_state_holds(const TrState *state)
{
  for (guint i = 0; i < state->system->n_islands; i++)
    if (!state->islands[i].holds)
      return FALSE;
  return TRUE;
}

gboolean tr_state_interrupted(const TrState *state)
{
  return (state->cancelled && g_atomic_int_get(state->cancelled)) ||
         (state->deadline && g_get_monotonic_time() > state->deadline);
}

static double shorter_arm(const TrState *state, const TrConstraint *constraint)
{
  double arm = INFINITY;
  /* A joint has one arm, which is its bone. */
  const guint n = constraint->relation->n_anchors > 4 ? 2 : constraint->relation->n_anchors;
  for (guint k = 0; k + 1 < n; k += 2)
    arm = fmin(
        arm, tr_distance(state->at[constraint->anchors[k]], state->at[constraint->anchors[k + 1]]));
  return arm;
}

/* Widens `size` to span the constraint's places, and `extent` to reach them and its numbers. */
static void measure_anchors(const TrState *state, const TrConstraint *constraint, double *size,
                            double *extent)
{
  guint first = TR_NONE;
  for (guint k = 0; k < constraint->relation->n_anchors; k++) {
    const guint anchor = constraint->anchors[k];
    if (tr_anchor_is_number(state->system->anchors[anchor]))
      *extent = fmax(*extent, fmax(fabs(state->at[anchor].x), 1));
    else if (first != TR_NONE)
      *size = fmax(*size, tr_distance(state->at[first], state->at[anchor]));
    else
      first = anchor;
  }
  if (first != TR_NONE)
    *extent = MAX(*extent, tr_length(state->at[first]));
}

void tr_state_measure_island(TrState *state, guint island)
{
  const TrIndices constraints = state->system->islands[island].constraints;
  double size = 0;
  double shortest = INFINITY;
  double extent = 0;
  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[constraints.items[i]];
    measure_anchors(state, constraint, &size, &extent);
    if (constraint->relation->quantity == TR_QUANTITY_LENGTH && constraint->role != TR_ROLE_RANGE) {
      size = MAX(size, state->values[constraint->value]);
      shortest = MIN(shortest, state->values[constraint->value]);
    }
  }
  if (size <= 1e-12 * extent)
    size = extent > 0 ? extent : 1;

  /* Far from the origin, the rounding of coordinates outweighs the island's own size. */
  const double rounding = DBL_EPSILON * (extent + size);
  TrIslandState *scale = &state->islands[island];
  scale->size = size;
  scale->shortest = CLAMP(shortest, 1e-3 * size, size);
  scale->tolerance = 1e-13 * size + 4 * rounding;
  scale->hair = 1e-9 * size + 64 * rounding;
  scale->growth = 0;

  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &state->system->constraints[constraints.items[i]];
    if (constraint->relation->quantity == TR_QUANTITY_ANGLE)
      state->arm[constraints.items[i]] = fmax(shorter_arm(state, constraint), 1e-3 * size);
    else if (tr_relation_is_equation(constraint->relation))
      tr_weigh_equation(state, constraints.items[i], size);
  }
}

void tr_state_place_pin(TrState *state, guint anchor)
{
  const TrSystem *system = state->system;
  const double *place = state->values + system->constraints[system->anchor_pin[anchor]].value;
  state->at[anchor] = tr_anchor_motion(system->anchors[anchor], place);
}
