#include "solvers/system.h"

#include "solvers/block.h"
#include "solvers/plan.h"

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

static void flood_island(TrSystem *system, guint seed, GArray *queue)
{
  const guint island = system->n_islands++;
  system->anchor_island[seed] = island;
  g_array_set_size(queue, 0);
  tr_indices_add(queue, seed);
  for (guint next = 0; next < queue->len; next++) {
    const TrIndices on =
        tr_lists_get(&system->anchor_constraints, g_array_index(queue, guint, next));
    for (guint i = 0; i < on.n; i++) {
      const TrConstraint *constraint = &system->constraints[on.items[i]];
      system->constraint_island[on.items[i]] = island;
      for (guint k = 0; k < constraint->relation->n_anchors; k++) {
        const guint other = constraint->anchors[k];
        if (system->anchor_pin[other] == TR_NONE && system->anchor_island[other] == TR_NONE) {
          system->anchor_island[other] = island;
          tr_indices_add(queue, other);
        }
      }
    }
  }
}

static void find_islands(TrSystem *system)
{
  g_autoptr(GArray) queue = tr_indices_new();
  system->anchor_island = tr_index_map_new(system->n_anchors);
  system->constraint_island = tr_index_map_new(system->n_constraints);
  for (guint a = 0; a < system->n_anchors; a++)
    if (system->anchor_pin[a] == TR_NONE && system->anchor_island[a] == TR_NONE)
      flood_island(system, a, queue);

  /* A constraint among pinned anchors is an island with nothing to move: it holds or it does not.
   */
  for (guint c = 0; c < system->n_constraints; c++)
    if (system->constraint_island[c] == TR_NONE &&
        system->anchor_pin[system->constraints[c].anchors[0]] != c)
      system->constraint_island[c] = system->n_islands++;
}

static void list_islands(TrSystem *system)
{
  g_autoptr(GArray) anchors = tr_entries_new();
  g_autoptr(GArray) constraints = tr_entries_new();
  g_autoptr(GArray) slack = tr_entries_new();
  for (guint a = 0; a < system->n_anchors; a++)
    if (system->anchor_island[a] != TR_NONE)
      tr_entries_add(anchors, system->anchor_island[a], a);
  for (guint c = 0; c < system->n_constraints; c++) {
    if (system->constraint_island[c] == TR_NONE)
      continue;
    tr_entries_add(constraints, system->constraint_island[c], c);
    if (system->constraints[c].role != TR_ROLE_REQUIRED)
      tr_entries_add(slack, system->constraint_island[c], c);
  }
  tr_lists_init(&system->island_anchors, system->n_islands, anchors);
  tr_lists_init(&system->island_constraints, system->n_islands, constraints);
  tr_lists_init(&system->island_slack, system->n_islands, slack);

  g_autofree guint *columns = tr_index_map_new(system->n_anchors);
  system->islands = g_new0(TrIsland, system->n_islands + 1);
  for (guint i = 0; i < system->n_islands; i++) {
    TrIsland *island = &system->islands[i];
    island->anchors = tr_lists_get(&system->island_anchors, i);
    island->constraints = tr_lists_get(&system->island_constraints, i);
    island->slack = tr_lists_get(&system->island_slack, i);
    TrBlock *whole = tr_block_new(system, island->anchors, island->constraints, columns);
    g_ptr_array_add(system->blocks, whole);
    island->whole = whole;
  }
}

/* GSL aborts on an error unless told otherwise; every status that matters is checked instead. */
static void silence_gsl(void)
{
  static gsize done;
  if (g_once_init_enter(&done)) {
    gsl_set_error_handler_off();
    g_once_init_leave(&done, 1);
  }
}

const TrSystem *tr_system_new(const TrProblem *problem)
{
  silence_gsl();
  TrSystem *system = g_atomic_rc_box_new0(TrSystem);
  system->n_anchors = problem->anchors->len;
  system->n_constraints = problem->constraints->len;
  system->n_values = problem->values->len;
  system->anchors = g_memdup2(problem->anchors->data, system->n_anchors * sizeof(TrAnchor));
  system->constraints =
      g_memdup2(problem->constraints->data, system->n_constraints * sizeof(TrConstraint));
  system->blocks = g_ptr_array_new_with_free_func((GDestroyNotify)tr_block_free);
  index_constraints(system);
  find_islands(system);
  list_islands(system);
  tr_plan_system(system, (const double *)(gconstpointer)problem->values->data);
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
  g_free(system->anchor_pin);
  g_free(system->anchor_island);
  g_free(system->constraint_island);
  g_free(system->value_constraint);
  g_free(system->islands);
  g_free(system->steps);
  g_ptr_array_unref(system->blocks);
  tr_lists_clear(&system->anchor_constraints);
  tr_lists_clear(&system->island_anchors);
  tr_lists_clear(&system->island_constraints);
  tr_lists_clear(&system->island_slack);
}

void tr_system_unref(const TrSystem *system)
{
  g_atomic_rc_box_release_full((TrSystem *)system, (GDestroyNotify)clear_system);
}
