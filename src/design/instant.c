#include "src/design/instant.h"

#include "solvers/move.h"

#include <string.h>

/* How far apart the poses are that stand in for a singular one: radians, or a fraction of a length.
 */
#define SIDESTEP 0.02

TrInstant *tr_instant_new(const TrLoading *loading, const TrState *state, const GArray *drivers,
                          double tempo)
{
  const TrSystem *system = state->system;
  TrInstant *self = g_new(TrInstant, 1);
  *self = (TrInstant){.state = tr_state_copy(state),
                      .loading = tr_loading_share(loading),
                      .drivers = g_array_new(FALSE, FALSE, sizeof(TrDriver)),
                      .tempo = tempo,
                      .rates = tr_rates_make(system),
                      .statics = tr_statics_make(system),
                      .applied = g_new0(TrVec3, system->n_anchors + 1),
                      .efforts = g_new0(double, system->n_constraints + 1),
                      .paces = g_new0(TrPace, system->n_constraints + 1),
                      .usual_slackness = g_new0(guint, system->n_islands + 1)};
  for (guint i = 0; drivers && i < drivers->len; i++) {
    const TrDriver *driver = &g_array_index(drivers, TrDriver, i);
    g_array_append_vals(self->drivers, driver, 1);
    self->paces[driver->constraint].speed = driver->speed;
  }
  return self;
}

TrInstant *tr_instant_new_driven(const TrLoading *loading, const TrState *state,
                                 const TrDriver *driver)
{
  g_autoptr(GArray) alone =
      g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(TrDriver)), driver, 1);
  g_array_index(alone, TrDriver, 0).speed = 1;
  return tr_instant_new(loading, state, alone, driver->speed);
}

void tr_instant_free(TrInstant *self)
{
  tr_state_free(self->state);
  tr_loading_clear(&self->loading);
  g_array_unref(self->drivers);
  tr_rates_clear(&self->rates);
  tr_statics_clear(&self->statics);
  g_free(self->applied);
  g_free(self->efforts);
  g_free(self->paces);
  g_free(self->usual_slackness);
  g_free(self);
}

/* At rest all is still, even what could not be driven. */
static TrVec3 at_tempo(TrVec3 rate, double factor)
{
  return factor == 0 ? tr_vec(0, 0, 0) : tr_scale(rate, factor);
}

TrVec3 tr_instant_rate(const TrInstant *self, guint anchor)
{
  return tr_scale(self->rates.velocity[anchor], self->rates.is_loose[anchor] ? NAN : 1);
}

TrVec3 tr_instant_velocity(const TrInstant *self, guint anchor)
{
  return at_tempo(tr_instant_rate(self, anchor), self->tempo);
}

TrVec3 tr_instant_acceleration(const TrInstant *self, guint anchor)
{
  return at_tempo(
      tr_scale(self->rates.acceleration[anchor], self->rates.is_loose[anchor] ? NAN : 1),
      self->tempo * self->tempo);
}

void tr_instant_exert(const TrInstant *self, const TrForce *force, TrVec3 *on)
{
  TrVec3 at[2];
  TrVec3 velocity[2];
  for (guint end = 0; end < 2; end++) {
    at[end] = tr_scale(self->state->at[force->anchors[end]], self->loading.metres);
    velocity[end] =
        at_tempo(self->rates.velocity[force->anchors[end]], self->tempo * self->loading.metres);
  }
  force->exert(force->values, at, velocity, on);
}

/* D'Alembert: inertia counts as a force of -m a. */
static void apply_loading(TrInstant *self)
{
  const TrLoading *loading = &self->loading;
  memset(self->applied, 0, self->state->system->n_anchors * sizeof(TrVec3));
  for (guint i = 0; i < loading->forces->len; i++) {
    const TrForce *force = &g_array_index(loading->forces, TrForce, i);
    TrVec3 on[2];
    tr_instant_exert(self, force, on);
    for (guint end = 0; end < 2; end++)
      self->applied[force->anchors[end]] = tr_add(self->applied[force->anchors[end]], on[end]);
  }
  for (guint i = 0; i < loading->masses->len; i++) {
    const TrMass mass = g_array_index(loading->masses, TrMass, i);
    TrVec3 felt = {0};
    for (guint end = 0; end < 2; end++) {
      const TrVec3 acceleration =
          at_tempo(self->rates.acceleration[mass.anchors[end]], self->tempo * self->tempo);
      felt = tr_add_scaled(felt, tr_add(acceleration, tr_vec(0, loading->world.gravity, 0)),
                           mass.shares[end] * loading->metres);
    }
    for (guint end = 0; end < 2; end++)
      self->applied[mass.anchors[end]] = tr_add(self->applied[mass.anchors[end]],
                                                at_tempo(felt, -mass.shares[end] * mass.kilograms));
  }
}

static gboolean find_forces(TrInstant *self, guint island)
{
  const TrSystem *system = self->state->system;
  const gboolean balances = tr_statics_find(&self->statics, self->state, island, self->applied);
  const TrIndices slack = system->islands[island].slack;
  for (guint i = 0; i < slack.n; i++) {
    const guint c = slack.items[i];
    const gboolean turns = system->constraints[c].relation->quantity == TR_QUANTITY_ANGLE;
    self->efforts[c] =
        tr_statics_multiplier(&self->statics, self->state, c) * (turns ? self->loading.metres : 1);
  }
  return balances;
}

