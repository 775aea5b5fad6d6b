#include "solvers/sim.h"
#include "solvers/workspace.h"

/* The step is this fraction of a radian of the quickest swing, so far as the work allows. It must
 * not depend on the pose, or energy would drift; nor on the machine, or results would differ. */
#define FINENESS 0.002
#define SLOWEST_SWING 4.0 /* radians a second */

/* Steps a second. */
enum { LEAST_RATE = 240, MOST_RATE = 20000 };
/* About the nanoseconds that each takes in a step, a row for each of its anchors; and that a
 * simulated second may. */
enum { ANCHOR_WORK = 80, FORCE_WORK = 20, ROW_WORK = 1000, WORK_A_SECOND = 60000000 };
/* A spring stays a plain force even if that takes three times as much, or while it is cheaper than
 * as a row. */
enum { SPRING_ALLOWANCE = 3, SPRING_ROW_WORK = 20000 };

/* These only give the elements that have no relation their anchors. */
static const TrRelation on_one = {.n_anchors = 1, .n_rows = 3};
static const TrRelation on_two = {.n_anchors = 2, .n_rows = 3};

static void weigh_anchors(TrSim *sim)
{
  const GArray *masses = sim->spell->loading->masses;
  for (guint i = 0; i < masses->len; i++) {
    const TrMass *mass = &g_array_index(masses, TrMass, i);
    const guint *ends = mass->anchors;
    if (ends[0] == ends[1])
      sim->kilograms[ends[0]] += mass->kilograms;
    else if (sim->looseness.is_loose[ends[0]] || sim->looseness.is_loose[ends[1]])
      tr_sim_add_element(sim, TR_ELEMENT_LUMP, i, &on_two, ends, NULL);
    for (guint end = 0; end < 2; end++)
      sim->support[ends[end]] +=
          mass->kilograms * (ends[0] == ends[1] ? 0.5 : mass->shares[end] * mass->shares[end] / 2);
  }
}

static gboolean acts(const TrSim *sim, const TrForce *force)
{
  return sim->looseness.is_loose[force->anchors[0]] || sim->looseness.is_loose[force->anchors[1]];
}

/* By anchor: the steps a second that its springs need to be stable as plain forces, by Gershgorin's
 * bound. */
static double *rates_needed(const TrSim *sim)
{
  const guint n = sim->state->system->n_anchors;
  const GArray *forces = sim->spell->loading->forces;
  g_autofree double *stiffness = g_new0(double, n + 1);
  double *rates = g_new0(double, n + 1);
  for (guint i = 0; i < forces->len; i++) {
    const TrForce *force = &g_array_index(forces, TrForce, i);
    for (guint end = 0; end < 2 && tr_force_is_spring(force); end++) {
      stiffness[force->anchors[end]] += force->values[TR_SPRING_STIFFNESS];
      rates[force->anchors[end]] += force->values[TR_SPRING_DAMPING];
    }
  }
  for (guint a = 0; a < n; a++) {
    const double mass = fmax(sim->support[a], 1e-100);
    rates[a] = sim->looseness.is_loose[a]
                   ? 0.7 * sqrt(2 * stiffness[a] / mass) + 1.5 * rates[a] / mass
                   : 0;
  }
  return rates;
}

static double quickest_swing(const TrSim *sim)
{
  const TrWorld *world = &sim->spell->loading->world;
  double square = SLOWEST_SWING * SLOWEST_SWING;
  for (guint i = 0; i < sim->problem->constraints->len; i++) {
    const TrConstraint *constraint = &g_array_index(sim->problem->constraints, TrConstraint, i);
    if (constraint->relation == &tr_relation_distance && constraint->role == TR_ROLE_REQUIRED)
      square = fmax(square, fabs(world->gravity) /
                                g_array_index(sim->problem->values, double, constraint->value));
  }
  for (guint i = 0; i < world->attractors->len; i++)
    square = fmax(square, fabs(g_array_index(world->attractors, TrAttractor, i).strength) /
                              g_array_index(world->attractors, TrAttractor, i).radius);
  return sqrt(square);
}

