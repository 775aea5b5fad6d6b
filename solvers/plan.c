/* Plans a system: closed-form steps wherever they apply, and between them the blocks of the
 * Dulmage-Mendelsohn decomposition of what is left. */
#include "solvers/block.h"
#include "solvers/planner.h"

#define NCOMPLEX
#include <cs.h>

static gboolean all_placed(const TrPlanner *planner, const TrConstraint *constraint)
{
  for (guint k = 0; k < constraint->relation->n_anchors; k++)
    if (!planner->placed[constraint->anchors[k]])
      return FALSE;
  return TRUE;
}

static const TrBlock *block_at(const TrSystem *system, guint index)
{
  return g_ptr_array_index(system->blocks, index);
}

/* Solves these anchors with every constraint that they complete. */
static void add_block(TrPlanner *planner, TrIndices anchors)
{
  TrSystem *system = planner->system;
  g_autoptr(GArray) constraints = tr_indices_new();
  for (guint i = 0; i < anchors.n; i++) {
    tr_planner_mark_placed(planner, anchors.items[i]);
    const TrIndices on = tr_lists_get(&system->anchor_constraints, anchors.items[i]);
    for (guint k = 0; k < on.n; k++)
      if (!planner->used[on.items[k]] && all_placed(planner, &system->constraints[on.items[k]])) {
        planner->used[on.items[k]] = TRUE;
        tr_indices_add(constraints, on.items[k]);
      }
  }
  /* Block i is the whole of island i, which serves again if that is what this one is. */
  TrStep step = {.type = TR_STEP_BLOCK, .target = system->anchor_island[anchors.items[0]]};
  if (block_at(system, step.target)->n_anchors != anchors.n) {
    step.target = system->blocks->len;
    g_ptr_array_add(system->blocks,
                    tr_block_new(system, anchors, tr_indices_of(constraints), planner->scratch));
  }
  g_array_append_val(planner->steps, step);
}

/* The pattern of the equations on the anchors still to be placed. `owners` gets the anchor of each
 * column. */
static cs *remaining_pattern(const TrPlanner *planner, const TrIsland *island, GArray *owners)
{
  const TrSystem *system = planner->system;
  for (guint i = 0; i < island->anchors.n; i++) {
    const guint anchor = island->anchors.items[i];
    planner->scratch[anchor] = owners->len;
    for (guint k = 0; !planner->placed[anchor] && k < system->anchors[anchor].freedoms; k++)
      tr_indices_add(owners, anchor);
  }
  cs *entries = cs_spalloc(0, (int)owners->len, 32, FALSE, TRUE);
  int row = 0;
  for (guint i = 0; i < island->constraints.n; i++) {
    const TrConstraint *constraint = &system->constraints[island->constraints.items[i]];
    if (constraint->role == TR_ROLE_RANGE || all_placed(planner, constraint))
      continue;
    for (guint r = 0; r < constraint->n_rows; r++, row++)
      for (guint k = 0; k < constraint->relation->n_anchors; k++) {
        const guint anchor = constraint->anchors[k];
        for (guint f = 0; !planner->placed[anchor] && f < system->anchors[anchor].freedoms; f++)
          cs_entry(entries, row, (int)(planner->scratch[anchor] + f), 1);
      }
  }
  for (guint i = 0; i < island->anchors.n; i++)
    planner->scratch[island->anchors.items[i]] = TR_NONE;
  cs *pattern = cs_compress(entries);
  cs_spfree(entries);
  return pattern;
}

static void plan_columns(TrPlanner *planner, const GArray *owners, const int *columns, int n)
{
  g_autoptr(GArray) anchors = tr_indices_new();
  for (int i = 0; i < n; i++) {
    const guint anchor = g_array_index(owners, guint, columns[i]);
    if (!planner->placed[anchor] && planner->scratch[anchor] == TR_NONE)
      tr_indices_add(anchors, anchor);
    planner->scratch[anchor] = 0;
  }
  for (int i = 0; i < n; i++)
    planner->scratch[g_array_index(owners, guint, columns[i])] = TR_NONE;
  if (anchors->len > 0) {
    add_block(planner, tr_indices_of(anchors));
    tr_planner_peel(planner);
  }
}

