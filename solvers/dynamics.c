#include "solvers/sim.h"
#include "solvers/workspace.h"

#include <string.h>

/* How quickly a grabbed anchor closes on the hand, by the second. */
#define GRAB_RATE 30.0
#define FARTHEST 1e12

static void clear_momentum(TrMomentum *momentum)
{
  g_free(momentum->velocity);
  g_free(momentum->trend);
  g_free(momentum->tautness);
  g_array_unref(momentum->pulls);
  tr_looseness_clear(&momentum->looseness);
}

TrMomentum *tr_momentum_ref(TrMomentum *momentum)
{
  return momentum ? g_atomic_rc_box_acquire(momentum) : NULL;
}

void tr_momentum_unref(TrMomentum *momentum)
{
  if (momentum)
    g_atomic_rc_box_release_full(momentum, (GDestroyNotify)clear_momentum);
}

gboolean tr_momentum_was_loose(const TrMomentum *momentum, guint anchor)
{
  return momentum && anchor < momentum->n_anchors && momentum->looseness.is_loose[anchor];
}

static TrMomentum *first_momentum(const TrSystem *system, const TrSpell *spell,
                                  TrLooseness looseness)
{
  const TrMomentum *last = spell->momentum;
  const guint n = system->n_anchors;
  TrMomentum *momentum = g_atomic_rc_box_new(TrMomentum);
  *momentum = (TrMomentum){.n_anchors = n,
                           .velocity = g_new0(TrVec3, n + 1),
                           .trend = g_new0(TrVec3, n + 1),
                           .tautness = g_new0(double, n + 1),
                           .pulls = g_array_new(FALSE, FALSE, sizeof(TrShortfall)),
                           .looseness = looseness};
  for (guint a = 0; last && a < MIN(n, last->n_anchors); a++) {
    momentum->velocity[a] = last->velocity[a];
    momentum->trend[a] = last->trend[a];
    momentum->tautness[a] = last->tautness[a];
  }
  for (guint i = 0; i < spell->loading->masses->len; i++) {
    const TrMass *mass = &g_array_index(spell->loading->masses, TrMass, i);
    if (tr_length(mass->velocity) > 0 && looseness.is_loose[mass->anchors[0]] &&
        !tr_momentum_was_loose(last, mass->anchors[0]))
      momentum->velocity[mass->anchors[0]] = tr_anchor_is_planar(system->anchors[mass->anchors[0]])
                                                 ? tr_flat(mass->velocity)
                                                 : mass->velocity;
  }
  return momentum;
}

TrVec3 tr_sim_grab_velocity(const TrSim *sim, const TrGrab *grab)
{
  const TrVec3 hand = tr_lerp(grab->from, grab->to, (double)sim->step / sim->n_steps);
  return tr_add_scaled(tr_scale(tr_sub(grab->to, grab->from), 1 / sim->spell->seconds),
                       tr_sub(hand, sim->at[grab->anchor]), GRAB_RATE);
}

/* Springs are many, so they do not go through their function. */
static void exert_spring(const TrSim *sim, const TrForce *spring, const TrVec3 *at)
{
  const double metres = sim->spell->loading->metres;
  const guint a = spring->anchors[0];
  const guint b = spring->anchors[1];
  const TrVec3 span = tr_sub(at[b], at[a]);
  const double length = tr_length(span);
  const TrVec3 along = length > 0 ? tr_scale(span, 1 / length) : tr_axis(0);
  const double rate = tr_dot(along, tr_sub(sim->momentum->velocity[b], sim->momentum->velocity[a]));
  const TrVec3 pull =
      tr_scale(along, tr_spring_tension(spring->values, spring->exert == tr_exert_cord,
                                        length * metres, rate * metres));
  sim->force[a] = tr_add(sim->force[a], pull);
  sim->force[b] = tr_sub(sim->force[b], pull);
}

static void exert_forces(const TrSim *sim, const TrVec3 *at)
{
  const double metres = sim->spell->loading->metres;
  memset(sim->force, 0, sim->state->system->n_anchors * sizeof(TrVec3));
  for (guint i = 0; i < sim->forces->len; i++) {
    const TrForce *force = &g_array_index(sim->forces, TrForce, i);
    if (tr_force_is_spring(force)) {
      exert_spring(sim, force, at);
      continue;
    }
    TrVec3 places[2];
    TrVec3 velocities[2];
    TrVec3 on[2];
    for (guint end = 0; end < 2; end++) {
      places[end] = tr_scale(at[force->anchors[end]], metres);
      velocities[end] = tr_scale(sim->momentum->velocity[force->anchors[end]], metres);
    }
    force->exert(force->values, places, velocities, on);
    for (guint end = 0; end < 2; end++)
      sim->force[force->anchors[end]] = tr_add(sim->force[force->anchors[end]], on[end]);
  }
}