static void choose_step(TrSim *sim)
{
  const TrLoading *loading = sim->spell->loading;
  double work = ANCHOR_WORK * (double)sim->state->system->n_anchors +
                FORCE_WORK * (double)loading->forces->len;
  for (guint i = 0; i < sim->elements->len; i++) {
    const TrConstraint *constraint = &g_array_index(sim->problem->constraints, TrConstraint, i);
    if (g_array_index(sim->elements, TrElement, i).type != TR_ELEMENT_LUMP)
      work += ROW_WORK * constraint->n_rows * constraint->relation->n_anchors;
  }
  const double affordable = CLAMP(WORK_A_SECOND / work, LEAST_RATE, MOST_RATE);
  g_autofree double *needed = rates_needed(sim);
  const double most_needed =
      fmax(SPRING_ALLOWANCE * affordable,
           LEAST_RATE * (SPRING_ROW_WORK * (double)loading->forces->len) / work);
  double least = 0;
  for (guint i = 0; i < loading->forces->len; i++) {
    const TrForce *force = &g_array_index(loading->forces, TrForce, i);
    const double rate =
        tr_force_is_spring(force) ? fmax(needed[force->anchors[0]], needed[force->anchors[1]]) : 0;
    if (!acts(sim, force))
      continue;
    if (rate > most_needed) {
      tr_sim_add_element(sim, TR_ELEMENT_SPRING, i, &tr_relation_distance, force->anchors,
                         (double[]){force->values[TR_SPRING_REST] / loading->metres});
    } else {
      g_array_append_vals(sim->forces, force, 1);
      least = fmax(least, rate);
    }
  }
  const double rate = fmax(fmin(fmax(quickest_swing(sim), least) / FINENESS, affordable), least);
  sim->n_steps = (guint)fmax(ceil(rate * sim->spell->seconds - 1e-6), 1);
  sim->h = sim->spell->seconds / sim->n_steps;
}

static guint root_of(guint *parent, guint anchor)
{
  while (parent[anchor] != anchor)
    anchor = parent[anchor] = parent[parent[anchor]];
  return anchor;
}

static guint first_loose(const TrSim *sim, const TrConstraint *constraint)
{
  guint k = 0;
  while (!sim->looseness.is_loose[constraint->anchors[k]])
    k++;
  return constraint->anchors[k];
}

/* Returns how many there are. */
static guint number_clumps(TrSim *sim)
{
  const guint n = sim->state->system->n_anchors;
  g_autofree guint *parent = tr_index_map_new(n);
  for (guint i = 0; i < sim->problem->constraints->len; i++) {
    const TrConstraint *constraint = &g_array_index(sim->problem->constraints, TrConstraint, i);
    for (guint k = 0; k < constraint->relation->n_anchors; k++) {
      const guint anchor = constraint->anchors[k];
      if (!sim->looseness.is_loose[anchor])
        continue;
      parent[anchor] = parent[anchor] == TR_NONE ? anchor : parent[anchor];
      const guint root = root_of(parent, first_loose(sim, constraint));
      parent[root_of(parent, anchor)] = root;
    }
  }
  guint n_clumps = 0;
  for (guint a = 0; a < n; a++)
    sim->clump_of[a] = parent[a] == a ? n_clumps++ : TR_NONE;
  for (guint a = 0; a < n; a++)
    if (parent[a] != TR_NONE)
      sim->clump_of[a] = sim->clump_of[root_of(parent, a)];
    else if (sim->looseness.is_loose[a])
      tr_indices_add(sim->lone, a);
    else
      tr_indices_add(sim->led, a);
  return n_clumps;
}

static void add_on_anchor(TrSim *sim, TrElementType type, guint source, guint anchor, guint times)
{
  tr_sim_add_element(sim, type, source, &on_one, &anchor, NULL);
  g_array_index(sim->problem->constraints, TrConstraint, sim->elements->len - 1).n_rows =
      times * sim->state->system->anchors[anchor].freedoms;
}

