/* The problem is NP-hard, so this is a search: seat each part where it does least harm, reseat them
 * all a few times, and keep the best of many orders. Groups that never meet are searched apart. */
#include "src/design/stacking.h"

#include "solvers/vec.h"

enum { ROUNDS = 4, MOST_ATTEMPTS = 2000, STEPS_IN_ALL = 10000000, SEED = 1 };

typedef struct {
  TrLists touching, pins_of, swept_by; /* by part */
  TrLists parts_on, sweepers_of;       /* by pin */
  guint *layers;                       /* TR_NONE for a part that has no seat */
  GArray *group;                       /* the parts that are being seated */
  guint top;                           /* their highest layer */
  /* By level, where level 2k is layer k and level 2k + 1 is a new layer just above that. */
  int *rise; /* how many more hits there are than at the level below */
  gboolean *is_taken;
} Stacker;

typedef struct {
  guint low, high; /* `low` is TR_NONE if the pin has no seated part */
} Reach;

typedef struct {
  guint hits, layers, pin_length;
} Score;

static Reach reach_of(const Stacker *self, guint pin)
{
  Reach reach = {TR_NONE, 0};
  const TrIndices parts = tr_lists_get(&self->parts_on, pin);
  for (guint i = 0; i < parts.n; i++) {
    const guint layer = self->layers[parts.items[i]];
    if (layer != TR_NONE)
      reach = (Reach){MIN(reach.low, layer), MAX(reach.high, layer)};
  }
  return reach;
}

static guint count_levels(const Stacker *self)
{
  return 2 * self->top + 2;
}

static void add_hit(Stacker *self, guint first_level, guint last_level)
{
  self->rise[MIN(first_level, count_levels(self))]++;
  self->rise[MIN(last_level + 1, count_levels(self))]--;
}

/* A part lengthens its own pin to wherever it sits, perhaps into the way of another part. */
static void add_hits_on_own_pin(Stacker *self, guint pin)
{
  const Reach reach = reach_of(self, pin);
  const TrIndices sweepers = tr_lists_get(&self->sweepers_of, pin);
  for (guint i = 0; i < sweepers.n && reach.low != TR_NONE; i++) {
    const guint layer = self->layers[sweepers.items[i]];
    if (layer < reach.low)
      add_hit(self, 0, 2 * layer);
    else if (layer != TR_NONE && layer > reach.high)
      add_hit(self, 2 * layer, count_levels(self));
  }
}

static void weigh_levels(Stacker *self, guint part)
{
  memset(self->rise, 0, (count_levels(self) + 1) * sizeof *self->rise);
  memset(self->is_taken, 0, count_levels(self) * sizeof *self->is_taken);
  const TrIndices touching = tr_lists_get(&self->touching, part);
  for (guint i = 0; i < touching.n; i++)
    if (self->layers[touching.items[i]] != TR_NONE)
      self->is_taken[2 * (gsize)self->layers[touching.items[i]]] = TRUE;
  const TrIndices swept = tr_lists_get(&self->swept_by, part);
  for (guint i = 0; i < swept.n; i++) {
    const Reach reach = reach_of(self, swept.items[i]);
    if (reach.low != TR_NONE)
      add_hit(self, 2 * reach.low, 2 * reach.high);
  }
  const TrIndices pins = tr_lists_get(&self->pins_of, part);
  for (guint i = 0; i < pins.n; i++)
    add_hits_on_own_pin(self, pins.items[i]);
}

static guint best_level(Stacker *self, guint part)
{
  weigh_levels(self, part);
  guint best = 1;
  int least = G_MAXINT;
  int hits = self->rise[0];
  for (guint level = 1; level < count_levels(self); level++) {
    hits += self->rise[level];
    const int cost = 2 * hits + (int)(level % 2);
    if (!self->is_taken[level] && cost < least) {
      least = cost;
      best = level;
    }
  }
  return best;
}

static guint *layer_of_member(const Stacker *self, guint member)
{
  return &self->layers[g_array_index(self->group, guint, member)];
}