/* Over half a step. Numbers feel none. */
static TrVec3 gain_of(const TrSim *sim, const TrVec3 *at, guint anchor, TrVec3 velocity, double now)
{
  const TrAnchor own = sim->state->system->anchors[anchor];
  const TrVec3 acceleration =
      tr_world_acceleration(sim->lapse.world, at, at[anchor], velocity, now, sim->h / 2);
  return tr_scale(own.freedoms == 3 ? acceleration : tr_flat(acceleration),
                  !tr_anchor_is_number(own) ? sim->h / 2 : 0);
}

static void kick_lone(const TrSim *sim, const TrVec3 *at, double now)
{
  const double scale = sim->h / (2 * sim->spell->loading->metres);
  TrVec3 *velocity = sim->momentum->velocity;
  for (guint i = 0; i < sim->lone->len; i++) {
    const guint a = g_array_index(sim->lone, guint, i);
    velocity[a] = tr_add_scaled(tr_add(velocity[a], gain_of(sim, at, a, velocity[a], now)),
                                sim->force[a], scale / sim->kilograms[a]);
    velocity[a].z = sim->state->system->anchors[a].freedoms == 3 ? velocity[a].z : 0;
  }
}

static void carry_lone(const TrSim *sim)
{
  for (guint i = 0; i < sim->spell->n_grabs; i++) {
    const TrGrab *grab = &sim->spell->grabs[i];
    if (sim->looseness.is_loose[grab->anchor] && sim->clump_of[grab->anchor] == TR_NONE)
      sim->momentum->velocity[grab->anchor] = tr_sim_grab_velocity(sim, grab);
  }
  for (guint i = 0; i < sim->lone->len; i++) {
    const guint a = g_array_index(sim->lone, guint, i);
    TrVec3 at = sim->at[a];
    tr_lapse_carry(&sim->lapse, a, &at, &sim->momentum->velocity[a]);
    sim->next[a] = sim->state->system->anchors[a].freedoms == 3 ? at : tr_flat(at);
  }
}

/* Led anchors go in straight lines. Loose ones get a guess, for any obstacle that they carry. */
static void lead(const TrSim *sim)
{
  const double fraction = (sim->step + 1.0) / sim->n_steps;
  for (guint a = 0; a < sim->state->system->n_anchors; a++)
    sim->next[a] = sim->looseness.is_loose[a]
                       ? tr_add_scaled(sim->at[a], sim->momentum->velocity[a], sim->h)
                       : tr_lerp(sim->spell->at[a], sim->state->at[a], fraction);
}

static void find_drifts(const TrSim *sim, const TrVec3 *at, double now)
{
  const TrVec3 *velocity = sim->momentum->velocity;
  for (guint a = 0; a < sim->state->system->n_anchors && sim->clumps->len > 0; a++) {
    const TrVec3 coasting =
        at == sim->at ? velocity[a] : tr_scale(tr_sub(sim->next[a], sim->at[a]), 1 / sim->h);
    sim->drift[a] = tr_scale(tr_add(coasting, gain_of(sim, at, a, coasting, now)), sim->h);
    sim->lagged[a] = sim->looseness.is_loose[a] ? sim->next[a] : sim->at[a];
  }
}

static void take_step(TrSim *sim)
{
  const double now = sim->spell->start + sim->step * sim->h;
  sim->lapse = (TrLapse){&sim->spell->loading->world, sim->at, sim->next, now, sim->h};
  lead(sim);
  find_drifts(sim, sim->at, now);
  for (guint i = 0; i < sim->clumps->len; i++)
    tr_clump_move(sim, &g_array_index(sim->clumps, TrClump, i));
  kick_lone(sim, sim->at, now);
  carry_lone(sim);

  for (guint i = 0; i < sim->led->len; i++) {
    const guint a = g_array_index(sim->led, guint, i);
    sim->momentum->velocity[a] = tr_scale(tr_sub(sim->next[a], sim->at[a]), 1 / sim->h);
  }
  exert_forces(sim, sim->next);
  find_drifts(sim, sim->next, now + sim->h);
  for (guint i = 0; i < sim->clumps->len; i++)
    tr_clump_settle(sim, &g_array_index(sim->clumps, TrClump, i));
  kick_lone(sim, sim->next, now + sim->h);
  TrVec3 *last = sim->at;
  sim->at = sim->next;
  sim->next = last;
}

