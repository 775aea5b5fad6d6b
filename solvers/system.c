#include "solvers/system.h"

#include "solvers/block.h"
#include "solvers/plan.h"
#include "solvers/rig.h"
#include "solvers/scaling.h"

#include <gsl/gsl_errno.h>

static void index_constraints(TrSystem *system)
{
  g_autoptr(GArray) entries = tr_entries_new();
  system->anchor_pin = tr_index_map_new(system->n_anchors);
  system->value_constraint = tr_index_map_new(system->n_values);
  for (guint c = 0; c < system->n_constraints; c++) {
    const TrConstraint *constraint = &system->constraints[c];
    for (guint i = 0; i < constraint->relation->n_anchors; i++)
      if (!tr_indices_contain((TrIndices){constraint->anchors, i}, constraint->anchors[i]))
        tr_entries_add(entries, constraint->anchors[i], c);
    for (guint i = 0; i < tr_constraint_n_values(constraint); i++)
      system->value_constraint[constraint->value + i] = c;
    if (constraint->relation == &tr_relation_pin &&
        system->anchor_pin[constraint->anchors[0]] == TR_NONE)
      system->anchor_pin[constraint->anchors[0]] = c;
  }
  tr_lists_init(&system->anchor_constraints, system->n_anchors, entries);
}

/* Union-find, over the anchors and then the constraints. */
static guint leader_of(guint *leaders, guint node)
{
  while (leaders[node] != node)
    node = leaders[node] = leaders[leaders[node]];
  return node;
}

static void unite(guint *leaders, guint a, guint b)
{
  a = leader_of(leaders, a);
  b = leader_of(leaders, b);
  leaders[MAX(a, b)] = MIN(a, b);
}

static void unite_linked(const TrSystem *system, guint *leaders)
{
  const guint first = system->n_anchors;
  for (guint c = 0; c < system->n_constraints; c++) {
    const TrConstraint *constraint = &system->constraints[c];
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      if (system->anchor_pin[constraint->anchors[k]] == TR_NONE)
        unite(leaders, first + c, constraint->anchors[k]);
    if (constraint->bone == TR_NONE)
      continue;
    const TrBone *bone = &system->bones[constraint->bone];
    unite(leaders, first + c,
          first + (bone->parent == TR_NONE ? bone : &system->bones[bone->parent])->constraint);
  }
  for (guint g = 0; g < system->n_goals; g++) {
    const TrGoal *goal = &system->goals[g];
    if (system->anchor_pin[goal->anchor] == TR_NONE && system->anchor_pin[goal->base] == TR_NONE)
      unite(leaders, goal->anchor, goal->base);
  }
}

/* A constraint among pinned anchors is an island with nothing to move: it holds or it does not. */
static void find_islands(TrSystem *system)
{
  const guint n_nodes = system->n_anchors + system->n_constraints;
  g_autofree guint *leaders = g_new(guint, n_nodes + 1);
  g_autofree guint *islands = tr_index_map_new(n_nodes);
  for (guint node = 0; node < n_nodes; node++)
    leaders[node] = node;
  unite_linked(system, leaders);

  system->anchor_island = tr_index_map_new(system->n_anchors);
  system->constraint_island = tr_index_map_new(system->n_constraints);
  for (guint node = 0; node < n_nodes; node++) {
    const guint c = node - system->n_anchors;
    const gboolean is_anchor = node < system->n_anchors;
    if (is_anchor ? system->anchor_pin[node] != TR_NONE
                  : system->anchor_pin[system->constraints[c].anchors[0]] == c)
      continue;
    const guint leader = leader_of(leaders, node);
    if (leader == node)
      islands[node] = system->n_islands++;
    *(is_anchor ? &system->anchor_island[node] : &system->constraint_island[c]) = islands[leader];
  }
}

