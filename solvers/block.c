#include "solvers/block.h"

#include <amd.h>
#include <ldl.h>
#include <stdlib.h>

/* Up to here GSL's dense Cholesky is as quick as a sparse one. */
enum { MOST_DENSE_COLUMNS = 12 };

static int compare_ints(gconstpointer a, gconstpointer b)
{
  return *(const int *)a - *(const int *)b;
}

/* Turns (column, row) entries into compressed columns, sorted and without repeats. */
static void compress(const GArray *entries, guint n, int **start_out, int **index_out)
{
  TrLists lists;
  tr_lists_init(&lists, n, entries);
  int *start = (int *)lists.start;
  int *index = (int *)lists.items;
  int kept = 0;
  for (guint column = 0; column < n; column++) {
    const int first = start[column];
    const int end = start[column + 1];
    qsort(index + first, (size_t)(end - first), sizeof(int), compare_ints);
    start[column] = kept;
    for (int i = first; i < end; i++)
      if (kept == start[column] || index[i] != index[kept - 1])
        index[kept++] = index[i];
  }
  start[n] = kept;
  *start_out = start;
  *index_out = index;
}

/* Approximate minimum degree, on the graph of anchors rather than of their columns. */
static void order_anchors(TrBlock *block, const TrSystem *system, TrIndices anchors,
                          TrIndices constraints, guint *position)
{
  for (guint i = 0; i < anchors.n; i++)
    position[anchors.items[i]] = i;
  g_autoptr(GArray) entries = tr_entries_new();
  for (guint i = 0; i < constraints.n; i++) {
    const TrConstraint *constraint = &system->constraints[constraints.items[i]];
    for (guint j = 0; j < constraint->relation->n_anchors; j++)
      for (guint k = 0; k < j; k++)
        if (position[constraint->anchors[j]] != TR_NONE &&
            position[constraint->anchors[k]] != TR_NONE)
          tr_entries_add(entries, position[constraint->anchors[j]],
                         position[constraint->anchors[k]]);
  }
  g_autofree int *start = NULL;
  g_autofree int *index = NULL;
  g_autofree int *order = g_new(int, anchors.n);
  compress(entries, anchors.n, &start, &index);
  if (amd_order((int)anchors.n, start, index, order, NULL, NULL) >= AMD_OK)
    for (guint i = 0; i < anchors.n; i++)
      block->anchors[i] = anchors.items[order[i]];
}

static TrBlockItem lay_out_item(const TrSystem *system, guint index, const guint *first_column,
                                guint *columns)
{
  const TrConstraint *constraint = &system->constraints[index];
  TrBlockItem item = {.constraint = index, .n_rows = constraint->n_rows};
  for (guint k = 0; k < constraint->relation->n_anchors; k++) {
    const guint anchor = constraint->anchors[k];
    item.place[k] = -1;
    for (guint earlier = 0; earlier < k; earlier++)
      if (constraint->anchors[earlier] == anchor)
        item.place[k] = item.place[earlier];
    if (item.place[k] >= 0 || first_column[anchor] == TR_NONE)
      continue;
    item.place[k] = (gint8)item.width;
    for (guint freedom = 0; freedom < system->anchors[anchor].freedoms; freedom++)
      columns[item.width++] = first_column[anchor] + freedom;
  }
  return item;
}

/* Every product in J'J, item by item, as (column, row) with row <= column. */
static GArray *list_products(const TrBlock *block)
{
  GArray *products = tr_entries_new();
  const guint *columns = block->columns;
  for (guint i = 0; i < block->n_items; columns += block->items[i++].width)
    for (guint j = 0; j < block->items[i].width; j++)
      for (guint k = 0; k <= j; k++)
        tr_entries_add(products, MAX(columns[j], columns[k]), MIN(columns[j], columns[k]));
  return products;
}

static void analyse_sparse(TrBlock *block, GArray *products)
{
  const guint n = block->n_columns;
  const guint n_products = products->len;
  for (guint column = 0; column < n; column++)
    tr_entries_add(products, column, column);
  compress(products, n, &block->column_start, &block->row_index);
  g_array_set_size(products, n_products);
  block->n_normal = (guint)block->column_start[n];

  g_autofree int *scratch = g_new(int, 2 * (gsize)n);
  block->factor_start = g_new(int, n + 1);
  block->elimination_tree = g_new(int, n);
  ldl_symbolic((int)n, block->column_start, block->row_index, block->factor_start,
               block->elimination_tree, scratch, scratch + n, NULL, NULL);
}

static guint find_slot(const TrBlock *block, TrListEntry product)
{
  if (!block->sparse)
    return product.list * block->n_columns + product.item;
  const int first = block->column_start[product.list];
  const int row = (int)product.item;
  const int *found =
      bsearch(&row, block->row_index + first,
              (size_t)(block->column_start[product.list + 1] - first), sizeof(int), compare_ints);
  return (guint)(found - block->row_index);
}

static void lay_out_normal(TrBlock *block)
{
  g_autoptr(GArray) products = list_products(block);
  if (block->sparse)
    analyse_sparse(block, products);
  else
    block->n_normal = block->n_columns * block->n_columns;
  block->slots = g_new(guint, products->len);
  for (guint i = 0; i < products->len; i++)
    block->slots[i] = find_slot(block, g_array_index(products, TrListEntry, i));
}

TrBlock *tr_block_new(const TrSystem *system, TrIndices anchors, TrIndices constraints,
                      guint *scratch)
{
  TrBlock *block = g_new0(TrBlock, 1);
  block->n_anchors = anchors.n;
  block->anchors = g_memdup2(anchors.items, anchors.n * sizeof(guint));
  for (guint i = 0; i < anchors.n; i++)
    block->n_columns += system->anchors[anchors.items[i]].freedoms;
  block->sparse = block->n_columns > MOST_DENSE_COLUMNS;
  if (block->sparse)
    order_anchors(block, system, anchors, constraints, scratch);

  for (guint i = 0, column = 0; i < anchors.n; i++) {
    scratch[block->anchors[i]] = column;
    column += system->anchors[block->anchors[i]].freedoms;
  }
  block->n_items = constraints.n;
  block->items = g_new(TrBlockItem, constraints.n);
  gsize most_columns = 1;
  for (guint i = 0; i < constraints.n; i++)
    most_columns += 3 * (gsize)system->constraints[constraints.items[i]].relation->n_anchors;
  guint *columns = g_new(guint, most_columns);
  guint n_columns = 0;
  for (guint i = 0; i < constraints.n; i++) {
    const TrBlockItem item =
        lay_out_item(system, constraints.items[i], scratch, columns + n_columns);
    block->items[i] = item;
    n_columns += item.width;
    block->n_rows += item.n_rows;
    block->n_entries += item.n_rows * item.width;
  }
  block->columns = g_renew(guint, columns, n_columns + 1);
  for (guint i = 0; i < anchors.n; i++)
    scratch[anchors.items[i]] = TR_NONE;

  lay_out_normal(block);
  return block;
}

void tr_block_free(TrBlock *block)
{
  g_free(block->anchors);
  g_free(block->items);
  g_free(block->columns);
  g_free(block->slots);
  g_free(block->column_start);
  g_free(block->row_index);
  g_free(block->factor_start);
  g_free(block->elimination_tree);
  g_free(block);
}
