#include "src/capture/body.h"
#include "src/capture/words.h"

/* Past this, limbs that have no telling names are not looked for. */
enum { MOST_STICKS_BY_SHAPE = 400 };

typedef struct {
  const char *upper, *lower, *end, *any;
} Vocabulary;

static const Vocabulary leg_words = {"thigh upleg upperleg femur",
                                     "shin calf knee tibia lowerleg loleg lowleg shank",
                                     "foot ankle", "leg thigh femur shin calf knee tibia shank"};
static const Vocabulary arm_words = {"upperarm uparm humerus shldr",
                                     "forearm lowerarm loarm lowarm elbow radius", "hand wrist",
                                     "arm humerus elbow radius"};

/* Bones that only help a rig or a mesh along. */
#define HELPERS "twist roll target pole mesh ctrl"

typedef struct {
  TrSticks sticks;
  TrVec3 up;
  GArray *words;
  double hair;    /* a stick that is shorter has no length */
  double *reach;  /* by stick: along the sticks from its root to its tail */
  guint *deepest; /* by stick: the leaf below it that reaches farthest */
} Search;

static gboolean says(const Search *search, guint stick, const char *list)
{
  return tr_words_say(tr_words(search->words, stick), list);
}

static double length_of(const Search *search, guint stick)
{
  return tr_distance(search->sticks.items[stick].head, search->sticks.items[stick].tail);
}

static void measure(const Search *search)
{
  const TrStick *sticks = search->sticks.items;
  for (guint i = 0; i < search->sticks.n; i++) {
    const guint parent = sticks[i].parent;
    search->reach[i] = length_of(search, i);
    if (parent != TR_NONE)
      search->reach[i] += search->reach[parent] - length_of(search, parent) +
                          tr_distance(sticks[parent].head, sticks[i].head);
    search->deepest[i] = i;
  }
  for (guint i = search->sticks.n; i-- > 0;) {
    const guint parent = sticks[i].parent;
    if (parent != TR_NONE &&
        (search->deepest[parent] == parent ||
         search->reach[search->deepest[i]] >= search->reach[search->deepest[parent]]))
      search->deepest[parent] = search->deepest[i];
  }
}

/* A hand or a foot hangs from a limb of its own side, unlike a control that has its name. */
static guint tip_by_name(const Search *search, const Vocabulary *words, TrBodySide side)
{
  guint last = TR_NONE;
  for (guint i = 0; i < search->sticks.n; i++) {
    const guint parent = search->sticks.items[i].parent;
    if (tr_words(search->words, i)->side != side || says(search, i, HELPERS) || parent == TR_NONE ||
        tr_words(search->words, parent)->side != side)
      continue;
    if (says(search, i, words->end) && search->sticks.items[parent].parent != TR_NONE &&
        !says(search, parent, words->end))
      return search->deepest[i];
    if (says(search, i, words->any) && (words == &leg_words || !says(search, i, leg_words.any)))
      last = search->deepest[i];
  }
  return last;
}

static gboolean is_on_limb(const Search *search, const TrBody *body, guint stick)
{
  for (guint i = 0; i < TR_N_LIMBS; i++)
    if (tr_sticks_carry(search->sticks, body->limbs[i].upper, stick))
      return TRUE;
  return FALSE;
}

static double height_of(const Search *search, guint stick)
{
  return tr_dot(search->sticks.items[stick].tail, search->up);
}

/* Two branches are a pair of limbs if they are long and alike, and legs if they also end low. */
static double pair_score(const Search *search, const guint *tips, gboolean are_legs)
{
  const guint fork = tr_sticks_fork(search->sticks, tips[0], tips[1]);
  const double shared = fork == TR_NONE ? 0 : search->reach[fork];
  for (guint side = 0; side < 2; side++)
    if (search->sticks.items[tips[side]].parent == fork)
      return -INFINITY;
  const double one = search->reach[tips[0]] - shared;
  const double other = search->reach[tips[1]] - shared;
  return fmin(one, other) - fabs(one - other) / 2 -
         (are_legs ? 2 * fmax(height_of(search, tips[0]), height_of(search, tips[1])) : 0);
}