static void shift_above(Stacker *self, guint layer, int by)
{
  for (guint i = 0; i < self->group->len; i++) {
    guint *other = layer_of_member(self, i);
    if (*other != TR_NONE && *other > layer)
      *other += (guint)by;
  }
  self->top += (guint)by;
}

static void seat(Stacker *self, guint part)
{
  const guint level = best_level(self, part);
  if (level % 2 == 1)
    shift_above(self, level / 2, 1);
  self->layers[part] = (level + 1) / 2;
}

static void unseat(Stacker *self, guint part)
{
  const guint layer = self->layers[part];
  self->layers[part] = TR_NONE;
  for (guint i = 0; i < self->group->len; i++)
    if (*layer_of_member(self, i) == layer)
      return;
  shift_above(self, layer, -1);
}

static gint by_layer(gconstpointer one, gconstpointer other, gpointer stacker)
{
  const guint *layers = ((const Stacker *)stacker)->layers;
  return (gint)layers[*(const guint *)one] - (gint)layers[*(const guint *)other];
}

/* Lets every part drop onto those that it touches. None passes another, so there is no new hit. */
static void settle(Stacker *self)
{
  g_array_sort_with_data(self->group, by_layer, self);
  const TrIndices group = tr_indices_of(self->group);
  self->top = 0;
  for (guint i = 0; i < group.n; i++) {
    guint *layer = &self->layers[group.items[i]];
    const TrIndices touching = tr_lists_get(&self->touching, group.items[i]);
    guint below = 0;
    for (guint k = 0; k < touching.n; k++)
      if (self->layers[touching.items[k]] < *layer)
        below = MAX(below, self->layers[touching.items[k]]);
    *layer = below + 1;
    self->top = MAX(self->top, *layer);
  }
}

static Score score(const Stacker *self)
{
  Score total = {.layers = self->top};
  for (guint i = 0; i < self->group->len; i++) {
    const guint part = g_array_index(self->group, guint, i);
    const TrIndices swept = tr_lists_get(&self->swept_by, part);
    for (guint k = 0; k < swept.n; k++) {
      const Reach reach = reach_of(self, swept.items[k]);
      total.hits += reach.low <= self->layers[part] && self->layers[part] <= reach.high;
    }
    const TrIndices pins = tr_lists_get(&self->pins_of, part);
    for (guint k = 0; k < pins.n; k++) {
      const Reach reach = reach_of(self, pins.items[k]);
      total.pin_length += reach.high == self->layers[part] ? reach.high - reach.low : 0;
    }
  }
  return total;
}

static gboolean is_better(Score one, Score other)
{
  if (one.hits != other.hits)
    return one.hits < other.hits;
  return one.layers != other.layers ? one.layers < other.layers : one.pin_length < other.pin_length;
}

static Score attempt(Stacker *self)
{
  const TrIndices group = tr_indices_of(self->group);
  self->top = 0;
  for (guint i = 0; i < group.n; i++)
    self->layers[group.items[i]] = TR_NONE;
  for (guint round = 0; round < ROUNDS; round++) {
    for (guint i = 0; i < group.n; i++) {
      if (round > 0)
        unseat(self, group.items[i]);
      seat(self, group.items[i]);
    }
    settle(self);
  }
  return score(self);
}

static void shuffle(GArray *indices, GRand *random)
{
  for (guint i = indices->len; i > 1; i--) {
    guint *last = &g_array_index(indices, guint, i - 1);
    guint *other = &g_array_index(indices, guint, g_rand_int_range(random, 0, (gint32)i));
    const guint kept = *last;
    *last = *other;
    *other = kept;
  }
}

static void search(Stacker *self, guint n_attempts, guint *best_layers, TrProgress *progress)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
  const TrIndices group = tr_indices_of(self->group);
  Score best = {G_MAXUINT, 0, 0};
  for (guint n = 0; n == 0 || (n < n_attempts && !tr_progress_is_cancelled(progress)); n++) {
    const Score got = attempt(self);
    if (is_better(got, best)) {
      best = got;
      for (guint i = 0; i < group.n; i++)
        best_layers[group.items[i]] = self->layers[group.items[i]];
    }
    shuffle(self->group, random);
  }
}

