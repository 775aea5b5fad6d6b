#include "solvers/workspace.h"

#include "solvers/block.h"

gpointer tr_allocate(GPtrArray *memory, gsize n, gsize size)
{
  gpointer items = g_malloc0_n(n + 1, size);
  g_ptr_array_add(memory, items);
  return items;
}

gsize tr_workspace_init(TrWorkspace *work, const GPtrArray *blocks, GPtrArray *memory)
{
  gsize rows = 0;
  gsize columns = 0;
  gsize entries = 0;
  gsize normal = 0;
  gsize factor = 0;
  for (guint i = 0; i < blocks->len; i++) {
    const TrBlock *block = g_ptr_array_index(blocks, i);
    rows = MAX(rows, block->n_rows);
    columns = MAX(columns, block->n_columns);
    entries = MAX(entries, block->n_entries);
    normal = MAX(normal, block->n_normal);
    if (block->sparse)
      factor = MAX(factor, (gsize)block->factor_start[block->n_columns]);
  }
  work->residual = TR_ALLOCATE(memory, double, rows);
  work->jacobian = TR_ALLOCATE(memory, double, entries);
  work->old_jacobian = TR_ALLOCATE(memory, double, entries);
  for (guint i = 0; i < TR_N_VECTORS; i++)
    work->vector[i] = TR_ALLOCATE(memory, double, MAX(rows, columns));
  work->springs = TR_ALLOCATE(memory, TrSpring, 3 * rows);
  work->normal = TR_ALLOCATE(memory, double, normal);
  work->factor = TR_ALLOCATE(memory, double, factor);
  work->factor_index = TR_ALLOCATE(memory, int, factor);
  work->pivots = TR_ALLOCATE(memory, double, columns);
  work->ldl_values = TR_ALLOCATE(memory, double, columns);
  work->ldl_indices = TR_ALLOCATE(memory, int, 3 * columns);
  return columns;
}
