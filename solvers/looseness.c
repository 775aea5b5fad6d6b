#include "solvers/looseness.h"

#include "solvers/bone.h"
#include "solvers/linear.h"

gboolean *tr_limp_bones(const TrBone *bones, guint n_bones, const TrLoading *loading)
{
  gboolean *is_limp = g_new0(gboolean, n_bones + 1);
  for (guint b = 0; b < n_bones; b++)
    is_limp[b] = tr_indices_contain(tr_indices_of(loading->limp), bones[b].owner) ||
                 (bones[b].parent != TR_NONE && is_limp[bones[b].parent]);
  return is_limp;
}

/* Each is of the bone itself, and then of it or any below. */
typedef struct {
  gboolean has_mass, carries_mass;
  gboolean is_animated, carries_animation;
} Traits;

static void note_goals(const TrSystem *system, Traits *traits)
{
  g_autofree gboolean *is_sought = g_new0(gboolean, system->n_anchors + 1);
  for (guint g = 0; g < system->n_goals; g++)
    is_sought[system->goals[g].anchor] |= system->goals[g].weight > 0;
  for (guint b = system->n_bones; b-- > 0;) {
    const TrBone *bone = &system->bones[b];
    is_sought[bone->head] |= is_sought[bone->tail];
    if (bone->parent != TR_NONE)
      is_sought[system->bones[bone->parent].tail] |= is_sought[bone->tail];
    traits[b].is_animated |= is_sought[bone->tail];
  }
}

static Traits *traits_of(const TrSystem *system, const TrLoading *loading,
                         const gboolean *is_animated)
{
  Traits *traits = g_new0(Traits, system->n_bones + 1);
  g_autofree gboolean *is_limp = tr_limp_bones(system->bones, system->n_bones, loading);
  g_autofree gboolean *is_weighted = g_new0(gboolean, system->n_anchors + 1);
  for (guint i = 0; i < loading->masses->len; i++) {
    const TrMass *mass = &g_array_index(loading->masses, TrMass, i);
    if (mass->bone != TR_NONE)
      traits[mass->bone].has_mass = TRUE;
    else
      is_weighted[mass->anchors[0]] |= mass->anchors[0] == mass->anchors[1];
  }
  note_goals(system, traits);
  for (guint b = system->n_bones; b-- > 0;) {
    Traits *own = &traits[b];
    own->has_mass |= is_weighted[system->bones[b].tail];
    own->is_animated = !is_limp[b] && (own->is_animated || (is_animated && is_animated[b]));
    own->carries_mass |= own->has_mass;
    own->carries_animation |= own->is_animated;
    if (system->bones[b].parent == TR_NONE)
      continue;
    traits[system->bones[b].parent].carries_mass |= own->carries_mass;
    traits[system->bones[b].parent].carries_animation |= own->carries_animation;
  }
  return traits;
}

/* A bone is led while no joint from the root down to it swings. So is the root's head, in a figure
 * that is animated. */
static void lead_bones(const TrSystem *system, const Traits *traits, TrLooseness *self)
{
  g_autofree gboolean *is_led = g_new0(gboolean, system->n_bones + 1);
  for (guint b = 0; b < system->n_bones; b++) {
    const TrBone *bone = &system->bones[b];
    const Traits own = traits[b];
    self->swings[b] =
        !own.is_animated && (own.has_mass || (own.carries_mass && !own.carries_animation));
    if (bone->parent == TR_NONE ? own.carries_animation && !self->swings[b] : is_led[bone->parent])
      self->is_loose[bone->head] = FALSE;
    is_led[b] = !self->is_loose[bone->head] && (bone->parent == TR_NONE || is_led[bone->parent]) &&
                (!self->swings[b] || bone->joint == TR_JOINT_RIGID);
    if (!is_led[b])
      continue;
    self->is_loose[bone->tail] = FALSE;
    for (guint k = 0; k < TR_TRIPOD_ANCHORS; k++)
      self->is_loose[bone->tripod.anchors[k]] = FALSE;
  }
}

static gboolean has_freedom(TrState *state, const TrLoading *loading, guint index)
{
  const TrIsland *island = &state->system->islands[index];
  for (guint i = 0; i < loading->strengths->len; i++)
    if (state->system
            ->constraint_island[g_array_index(loading->strengths, TrStrength, i).constraint] ==
        index)
      return TRUE;
  if (!state->islands[index].holds || island->whole->n_rows < island->whole->n_columns)
    return state->islands[index].holds;
  tr_island_set_stops(state, index, FALSE);
  return tr_linear_make(state, index).n_free > 0;
}