/* Breadth first, which is a good order to try first: it gives a chain two layers. */
static void gather_group(Stacker *self, guint first, gboolean *is_gathered)
{
  g_array_set_size(self->group, 0);
  tr_indices_add(self->group, first);
  is_gathered[first] = TRUE;
  for (guint i = 0; i < self->group->len; i++) {
    const TrIndices touching = tr_lists_get(&self->touching, g_array_index(self->group, guint, i));
    for (guint k = 0; k < touching.n; k++)
      if (!is_gathered[touching.items[k]]) {
        is_gathered[touching.items[k]] = TRUE;
        tr_indices_add(self->group, touching.items[k]);
      }
  }
}

/* A large scene gets fewer, so that the search takes about as long whatever its size. */
static guint count_attempts(const TrContacts *contacts, guint n_members)
{
  const double steps =
      (double)contacts->n_parts * n_members + contacts->touches->len + 4.0 * contacts->sweeps->len;
  return (guint)fmin(fmin(MOST_ATTEMPTS, pow(n_members, 3)), STEPS_IN_ALL / steps);
}

static void append_swapped(GArray *to, const GArray *entries)
{
  for (guint i = 0; i < entries->len; i++) {
    const TrListEntry entry = g_array_index(entries, TrListEntry, i);
    tr_entries_add(to, entry.item, entry.list);
  }
}

static void list_by_item(TrLists *lists, guint n_lists, const GArray *entries)
{
  g_autoptr(GArray) swapped = tr_entries_new();
  append_swapped(swapped, entries);
  tr_lists_init(lists, n_lists, swapped);
}

static void stacker_init(Stacker *self, const TrContacts *contacts)
{
  const gsize most_levels = 2 * (gsize)contacts->n_parts + 3;
  *self = (Stacker){.layers = tr_index_map_new(contacts->n_parts),
                    .group = tr_indices_new(),
                    .rise = g_new(int, most_levels),
                    .is_taken = g_new(gboolean, most_levels)};
  g_autoptr(GArray) both_ways = g_array_copy(contacts->touches);
  append_swapped(both_ways, contacts->touches);
  tr_lists_init(&self->touching, contacts->n_parts, both_ways);
  list_by_item(&self->pins_of, contacts->n_parts, contacts->holds);
  list_by_item(&self->swept_by, contacts->n_parts, contacts->sweeps);
  tr_lists_init(&self->parts_on, contacts->n_pins, contacts->holds);
  tr_lists_init(&self->sweepers_of, contacts->n_pins, contacts->sweeps);
}

static void stacker_clear(Stacker *self)
{
  tr_lists_clear(&self->touching);
  tr_lists_clear(&self->pins_of);
  tr_lists_clear(&self->swept_by);
  tr_lists_clear(&self->parts_on);
  tr_lists_clear(&self->sweepers_of);
  g_array_unref(self->group);
  g_free(self->layers);
  g_free(self->rise);
  g_free(self->is_taken);
}

guint *tr_stack(const TrContacts *contacts, TrProgress *progress)
{
  Stacker self;
  stacker_init(&self, contacts);
  guint *layers = g_new0(guint, contacts->n_parts + 1);
  g_autofree gboolean *is_gathered = g_new0(gboolean, contacts->n_parts + 1);
  if (contacts->base != TR_NONE)
    self.layers[contacts->base] = 0;
  for (guint part = 0; part < contacts->n_parts; part++)
    if (!is_gathered[part] && part != contacts->base) {
      gather_group(&self, part, is_gathered);
      search(&self, count_attempts(contacts, self.group->len), layers, progress);
    }
  stacker_clear(&self);
  return layers;
}

void tr_contacts_clear(TrContacts *contacts)
{
  g_clear_pointer(&contacts->holds, g_array_unref);
  g_clear_pointer(&contacts->touches, g_array_unref);
  g_clear_pointer(&contacts->sweeps, g_array_unref);
}
