#include "src/capture/pairing.h"

#include "src/capture/words.h"

/* With fewer fingers than this, a capture's hand is only a mitten. */
enum { LEAST_FINGERS = 3 };

typedef struct {
  TrSticks sticks;
  const TrBody *body;
  GArray *words;
} Party;

typedef struct {
  Party figure, actor;
  guint *joints;
} Pairing;

static char *key_of(const Party *party, guint stick, gboolean is_exact)
{
  const TrWords *words = tr_words(party->words, stick);
  return is_exact ? g_strdup(party->sticks.items[stick].name)
                  : g_strdup_printf("%u%s", words->side, words->stem);
}

static void pair_names(const Pairing *pairing, gboolean is_exact)
{
  g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint j = pairing->actor.sticks.n; j-- > 0;)
    g_hash_table_insert(named, key_of(&pairing->actor, j, is_exact), GUINT_TO_POINTER(j));
  for (guint i = 0; i < pairing->figure.sticks.n; i++) {
    g_autofree char *key = key_of(&pairing->figure, i, is_exact);
    gpointer joint = NULL;
    if (pairing->joints[i] == TR_NONE && g_hash_table_lookup_extended(named, key, NULL, &joint))
      pairing->joints[i] = GPOINTER_TO_UINT(joint);
  }
}

static void pair(const Pairing *pairing, guint stick, guint joint)
{
  if (stick != TR_NONE)
    pairing->joints[stick] = joint;
}

/* What lies on the way to a part goes by the body, whatever it is called. */
static void forget_path(const Pairing *pairing, guint last)
{
  for (guint i = last; i != TR_NONE; i = pairing->figure.sticks.items[i].parent)
    pairing->joints[i] = TR_NONE;
}

/* How far along a path each of its sticks starts, and last where it ends, from 0 to 1. */
static double *shares_of(TrSticks sticks, TrIndices path, TrVec3 end)
{
  double *shares = g_new0(double, path.n + 1);
  for (guint i = 0; i < path.n; i++)
    shares[i + 1] =
        shares[i] + tr_distance(sticks.items[path.items[i]].head,
                                i + 1 < path.n ? sticks.items[path.items[i + 1]].head : end);
  for (guint i = 0; i <= path.n; i++)
    shares[i] = shares[path.n] > 0 ? shares[i] / shares[path.n] : (double)i / MAX(path.n, 1);
  return shares;
}

/* The sticks from the hips up to the chest, or from there to just short of the head. */
static GArray *trunk_of(const Party *party, gboolean is_neck)
{
  const TrBody *body = party->body;
  const guint head = body->head == TR_NONE ? TR_NONE : party->sticks.items[body->head].parent;
  const guint chest = body->chest == TR_NONE ? head : body->chest;
  const guint last = is_neck ? head : chest;
  return tr_sticks_path(party->sticks,
                        tr_sticks_fork(party->sticks, is_neck ? chest : body->hips, last), last);
}

static double *trunk_shares(const Party *party, const GArray *path)
{
  const guint last = g_array_index(path, guint, path->len - 1);
  return shares_of(party->sticks, tr_indices_of(path), party->sticks.items[last].tail);
}

/* Each stick follows the joint that is as far along as its own middle. */
static void pair_trunk(const Pairing *pairing, gboolean is_neck, guint instead)
{
  g_autoptr(GArray) sticks = trunk_of(&pairing->figure, is_neck);
  g_autoptr(GArray) joints = trunk_of(&pairing->actor, is_neck);
  if (joints->len == 0 && instead != TR_NONE)
    tr_indices_add(joints, instead);
  if (sticks->len == 0 || joints->len == 0)
    return;
  g_autofree double *ours = trunk_shares(&pairing->figure, sticks);
  g_autofree double *theirs = trunk_shares(&pairing->actor, joints);
  for (guint i = 0, k = 0; i < sticks->len; i++) {
    const gboolean is_chest = !is_neck && i + 1 == sticks->len;
    while (k + 1 < joints->len && (is_chest || theirs[k + 1] < (ours[i] + ours[i + 1]) / 2))
      k++;
    pair(pairing, g_array_index(sticks, guint, i), g_array_index(joints, guint, k));
  }
}