typedef struct {
  TrState *state;
  const TrLoading *loading;
  const gboolean *may_move;
  gboolean *is_reached; /* by anchor */
  gint8 *freedom;       /* by island: 1 if it has any, -1 if not, and 0 until that is known */
  GArray *queue;
} Flood;

static void reach(const Flood *flood, guint anchor)
{
  if (!flood->may_move[anchor] || flood->is_reached[anchor])
    return;
  const guint island = flood->state->system->anchor_island[anchor];
  if (flood->freedom[island] == 0)
    flood->freedom[island] = has_freedom(flood->state, flood->loading, island) ? 1 : -1;
  flood->is_reached[anchor] = flood->freedom[island] > 0;
  if (flood->is_reached[anchor])
    tr_indices_add(flood->queue, anchor);
}

static void reach_from_masses(const Flood *flood)
{
  const TrLoading *loading = flood->loading;
  for (guint i = 0; i < loading->masses->len; i++)
    for (guint end = 0; end < 2; end++)
      reach(flood, g_array_index(loading->masses, TrMass, i).anchors[end]);
  for (guint i = 0; i < loading->pulled->len; i++) {
    const TrPulled *pulled = &g_array_index(loading->pulled, TrPulled, i);
    for (guint k = 0; k < pulled->relation->n_anchors; k++)
      reach(flood, pulled->anchors[k]);
  }
}

static void spread(const Flood *flood)
{
  const TrSystem *system = flood->state->system;
  g_autoptr(GArray) ends = tr_entries_new();
  for (guint i = 0; i < flood->loading->forces->len; i++) {
    const TrForce *force = &g_array_index(flood->loading->forces, TrForce, i);
    for (guint end = 0; end < 2 && tr_force_is_spring(force); end++)
      tr_entries_add(ends, force->anchors[end], force->anchors[1 - end]);
  }
  TrLists sprung;
  tr_lists_init(&sprung, system->n_anchors, ends);
  for (guint next = 0; next < flood->queue->len; next++) {
    const guint anchor = g_array_index(flood->queue, guint, next);
    const TrIndices others = tr_lists_get(&sprung, anchor);
    const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
    for (guint i = 0; i < others.n; i++)
      reach(flood, others.items[i]);
    for (guint i = 0; i < on.n; i++)
      for (guint k = 0; k < system->constraints[on.items[i]].relation->n_anchors; k++)
        reach(flood, system->constraints[on.items[i]].anchors[k]);
  }
  tr_lists_clear(&sprung);
}

TrLooseness tr_looseness_find(TrState *state, const TrLoading *loading, const gboolean *is_animated,
                              const gboolean *is_frozen)
{
  const TrSystem *system = state->system;
  TrLooseness self = {g_new0(gboolean, system->n_anchors + 1),
                      g_new0(gboolean, system->n_bones + 1), 0};
  if (loading->masses->len + loading->pulled->len == 0)
    return self;
  for (guint a = 0; a < system->n_anchors; a++)
    self.is_loose[a] = system->anchor_pin[a] == TR_NONE && !(is_frozen && is_frozen[a]);
  g_autofree Traits *traits = traits_of(system, loading, is_animated);
  lead_bones(system, traits, &self);
  g_autofree gboolean *may_move = self.is_loose;
  g_autofree gint8 *freedom = g_new0(gint8, system->n_islands + 1);
  g_autoptr(GArray) queue = tr_indices_new();
  self.is_loose = g_new0(gboolean, system->n_anchors + 1);
  const Flood flood = {state, loading, may_move, self.is_loose, freedom, queue};
  reach_from_masses(&flood);
  spread(&flood);
  self.n_loose = queue->len;
  return self;
}

void tr_looseness_clear(TrLooseness *looseness)
{
  g_free(looseness->is_loose);
  g_free(looseness->swings);
}

gboolean tr_moves_by_force(TrState *state, const TrLoading *loading)
{
  g_auto(TrLooseness) looseness = tr_looseness_find(state, loading, NULL, NULL);
  return looseness.n_loose > 0;
}
