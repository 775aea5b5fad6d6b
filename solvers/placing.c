#include "solvers/placing.h"

#include "solvers/residual.h"
#include "solvers/rig.h"

static gboolean is_where_pinned(const TrSystem *system, const TrProblem *problem, guint anchor)
{
  if (system->anchor_pin[anchor] == TR_NONE)
    return FALSE;
  const double *pin = &g_array_index(problem->values, double,
                                     system->constraints[system->anchor_pin[anchor]].value);
  return tr_distance(tr_vec(pin[0], pin[1], pin[2]), g_array_index(problem->at, TrVec3, anchor)) ==
         0;
}

/* A root's pin must hold nothing else, which would have to be brought along. */
static gboolean is_free_root(const TrSystem *system, const TrProblem *problem, guint island,
                             guint head)
{
  const TrIndices around = tr_lists_get(&system->anchor_constraints, head);
  for (guint i = 0; i < around.n; i++)
    if (around.items[i] != system->anchor_pin[head] &&
        system->constraint_island[around.items[i]] != island)
      return FALSE;
  return is_where_pinned(system, problem, head);
}

static gboolean is_free(const TrSystem *system, const TrProblem *problem, guint island)
{
  const TrRig *rig = system->rigs ? system->rigs->of_island[island] : NULL;
  if (!rig || rig->n_goals > 0 || rig->n_loose > 0)
    return FALSE;
  const TrIndices constraints = system->islands[island].constraints;
  for (guint i = 0; i < constraints.n; i++)
    if (system->constraints[constraints.items[i]].bone == TR_NONE)
      return FALSE;
  for (guint b = 0; b < system->n_bones; b++) {
    const TrBone *bone = &system->bones[b];
    if (tr_bone_island(system, b) != island)
      continue;
    if (system->anchor_pin[bone->tail] != TR_NONE ||
        (bone->parent == TR_NONE ? !is_free_root(system, problem, island, bone->head)
                                 : system->anchor_pin[bone->head] != TR_NONE &&
                                       bone->head != system->bones[bone->parent].head))
      return FALSE;
  }
  return rig->n_links > 0;
}

static void take_values(TrState *state, const TrProblem *problem, guint constraint)
{
  const TrConstraint *own = &state->system->constraints[constraint];
  memcpy(&state->values[own->value], &g_array_index(problem->values, double, own->value),
         tr_constraint_n_values(own) * sizeof(double));
}

gboolean tr_place_free_figure(TrState *state, guint island, const TrProblem *problem)
{
  const TrSystem *system = state->system;
  if (!state->islands[island].holds || !is_free(system, problem, island))
    return FALSE;
  g_autofree TrVec3 *at = g_memdup2(state->at, system->n_anchors * sizeof(TrVec3));
  g_autofree double *values = g_memdup2(state->values, system->n_values * sizeof(double));
  const TrIsland *figure = &system->islands[island];
  tr_pose_copy(state->at, &g_array_index(problem->at, TrVec3, 0), figure->anchors);
  for (guint i = 0; i < figure->slack.n; i++)
    take_values(state, problem, figure->slack.items[i]);
  for (guint b = 0; b < system->n_bones; b++)
    if (system->bones[b].parent == TR_NONE && tr_bone_island(system, b) == island) {
      take_values(state, problem, system->anchor_pin[system->bones[b].head]);
      tr_state_place_pin(state, system->bones[b].head);
    }
  tr_island_follow_pose(state, island, FALSE);
  if (tr_island_error(state, island).largest <= state->islands[island].hair) {
    state->islands[island].lead = TR_NONE;
    return TRUE;
  }
  memcpy(state->at, at, system->n_anchors * sizeof(TrVec3));
  memcpy(state->values, values, system->n_values * sizeof(double));
  return FALSE;
}