static GArray *finger_of(const Party *party, guint hand, const char *finger)
{
  GArray *sticks = tr_indices_new();
  for (guint i = hand + 1; i < party->sticks.n; i++)
    if (tr_words_say(tr_words(party->words, i), finger) &&
        !tr_words_say(tr_words(party->words, i), "inhand metacarpal palm") &&
        tr_sticks_carry(party->sticks, hand, i))
      tr_indices_add(sticks, i);
  return sticks;
}

static void pair_fingers(const Pairing *pairing, guint hand, guint their_hand)
{
  static const char *const fingers[] = {"thumb", "index", "mid", "ring", "pinky little"};
  g_autoptr(GPtrArray) theirs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  guint n_fingers = 0;
  for (guint f = 0; f < G_N_ELEMENTS(fingers); f++) {
    GArray *joints = finger_of(&pairing->actor, their_hand, fingers[f]);
    n_fingers += joints->len > 0;
    g_ptr_array_add(theirs, joints);
  }
  for (guint f = 0; f < G_N_ELEMENTS(fingers); f++) {
    g_autoptr(GArray) sticks = finger_of(&pairing->figure, hand, fingers[f]);
    const TrIndices joints = tr_indices_of(theirs->pdata[f]);
    for (guint i = 0; i < sticks->len; i++)
      pair(pairing, g_array_index(sticks, guint, i),
           i < joints.n && n_fingers >= LEAST_FINGERS ? joints.items[i] : TR_NONE);
  }
}

static void pair_limb(const Pairing *pairing, guint index)
{
  const TrBodyLimb *ours = &pairing->figure.body->limbs[index];
  const TrBodyLimb *theirs = &pairing->actor.body->limbs[index];
  pair(pairing, ours->collar, theirs->collar);
  pair(pairing, ours->upper, theirs->upper);
  pair(pairing, ours->lower, theirs->lower);
  pair(pairing, ours->end, theirs->end);
  pair(pairing, ours->toe, theirs->toe);
  if (index >= TR_FIRST_ARM && ours->end != TR_NONE && theirs->end != TR_NONE)
    pair_fingers(pairing, ours->end, theirs->end);
}

/* A figure that was drawn out from one point has a root for each branch. */
static void pair_hips(const Pairing *pairing)
{
  const TrSticks sticks = pairing->figure.sticks;
  const TrBody *body = pairing->figure.body;
  const guint hips = pairing->actor.body->hips;
  pair(pairing, body->hips, hips);
  pair(pairing, tr_sticks_fork(sticks, body->hips, body->head), hips);
  for (guint side = 0; side < 2 && body->hips == TR_NONE; side++) {
    g_autoptr(GArray) path = tr_sticks_path(sticks, TR_NONE, body->limbs[side].upper);
    pair(pairing, path->len > 1 ? g_array_index(path, guint, 0) : TR_NONE, hips);
  }
}

static void pair_bodies(const Pairing *pairing)
{
  const TrBody *body = pairing->figure.body;
  const TrBody *theirs = pairing->actor.body;
  for (const TrBodyLimb *limb = body->limbs; limb < body->limbs + TR_N_LIMBS; limb++) {
    forget_path(pairing, limb->lower);
    forget_path(pairing, limb->end);
    forget_path(pairing, limb->toe);
  }
  forget_path(pairing, body->head);
  pair_trunk(pairing, FALSE, theirs->hips);
  pair_trunk(pairing, TRUE, theirs->head);
  pair_hips(pairing);
  pair(pairing, body->head, theirs->head);
  for (guint i = 0; i < TR_N_LIMBS; i++)
    pair_limb(pairing, i);
}

guint *tr_pair_sticks(TrSticks sticks, const TrBody *body, const TrActor *actor)
{
  g_autoptr(GArray) words = tr_sticks_words(sticks);
  g_autoptr(GArray) actor_words = tr_sticks_words(actor->sticks);
  const Pairing pairing = {{sticks, body, words},
                           {actor->sticks, &actor->body, actor_words},
                           tr_index_map_new(sticks.n)};
  pair_names(&pairing, TRUE);
  pair_names(&pairing, FALSE);
  gboolean share_limbs = FALSE;
  for (guint i = 0; i < TR_N_LIMBS; i += 2)
    share_limbs |= tr_body_has_pair(body, i) && tr_body_has_pair(&actor->body, i);
  if (share_limbs && tr_actor_likeness(actor, sticks, pairing.joints) == 0)
    pair_bodies(&pairing);
  return pairing.joints;
}