/* Left is toward +x, unless the legs have shown otherwise. */
static void order_tips(const Search *search, const TrBody *body, guint *tips)
{
  const TrVec3 left = tr_body_has_pair(body, 0)
                          ? tr_rotate(tr_body_attitude(search->sticks, body), tr_axis(0))
                          : tr_axis(0);
  const guint first = tips[0];
  if (tr_dot(tr_sub(search->sticks.items[first].tail, search->sticks.items[tips[1]].tail), left) >=
      0)
    return;
  tips[0] = tips[1];
  tips[1] = first;
}

static void tips_by_shape(const Search *search, const TrBody *body, gboolean are_legs, guint *tips)
{
  g_autoptr(GArray) leaves = tr_indices_new();
  for (guint i = 0; i < search->sticks.n && search->sticks.n <= MOST_STICKS_BY_SHAPE; i++)
    if (search->deepest[i] == i && !is_on_limb(search, body, i) &&
        !says(search, i, HELPERS " tail head"))
      tr_indices_add(leaves, i);
  double best = -INFINITY;
  tips[0] = tips[1] = TR_NONE;
  for (guint a = 0; a < leaves->len; a++)
    for (guint b = a + 1; b < leaves->len; b++) {
      const guint pair[] = {g_array_index(leaves, guint, a), g_array_index(leaves, guint, b)};
      const double score = pair_score(search, pair, are_legs);
      if (score > best)
        memcpy(tips, pair, sizeof pair);
      best = fmax(best, score);
    }
  if (tips[0] != TR_NONE)
    order_tips(search, body, tips);
}

/* These places on a path are TR_NONE where there is none. */
static guint first_saying(const Search *search, TrIndices path, guint before, const char *list)
{
  for (guint i = 0; i < MIN(path.n, before); i++)
    if (says(search, path.items[i], list))
      return i;
  return TR_NONE;
}

static guint last_apart_from(const Search *search, TrIndices path, guint place)
{
  const TrStick *sticks = search->sticks.items;
  for (guint i = place; i-- > 0;)
    if (tr_distance(sticks[path.items[i]].head, sticks[path.items[place]].head) > search->hair)
      return i;
  return TR_NONE;
}

/* A limb that sets out from the same point as its twin starts with a collar or a flank, if what is
 * left is still a limb and not half of one with a hand on it. */
static gboolean starts_in_trunk(const Search *search, TrIndices path, guint twin)
{
  static const double longest_hand = 0.65;
  const TrStick *sticks = search->sticks.items;
  if (path.n < 3 || tr_distance(sticks[path.items[0]].head, sticks[twin].head) > search->hair)
    return FALSE;
  return path.n > 3 ||
         length_of(search, path.items[2]) > longest_hand * length_of(search, path.items[1]);
}

/* The second of the two longest in a row. */
static guint longest_pair(const Search *search, TrIndices path, guint twin)
{
  guint best = TR_NONE;
  double longest = search->hair;
  for (guint i = starts_in_trunk(search, path, twin) ? 2 : 1; i < path.n; i++) {
    const double length =
        fmin(length_of(search, path.items[i - 1]), length_of(search, path.items[i]));
    best = length > longest ? i : best;
    longest = fmax(longest, length);
  }
  return best;
}

static guint find_toe(const Search *search, guint foot)
{
  const TrStick *sticks = search->sticks.items;
  g_autoptr(GArray) below = tr_sticks_path(search->sticks, foot, search->deepest[foot]);
  const guint named = first_saying(search, tr_indices_of(below), TR_NONE, "toe ball");
  for (guint i = named == TR_NONE ? 0 : named; i < below->len; i++)
    if (tr_distance(sticks[g_array_index(below, guint, i)].head, sticks[foot].head) > search->hair)
      return g_array_index(below, guint, i);
  return TR_NONE;
}