static gboolean is_sane(const TrSim *sim)
{
  for (guint a = 0; a < sim->state->system->n_anchors; a++)
    if (!(tr_length(sim->at[a]) < FARTHEST && tr_length(sim->momentum->velocity[a]) < FARTHEST))
      return FALSE;
  return TRUE;
}

static void start_springs(TrSim *sim, TrClump *clump)
{
  TR_FOREACH_ELEMENT (each, sim, clump) {
    if (each.element->type != TR_ELEMENT_SPRING)
      continue;
    const guint *ends = each.constraint->anchors;
    each.element->stretching =
        sim->h * tr_dot(tr_unit(tr_sub(sim->at[ends[1]], sim->at[ends[0]])),
                        tr_sub(sim->momentum->velocity[ends[1]], sim->momentum->velocity[ends[0]]));
  }
}

static void simulate(TrSim *sim)
{
  tr_sim_plan(sim);
  exert_forces(sim, sim->at);
  for (guint i = 0; i < sim->clumps->len; i++) {
    tr_clump_linearise(sim, &g_array_index(sim->clumps, TrClump, i), sim->at, TRUE);
    start_springs(sim, &g_array_index(sim->clumps, TrClump, i));
  }
  for (; sim->step < sim->n_steps && (sim->clumps->len == 0 || is_sane(sim)); sim->step++)
    take_step(sim);
  TrState *state = sim->state;
  if (is_sane(sim))
    tr_sim_store_values(sim);
  else
    sim->outcome = TR_DYNAMICS_RUNAWAY;
  for (guint a = 0; a < state->system->n_anchors; a++) {
    if (sim->outcome == TR_DYNAMICS_RUNAWAY) {
      sim->momentum->velocity[a] = sim->momentum->trend[a] = tr_vec(0, 0, 0);
      sim->momentum->tautness[a] = 0;
    } else if (sim->looseness.is_loose[a]) {
      state->at[a] = sim->at[a];
      state->islands[state->system->anchor_island[a]].lead = TR_NONE;
    }
  }
}

TrMomentum *tr_dynamics_run(TrState *state, const TrSpell *spell, TrDynamicsOutcome *outcome)
{
  const guint n = state->system->n_anchors;
  const TrLooseness looseness =
      tr_looseness_find(state, spell->loading, spell->is_animated, spell->is_frozen);
  TrMomentum *momentum = first_momentum(state->system, spell, looseness);
  *outcome = TR_DYNAMICS_SOUND;
  if (looseness.n_loose == 0) {
    for (guint a = 0; a < n; a++)
      momentum->velocity[a] = tr_scale(tr_sub(state->at[a], spell->at[a]), 1 / spell->seconds);
    return momentum;
  }
  g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func((GDestroyNotify)tr_block_free);
  g_autoptr(GArray) lone = tr_indices_new();
  g_autoptr(GArray) led = tr_indices_new();
  g_autoptr(GArray) forces = g_array_new(FALSE, FALSE, sizeof(TrForce));
  g_autoptr(GArray) clumps = g_array_new(FALSE, FALSE, sizeof(TrClump));
  g_autoptr(GArray) elements = g_array_new(FALSE, FALSE, sizeof(TrElement));
  g_autoptr(TrProblem) problem = tr_problem_new();
  TrSim sim = {.spell = spell,
               .state = state,
               .looseness = looseness,
               .momentum = momentum,
               .at = memcpy(TR_ALLOCATE(memory, TrVec3, n), spell->at, n * sizeof(TrVec3)),
               .next = TR_ALLOCATE(memory, TrVec3, n),
               .lagged = TR_ALLOCATE(memory, TrVec3, n),
               .force = TR_ALLOCATE(memory, TrVec3, n),
               .drift = TR_ALLOCATE(memory, TrVec3, n),
               .kilograms = TR_ALLOCATE(memory, double, n),
               .support = TR_ALLOCATE(memory, double, n),
               .clump_of = TR_ALLOCATE(memory, guint, n),
               .lone = lone,
               .led = led,
               .forces = forces,
               .clumps = clumps,
               .problem = problem,
               .elements = elements,
               .blocks = blocks,
               .memory = memory};
  simulate(&sim);
  *outcome = sim.outcome;
  return momentum;
}
