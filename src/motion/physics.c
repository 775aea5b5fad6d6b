#include "src/motion/physics.h"

#include "src/kinds/grab.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

enum { TRAIL_SECONDS = 5, MOST_TRAIL_POINTS = 20000 };

static void clear_hand(gpointer hand)
{
  g_array_unref(((TrHand *)hand)->places);
}

GArray *tr_hands_new(const TrDocument *scene, const TrDirector *director)
{
  GArray *hands = g_array_new(FALSE, FALSE, sizeof(TrHand));
  g_array_set_clear_func(hands, clear_hand);
  TR_FOREACH_RECORD (grab, scene) {
    if (grab->kind != &tr_kind_grab)
      continue;
    const TrHand hand = {grab->operands[0],
                         tr_director_first_frame(director, grab->operands[0]) +
                             floor(tr_record_number(grab, TR_GRAB_FRAME)),
                         g_array_new(FALSE, FALSE, sizeof(TrVec3))};
    for (guint i = 0; i < tr_grab_length(grab); i++)
      g_array_append_vals(hand.places, (TrVec3[]){tr_grab_place(grab, i)}, 1);
    g_array_append_val(hands, hand);
  }
  return hands;
}

/* A mass that keys switch on sets out as fast as it was being moved. */
TrOutset tr_outset_make(const TrTake *take)
{
  const TrLoading *loading = &take->act->compiled->loading;
  const TrState *state = take->state;
  const TrSystem *system = state->system;
  if (loading->masses->len + loading->pulled->len == 0 && !take->has_switches)
    return (TrOutset){0};
  return (TrOutset){take->frame, system->n_anchors, system->n_values,
                    g_memdup2(state->at, (system->n_anchors + 1) * sizeof(TrVec3)),
                    g_memdup2(state->values, (system->n_values + 1) * sizeof(double))};
}

void tr_outset_clear(TrOutset *outset)
{
  g_free(outset->at);
  g_free(outset->values);
}

static GArray *list_grabs(const TrTake *take, double from)
{
  GArray *grabs = g_array_new(FALSE, FALSE, sizeof(TrGrab));
  for (guint i = 0; i < take->hands->len; i++) {
    const TrHand *hand = &g_array_index(take->hands, TrHand, i);
    if (from < hand->frame || from - hand->frame + 1 >= hand->places->len)
      continue;
    const TrVec3 *places = &g_array_index(hand->places, TrVec3, (guint)(from - hand->frame));
    const TrGrab grab = {take->act->compiled->anchor_of[hand->point], places[0],
                         tr_lerp(places[0], places[1], take->frame - from)};
    g_array_append_val(grabs, grab);
  }
  return grabs;
}

/* One that was too weak runs on from where it got to. */
static void hold_back_drivers(const TrTake *take, const TrLoading *loading)
{
  for (guint i = 0; i < loading->strengths->len; i++) {
    const TrConstraint *driver =
        &take->state->system
             ->constraints[g_array_index(loading->strengths, TrStrength, i).constraint];
    for (guint k = 0; k < take->running->len; k++)
      if (g_array_index(take->running, TrRunning, k).record == driver->owner)
        g_array_index(take->running, TrRunning, k).value =
            take->state->values[driver->value] /
            (driver->relation->quantity == TR_QUANTITY_ANGLE ? TR_DEGREE : 1);
  }
}

static void lay_trails(TrTake *take)
{
  const TrIndices pens = tr_indices_of(take->act->compiled->pens);
  gboolean is_loose = FALSE;
  for (guint i = 0; i < pens.n; i++)
    is_loose |= take->momentum->looseness.is_loose[pens.items[i]];
  g_autoptr(GBytes) last = g_steal_pointer(&take->trails);
  if (!is_loose)
    return;
  const gsize row = pens.n * sizeof(TrVec3);
  const gsize size = last && g_bytes_get_size(last) % row == 0 ? g_bytes_get_size(last) : 0;
  const gsize kept = MIN(size, row * (gsize)fmin(TRAIL_SECONDS * take->score->fps,
                                                 (double)MOST_TRAIL_POINTS / pens.n));
  GByteArray *trails = g_byte_array_sized_new((guint)(kept + row));
  if (kept > 0)
    g_byte_array_append(trails, (const guint8 *)g_bytes_get_data(last, NULL) + size - kept,
                        (guint)kept);
  for (guint i = 0; i < pens.n; i++)
    g_byte_array_append(trails, (const guint8 *)&take->state->at[pens.items[i]], sizeof(TrVec3));
  take->trails = g_byte_array_free_to_bytes(trails);
}