static TrBodyLimb limb_along(const Search *search, const Vocabulary *words, guint tip,
                             guint other_tip)
{
  const guint fork = tr_sticks_fork(search->sticks, tip, other_tip);
  guint twin = other_tip;
  while (twin != fork && search->sticks.items[twin].parent != fork)
    twin = search->sticks.items[twin].parent;
  g_autoptr(GArray) sticks = tr_sticks_path(search->sticks, fork, tip);
  for (guint i = sticks->len; i-- > 0;)
    if (says(search, g_array_index(sticks, guint, i), HELPERS))
      g_array_remove_index(sticks, i);
  const TrIndices path = tr_indices_of(sticks);
  const guint end = first_saying(search, path, TR_NONE, words->end);
  guint lower = first_saying(search, path, end, words->lower);
  if (lower == TR_NONE)
    lower = end == TR_NONE ? longest_pair(search, path, twin) : last_apart_from(search, path, end);
  if (lower == TR_NONE || last_apart_from(search, path, lower) == TR_NONE)
    return TR_NO_LIMB;
  const guint upper =
      MIN(first_saying(search, path, lower, words->upper), last_apart_from(search, path, lower));
  TrBodyLimb limb = {words == &arm_words && upper > 0 ? path.items[0] : TR_NONE, path.items[upper],
                     path.items[lower],
                     end == TR_NONE ? tr_sticks_only_child(search->sticks, path.items[lower])
                                    : path.items[end],
                     TR_NONE};
  if (words == &leg_words && limb.end != TR_NONE)
    limb.toe = find_toe(search, limb.end);
  return limb;
}

/* Returns where they part. */
static guint find_pair(const Search *search, TrBody *body, guint first)
{
  const Vocabulary *words = first == 0 ? &leg_words : &arm_words;
  guint tips[] = {tip_by_name(search, words, TR_LEFT), tip_by_name(search, words, TR_RIGHT)};
  if (tips[0] == TR_NONE || tips[1] == TR_NONE)
    tips_by_shape(search, body, first == 0, tips);
  for (guint side = 0; side < 2 && tips[0] != TR_NONE; side++)
    body->limbs[first + side] = limb_along(search, words, tips[side], tips[1 - side]);
  if (tr_body_has_pair(body, first))
    return tr_sticks_fork(search->sticks, tips[0], tips[1]);
  body->limbs[first] = body->limbs[first + 1] = TR_NO_LIMB;
  return TR_NONE;
}

/* With no name it is the highest end of anything that is no limb. */
static guint find_head(const Search *search, const TrBody *body)
{
  guint highest = TR_NONE;
  for (guint i = 0; i < search->sticks.n; i++) {
    if (tr_words(search->words, i)->side != TR_MIDDLE || says(search, i, HELPERS))
      continue;
    if (says(search, i, "head skull"))
      return i;
    if (search->deepest[i] == i &&
        (highest == TR_NONE || height_of(search, i) > height_of(search, highest)) &&
        !is_on_limb(search, body, i))
      highest = i;
  }
  return highest;
}

TrBody tr_body_find(TrSticks sticks, TrVec3 up)
{
  g_autoptr(GArray) words = tr_sticks_words(sticks);
  g_autofree double *reach = g_new0(double, sticks.n + 1);
  g_autofree guint *deepest = g_new0(guint, sticks.n + 1);
  const Search search = {sticks, up, words, 1e-3 * tr_sticks_size(sticks), reach, deepest};
  measure(&search);
  TrBody body = {.limbs = {TR_NO_LIMB, TR_NO_LIMB, TR_NO_LIMB, TR_NO_LIMB}};
  body.hips = find_pair(&search, &body, 0);
  body.chest = find_pair(&search, &body, TR_FIRST_ARM);
  body.head = find_head(&search, &body);
  return body;
}
