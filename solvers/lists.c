#include "solvers/lists.h"

#include "solvers/vec.h"

void tr_lists_init(TrLists *lists, guint n_lists, const GArray *entries)
{
  lists->start = g_new0(guint, n_lists + 2);
  lists->items = g_new(guint, entries->len + 1);
  /* A counting sort. Counts sit two places up, so that filling leaves the starts in place. */
  for (guint i = 0; i < entries->len; i++)
    lists->start[g_array_index(entries, TrListEntry, i).list + 2]++;
  for (guint i = 2; i < n_lists + 2; i++)
    lists->start[i] += lists->start[i - 1];
  for (guint i = 0; i < entries->len; i++) {
    const TrListEntry entry = g_array_index(entries, TrListEntry, i);
    lists->items[lists->start[entry.list + 1]++] = entry.item;
  }
}

void tr_lists_clear(TrLists *lists)
{
  g_clear_pointer(&lists->start, g_free);
  g_clear_pointer(&lists->items, g_free);
}

guint *tr_index_map_new(guint n)
{
  guint *map = g_new(guint, n + 1);
  for (guint i = 0; i < n; i++)
    map[i] = TR_NONE;
  return map;
}