TrTravel *tr_take_trails(const TrTake *take)
{
  const TrIndices pens = tr_indices_of(take->act->compiled->pens);
  if (!take->trails || pens.n == 0)
    return NULL;
  gsize size = 0;
  const TrVec3 *places = g_bytes_get_data(take->trails, &size);
  TrTravel *travel = tr_travel_new();
  for (guint i = 0; i < pens.n; i++)
    g_array_append_val(travel->traces,
                       ((TrTrace){pens.items[i], g_array_new(FALSE, FALSE, sizeof(TrVec3))}));
  for (gsize i = 0; i < size / sizeof(TrVec3); i++)
    g_array_append_val(g_array_index(travel->traces, TrTrace, i % pens.n).points, places[i]);
  return travel;
}

/* By anchor: those of actors that are not alive. */
static gboolean *list_frozen(const TrTake *take, const TrBlocking *blocking)
{
  const TrSystem *system = take->state->system;
  gboolean *is_frozen = g_new0(gboolean, system->n_anchors + 1);
  for (guint a = 0; a < system->n_anchors; a++)
    is_frozen[a] = !tr_blocking_of_anchor(blocking, take->act->compiled, a).is_alive;
  for (const TrBone *bone = system->bones; bone < system->bones + system->n_bones; bone++)
    for (guint k = 0; k < bone->tripod.n_anchors; k++)
      is_frozen[bone->tripod.anchors[k]] |= !tr_blocking_presence(blocking, bone->owner).is_alive;
  return is_frozen;
}

char *tr_take_simulate(TrTake *take, const TrOutset *outset, const TrLoading *loading,
                       const gboolean *is_animated)
{
  const TrSystem *system = take->state->system;
  if (!outset->at || take->frame <= outset->frame || outset->n_anchors != system->n_anchors)
    return NULL;
  g_autoptr(GArray) grabs = list_grabs(take, outset->frame);
  g_autoptr(TrBlocking) blocking = tr_director_block(take->score->director, outset->frame);
  g_autofree gboolean *is_frozen = list_frozen(take, blocking);
  g_auto(TrWorld) world = tr_blocking_world(blocking, take->act->compiled, &loading->world);
  TrLoading living = *loading;
  living.world = world;
  const TrSpell spell = {.start = outset->frame / take->score->fps,
                         .seconds = (take->frame - outset->frame) / take->score->fps,
                         .at = outset->at,
                         .values = outset->n_values == system->n_values ? outset->values
                                                                        : take->state->values,
                         .momentum = take->momentum,
                         .loading = &living,
                         .is_animated = is_animated,
                         .is_frozen = is_frozen,
                         .grabs = (const TrGrab *)(gconstpointer)grabs->data,
                         .n_grabs = grabs->len};
  TrDynamicsOutcome outcome = TR_DYNAMICS_SOUND;
  TrMomentum *momentum = tr_dynamics_run(take->state, &spell, &outcome);
  tr_momentum_unref(take->momentum);
  take->momentum = momentum;
  hold_back_drivers(take, loading);
  lay_trails(take);
  if (outcome == TR_DYNAMICS_RUNAWAY)
    return g_strdup(_(
        "Something would fly out of range, and was stopped. Check the forces against the masses"));
  return outcome == TR_DYNAMICS_JAMMED
             ? g_strdup(_("It is jammed: the constraints cannot hold while it keeps clear of the "
                          "floor and the obstacles, or is pulled in"))
             : NULL;
}
