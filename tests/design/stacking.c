/* The search for layers, held against trying every choice. */
#include "src/design/stacking.h"

enum { N_PARTS = 7, N_PINS = 8, BASE = 0, COST_OF_A_HIT = 100, IMPOSSIBLE = 100000 };

static guint pick(GRand *random, guint first, guint end)
{
  return (guint)g_rand_int_range(random, (gint32)first, (gint32)end);
}

static void add_touch(TrContacts *contacts, guint a, guint b)
{
  if (a != BASE)
    tr_entries_add(contacts->touches, a, b);
}

/* Each pin joins two parts, and a part that sweeps over a pin touches both. */
static TrContacts random_contacts(GRand *random)
{
  TrContacts contacts = {N_PARTS,          N_PINS,           BASE,
                         tr_entries_new(), tr_entries_new(), tr_entries_new()};
  for (guint pin = 0; pin < N_PINS; pin++) {
    const guint one = pick(random, 0, N_PARTS - 1);
    const guint other = pick(random, one + 1, N_PARTS);
    const guint sweeper = pick(random, 1, N_PARTS);
    tr_entries_add(contacts.holds, pin, one);
    tr_entries_add(contacts.holds, pin, other);
    add_touch(&contacts, one, other);
    if (sweeper == one || sweeper == other)
      continue;
    tr_entries_add(contacts.sweeps, pin, sweeper);
    add_touch(&contacts, one, sweeper);
    add_touch(&contacts, other, sweeper);
  }
  return contacts;
}

static guint cost_of(const TrContacts *contacts, const guint *layers)
{
  for (guint i = 0; i < contacts->touches->len; i++) {
    const TrListEntry touch = g_array_index(contacts->touches, TrListEntry, i);
    if (layers[touch.list] == layers[touch.item])
      return IMPOSSIBLE;
  }
  guint cost = 0;
  for (guint part = 0; part < N_PARTS; part++)
    cost = MAX(cost, layers[part]);
  for (guint i = 0; i < contacts->sweeps->len; i++) {
    const TrListEntry sweep = g_array_index(contacts->sweeps, TrListEntry, i);
    const TrListEntry *ends = &g_array_index(contacts->holds, TrListEntry, 2 * (gsize)sweep.list);
    if ((layers[ends[0].item] < layers[sweep.item]) != (layers[ends[1].item] < layers[sweep.item]))
      cost += COST_OF_A_HIT;
  }
  return cost;
}

static guint least_cost(const TrContacts *contacts)
{
  guint least = IMPOSSIBLE;
  for (guint choice = 0;; choice++) {
    guint layers[N_PARTS] = {0};
    guint digits = choice;
    for (guint part = 1; part < N_PARTS; part++, digits /= N_PARTS - 1)
      layers[part] = 1 + digits % (N_PARTS - 1);
    if (digits > 0)
      return least;
    const guint cost = cost_of(contacts, layers);
    least = MIN(least, cost);
  }
}

static void test_finds_the_best(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint i = 0; i < 200; i++) {
    g_auto(TrContacts) contacts = random_contacts(random);
    g_autofree guint *layers = tr_stack(&contacts, NULL);
    g_assert_cmpuint(layers[BASE], ==, 0);
    g_assert_cmpuint(cost_of(&contacts, layers), ==, least_cost(&contacts));
  }
}

static void test_a_long_chain_takes_two_layers(void)
{
  enum { N_LINKS = 2000 };
  g_auto(TrContacts) contacts = {N_LINKS + 1,     0, BASE, tr_entries_new(), tr_entries_new(),
                                 tr_entries_new()};
  for (guint part = 1; part < N_LINKS; part++)
    add_touch(&contacts, part, part + 1);
  g_autofree guint *layers = tr_stack(&contacts, NULL);
  for (guint part = 1; part < N_LINKS; part++)
    g_assert_cmpuint(layers[part] + layers[part + 1], ==, 1 + 2);
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stacking/finds-the-best", test_finds_the_best);
  g_test_add_func("/stacking/a-long-chain-takes-two-layers", test_a_long_chain_takes_two_layers);
  return g_test_run();
}