static void list_islands(TrSystem *system)
{
  g_autoptr(GArray) anchors = tr_entries_new();
  g_autoptr(GArray) constraints = tr_entries_new();
  g_autoptr(GArray) slack = tr_entries_new();
  g_autoptr(GArray) tallied = tr_entries_new();
  for (guint a = 0; a < system->n_anchors; a++)
    if (system->anchor_island[a] != TR_NONE)
      tr_entries_add(anchors, system->anchor_island[a], a);
  for (guint c = 0; c < system->n_constraints; c++) {
    if (system->constraint_island[c] == TR_NONE)
      continue;
    tr_entries_add(constraints, system->constraint_island[c], c);
    if (system->constraints[c].role != TR_ROLE_REQUIRED)
      tr_entries_add(slack, system->constraint_island[c], c);
    if (system->constraints[c].relation->n_tallies > 0)
      tr_entries_add(tallied, system->constraint_island[c], c);
  }
  tr_lists_init(&system->island_anchors, system->n_islands, anchors);
  tr_lists_init(&system->island_constraints, system->n_islands, constraints);
  tr_lists_init(&system->island_slack, system->n_islands, slack);
  tr_lists_init(&system->island_tallied, system->n_islands, tallied);

  g_autofree guint *columns = tr_index_map_new(system->n_anchors);
  system->islands = g_new0(TrIsland, system->n_islands + 1);
  for (guint i = 0; i < system->n_islands; i++) {
    TrIsland *island = &system->islands[i];
    island->anchors = tr_lists_get(&system->island_anchors, i);
    island->constraints = tr_lists_get(&system->island_constraints, i);
    island->slack = tr_lists_get(&system->island_slack, i);
    island->tallied = tr_lists_get(&system->island_tallied, i);
    TrBlock *whole = tr_block_new(system, island->anchors, island->constraints, columns);
    g_ptr_array_add(system->blocks, whole);
    island->whole = whole;
  }
}

void tr_silence_gsl(void)
{
  static gsize done;
  if (g_once_init_enter(&done)) {
    gsl_set_error_handler_off();
    g_once_init_leave(&done, 1);
  }
}

const TrSystem *tr_system_new(const TrProblem *problem)
{
  tr_silence_gsl();
  TrSystem *system = g_atomic_rc_box_new0(TrSystem);
  system->n_anchors = problem->anchors->len;
  system->n_constraints = problem->constraints->len;
  system->n_values = problem->values->len;
  system->anchors = g_memdup2(problem->anchors->data, system->n_anchors * sizeof(TrAnchor));
  system->constraints =
      g_memdup2(problem->constraints->data, system->n_constraints * sizeof(TrConstraint));
  system->pages = g_ptr_array_ref(problem->pages);
  system->n_bones = problem->bones->len;
  system->n_goals = problem->goals->len;
  system->bones = g_memdup2(problem->bones->data, system->n_bones * sizeof(TrBone));
  system->goals = g_memdup2(problem->goals->data, system->n_goals * sizeof(TrGoal));
  system->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)tr_block_free);
  system->equations = g_ptr_array_ref(problem->equations);
  index_constraints(system);
  find_islands(system);
  list_islands(system);
  tr_choose_units(system, problem);
  tr_plan_system(system, (const double *)(gconstpointer)problem->values->data);
  system->rigs = tr_rigs_new(system, (const TrVec3 *)(gconstpointer)problem->at->data);
  return system;
}

const TrSystem *tr_system_ref(const TrSystem *system)
{
  return g_atomic_rc_box_acquire((TrSystem *)system);
}

static void clear_system(TrSystem *system)
{
  g_free(system->anchors);
  g_free(system->constraints);
  g_ptr_array_unref(system->pages);
  g_free(system->bones);
  g_free(system->goals);
  tr_rigs_free(system->rigs, system->n_islands);
  g_free(system->anchor_pin);
  g_free(system->anchor_island);
  g_free(system->constraint_island);
  g_free(system->value_constraint);
  g_free(system->islands);
  g_free(system->steps);
  g_ptr_array_unref(system->blocks);
  g_ptr_array_unref(system->equations);
  tr_lists_clear(&system->anchor_constraints);
  tr_lists_clear(&system->island_anchors);
  tr_lists_clear(&system->island_constraints);
  tr_lists_clear(&system->island_slack);
  tr_lists_clear(&system->island_tallied);
}

void tr_system_unref(const TrSystem *system)
{
  g_atomic_rc_box_release_full((TrSystem *)system, (GDestroyNotify)clear_system);
}