static void plan_remainder(TrPlanner *planner, const TrIsland *island)
{
  g_autoptr(GArray) owners = tr_indices_new();
  cs *pattern = remaining_pattern(planner, island, owners);
  csd *blocks = cs_dmperm(pattern, 0);
  if (!blocks)
    g_error("out of memory while planning");
  /* The form is upper triangular, so the last block comes first and the loose part last. */
  for (int b = blocks->nb - 1; b >= 0; b--)
    plan_columns(planner, owners, blocks->q + blocks->s[b], blocks->s[b + 1] - blocks->s[b]);
  cs_dfree(blocks);
  cs_spfree(pattern);
}

static gboolean is_planned(const TrPlanner *planner, const TrIsland *island)
{
  for (guint i = 0; i < island->anchors.n; i++)
    if (!planner->placed[island->anchors.items[i]])
      return FALSE;
  return TRUE;
}

static guint island_of_step(const TrSystem *system, const TrStep *step)
{
  if (step->type == TR_STEP_CHECK)
    return system->constraint_island[step->target];
  if (step->type == TR_STEP_BLOCK)
    return system->anchor_island[block_at(system, step->target)->anchors[0]];
  return system->anchor_island[step->target];
}

static void deal_steps_to_islands(TrSystem *system, const GArray *steps)
{
  g_autoptr(GArray) entries = tr_entries_new();
  for (guint i = 0; i < steps->len; i++)
    tr_entries_add(entries, island_of_step(system, &g_array_index(steps, TrStep, i)), i);
  TrLists lists;
  tr_lists_init(&lists, system->n_islands, entries);
  system->n_steps = steps->len;
  system->steps = g_new(TrStep, steps->len + 1);
  for (guint i = 0; i < system->n_islands; i++) {
    TrIsland *island = &system->islands[i];
    island->first_step = lists.start[i];
    island->n_steps = lists.start[i + 1] - lists.start[i];
    island->closed_form = TRUE;
    for (guint k = lists.start[i]; k < lists.start[i + 1]; k++) {
      system->steps[k] = g_array_index(steps, TrStep, lists.items[k]);
      island->closed_form &= system->steps[k].type < TR_STEP_BLOCK;
    }
  }
  tr_lists_clear(&lists);
}

void tr_plan_system(TrSystem *system, const double *values)
{
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TrStep));
  g_autoptr(GArray) pending = tr_indices_new();
  g_autofree gboolean *placed = g_new0(gboolean, system->n_anchors + 1);
  g_autofree gboolean *announced = g_new0(gboolean, system->n_anchors + 1);
  g_autofree gboolean *used = g_new0(gboolean, system->n_constraints + 1);
  g_autofree guint *scratch = tr_index_map_new(system->n_anchors);
  TrPlanner planner = {.system = system,
                       .steps = steps,
                       .placed = placed,
                       .announced = announced,
                       .used = used,
                       .pending = pending,
                       .scratch = scratch};
  tr_clusters_init(&planner.clusters, system, values);

  for (guint anchor = 0; anchor < system->n_anchors; anchor++)
    if (system->anchor_pin[anchor] != TR_NONE) {
      used[system->anchor_pin[anchor]] = TRUE;
      tr_planner_mark_placed(&planner, anchor);
    }
  tr_planner_peel(&planner);
  for (guint i = 0; i < system->n_islands; i++)
    if (!is_planned(&planner, &system->islands[i]))
      plan_remainder(&planner, &system->islands[i]);
  for (guint c = 0; c < system->n_constraints; c++)
    if (!used[c]) {
      const TrStep check = {.type = TR_STEP_CHECK, .target = c};
      g_array_append_val(steps, check);
    }

  deal_steps_to_islands(system, steps);
  tr_clusters_clear(&planner.clusters);
}