static void add_to_anchors(TrSim *sim)
{
  const TrSystem *system = sim->state->system;
  const TrWorld *world = &sim->spell->loading->world;
  const guint n_contacts =
      MIN(world->obstacles->len + (world->has_floor ? 1 : 0), TR_MOST_CONTACTS);
  for (guint a = 0; a < system->n_anchors; a++) {
    if (sim->clump_of[a] == TR_NONE)
      continue;
    add_on_anchor(sim, TR_ELEMENT_INERTIA, a, a, 1);
    if (n_contacts > 0 && !system->anchors[a].is_hidden)
      add_on_anchor(sim, TR_ELEMENT_CONTACTS, a, a, n_contacts);
  }
  for (guint i = 0; i < sim->spell->n_grabs; i++)
    if (sim->clump_of[sim->spell->grabs[i].anchor] != TR_NONE)
      add_on_anchor(sim, TR_ELEMENT_GRAB, i, sim->spell->grabs[i].anchor, 1);
}

/* Where nothing has mass, each anchor has a kilogram. */
static void measure_clump(TrSim *sim, TrClump *clump, TrIndices anchors)
{
  const TrState *state = sim->state;
  double extent = 0;
  clump->shortest = INFINITY;
  for (guint i = 0; i < anchors.n; i++) {
    const guint a = anchors.items[i];
    const guint island = state->system->anchor_island[a];
    clump->heaviest = fmax(clump->heaviest, sim->support[a]);
    clump->size = fmax(clump->size, tr_distance(sim->at[a], sim->at[anchors.items[0]]));
    extent = fmax(extent, tr_length(sim->at[a]));
    if (state->system->islands[island].constraints.n == 0)
      continue;
    clump->size = fmax(clump->size, state->islands[island].size);
    clump->shortest = fmin(clump->shortest, state->islands[island].shortest);
  }
  clump->size = clump->size > 0 ? clump->size : fmax(extent, 1);
  clump->shortest = CLAMP(clump->shortest, 1e-3 * clump->size, clump->size);
  clump->tolerance = 1e-11 * clump->shortest + 1e-14 * extent;
  if (clump->heaviest > 0)
    return;
  clump->heaviest = 1;
  for (guint i = 0; i < anchors.n; i++)
    sim->kilograms[anchors.items[i]] = sim->support[anchors.items[i]] = 1;
}

static void make_clumps(TrSim *sim, guint n_clumps)
{
  const guint n = sim->state->system->n_anchors;
  const TrSystem layout = {.anchors = sim->state->system->anchors,
                           .constraints =
                               &g_array_index(sim->problem->constraints, TrConstraint, 0)};
  g_autoptr(GArray) entries = tr_entries_new();
  for (guint a = 0; a < n; a++)
    if (sim->clump_of[a] != TR_NONE)
      tr_entries_add(entries, 2 * sim->clump_of[a], a);
  for (guint i = 0; i < sim->elements->len; i++)
    tr_entries_add(entries, 2 * sim->clump_of[first_loose(sim, &layout.constraints[i])] + 1, i);
  TrLists lists; /* of each clump's anchors, and then its elements */
  tr_lists_init(&lists, 2 * n_clumps, entries);
  g_autofree guint *scratch = tr_index_map_new(n);
  for (guint i = 0; i < n_clumps; i++) {
    TrBlock *block = tr_block_new(&layout, tr_lists_get(&lists, 2 * i),
                                  tr_lists_get(&lists, 2 * i + 1), scratch);
    TrClump clump = {.impulses = tr_impulses_make(block, sim->memory)};
    measure_clump(sim, &clump, tr_lists_get(&lists, 2 * i));
    clump.impulses.tolerance = 1e-2 * clump.tolerance;
    g_ptr_array_add(sim->blocks, block);
    g_array_append_val(sim->clumps, clump);
  }
  tr_lists_clear(&lists);
}

void tr_sim_plan(TrSim *sim)
{
  const TrSystem *system = sim->state->system;
  g_array_append_vals(sim->problem->anchors, system->anchors, system->n_anchors);
  tr_sim_add_constraints(sim);
  weigh_anchors(sim);
  choose_step(sim);
  const guint n_clumps = number_clumps(sim);
  add_to_anchors(sim);
  make_clumps(sim, n_clumps);
  for (guint i = 0; i < sim->lone->len; i++)
    if (sim->kilograms[g_array_index(sim->lone, guint, i)] == 0)
      sim->kilograms[g_array_index(sim->lone, guint, i)] = 1;
}
