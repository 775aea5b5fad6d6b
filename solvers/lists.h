/* Many short lists of indices in one flat array, such as the constraints on each anchor. */
#pragma once

#include <glib.h>

typedef struct {
  guint list, item;
} TrListEntry;

typedef struct {
  guint *start; /* list i is items[start[i]] up to items[start[i + 1]] */
  guint *items;
} TrLists;

typedef struct {
  const guint *items;
  guint n;
} TrIndices;

/* Sorts an array of TrListEntry into lists, keeping the order within each. */
void tr_lists_init(TrLists *lists, guint n_lists, const GArray *entries);
void tr_lists_clear(TrLists *lists);

static inline TrIndices tr_lists_get(const TrLists *lists, guint list)
{
  return (TrIndices){lists->items + lists->start[list],
                     lists->start[list + 1] - lists->start[list]};
}

static inline GArray *tr_entries_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(TrListEntry));
}

static inline void tr_entries_add(GArray *entries, guint list, guint item)
{
  const TrListEntry entry = {list, item};
  g_array_append_val(entries, entry);
}

/* A growing array of guint. */
static inline GArray *tr_indices_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(guint));
}

static inline void tr_indices_add(GArray *array, guint index)
{
  g_array_append_val(array, index);
}

static inline TrIndices tr_indices_of(const GArray *array)
{
  return (TrIndices){(const guint *)(gconstpointer)array->data, array->len};
}

static inline gboolean tr_indices_contain(TrIndices indices, guint index)
{
  for (guint i = 0; i < indices.n; i++)
    if (indices.items[i] == index)
      return TRUE;
  return FALSE;
}

/* An array of n indices, each TR_NONE. */
guint *tr_index_map_new(guint n);