/* Runs the island's drivers until they have changed by `size`, which may be negative. */
static gboolean sidestep(TrInstant *self, guint island, double size)
{
  TrState *state = self->state;
  const TrIndices slack = state->system->islands[island].slack;
  g_autofree TrChange *changes = g_new(TrChange, slack.n + 1);
  g_autofree double *from = g_new(double, slack.n + 1);
  TrMove move = {.changes = changes, .is_rough = TRUE};
  for (guint i = 0; i < slack.n; i++) {
    const guint value = state->system->constraints[slack.items[i]].value;
    from[move.n_changes] = state->values[value];
    changes[move.n_changes] =
        (TrChange){value, state->values[value] + self->paces[slack.items[i]].speed};
    move.n_changes += self->paces[slack.items[i]].speed != 0;
  }
  const double seconds = size / tr_move_size(state, &move, from);
  for (guint i = 0; i < move.n_changes; i++)
    changes[i].to = from[i] + seconds * (changes[i].to - from[i]);
  return tr_move(state, &move).outcome == TR_MOVE_ARRIVED;
}

/* The poses that were summed must give this one. Otherwise it is a sharp turn, and no crossing. */
static gboolean take_motion(TrInstant *self, guint index, const TrInstant *sum)
{
  const TrIsland *island = &self->state->system->islands[index];
  for (guint i = 0; i < island->anchors.n; i++)
    if (tr_distance(sum->state->at[island->anchors.items[i]],
                    self->state->at[island->anchors.items[i]]) >
        1e-6 * self->state->islands[index].size)
      return FALSE;
  tr_pose_copy(self->rates.velocity, sum->rates.velocity, island->anchors);
  tr_pose_copy(self->rates.acceleration, sum->rates.acceleration, island->anchors);
  for (guint i = 0; i < island->anchors.n; i++)
    self->rates.is_loose[island->anchors.items[i]] = sum->rates.is_loose[island->anchors.items[i]];
  for (guint i = 0; i < island->slack.n; i++)
    self->efforts[island->slack.items[i]] = sum->efforts[island->slack.items[i]];
  return TRUE;
}

static void add_motion(TrInstant *self, const TrIsland *island, const TrInstant *other,
                       const TrVec3 *pose, double weight)
{
  for (guint i = 0; i < island->anchors.n; i++) {
    const guint a = island->anchors.items[i];
    self->rates.velocity[a] =
        tr_add_scaled(self->rates.velocity[a], other->rates.velocity[a], weight);
    self->rates.acceleration[a] =
        tr_add_scaled(self->rates.acceleration[a], other->rates.acceleration[a], weight);
    self->state->at[a] =
        tr_add_scaled(self->state->at[a], tr_sub(other->state->at[a], pose[a]), weight);
    self->rates.is_loose[a] = other->rates.is_loose[a];
  }
  for (guint i = 0; i < island->slack.n; i++)
    self->efforts[island->slack.items[i]] += weight * other->efforts[island->slack.items[i]];
}

/* Where branches cross, as in a flat parallelogram, the equations do not tell which is being
 * followed. Rates and efforts are smooth along it, so those of three poses on each side are
 * interpolated. */
static gboolean bridge_crossing(TrInstant *self, const TrState *state, guint island,
                                guint slackness, TrDepth depth)
{
  static const double weights[] = {0.75, -0.3, 0.05};
  const TrIsland *part = &state->system->islands[island];
  g_autoptr(TrInstant) near = tr_instant_new(&self->loading, state, self->drivers, self->tempo);
  g_autoptr(TrInstant) sum = tr_instant_new(&self->loading, state, self->drivers, self->tempo);
  for (guint i = 0; i < 2 * G_N_ELEMENTS(weights); i++) {
    const guint rank = G_N_ELEMENTS(weights) - 1 - i / 2;
    tr_state_assign(near->state, state);
    if (!sidestep(near, island, (i % 2 ? SIDESTEP : -SIDESTEP) * (rank + 1)))
      return FALSE;
    if (tr_rates_find(&near->rates, near->state, island, near->paces) >= slackness && i == 0) {
      self->usual_slackness[island] = slackness;
      return FALSE;
    }
    if (depth == TR_DEPTH_FORCES) {
      apply_loading(near);
      find_forces(near, island);
    }
    add_motion(sum, part, near, state->at, weights[rank]);
  }
  return take_motion(self, island, sum);
}

void tr_instant_take(TrInstant *self, const TrState *state, TrDepth depth)
{
  const TrSystem *system = state->system;
  tr_state_assign(self->state, state);
  if (depth == TR_DEPTH_POSE)
    return;
  g_autofree gboolean *is_bridged = g_new(gboolean, system->n_islands + 1);
  for (guint island = 0; island < system->n_islands; island++) {
    const guint slackness = tr_rates_find(&self->rates, self->state, island, self->paces);
    self->usual_slackness[island] = MIN(self->usual_slackness[island], slackness);
    is_bridged[island] = slackness > self->usual_slackness[island] &&
                         bridge_crossing(self, state, island, slackness, depth);
  }
  if (depth != TR_DEPTH_FORCES)
    return;
  apply_loading(self);
  self->balances = TRUE;
  for (guint island = 0; island < system->n_islands; island++)
    self->balances &= is_bridged[island]
                          ? tr_statics_find(&self->statics, self->state, island, self->applied)
                          : find_forces(self, island);
}
