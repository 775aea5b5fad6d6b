/* A block is a set of constraints to be solved together for a set of anchors. It holds the layout
 * of their Jacobian J and of the normal matrix J'J; the numbers live in a state's workspace. */
#pragma once

#include "solvers/system.h"

/* One constraint's rows of J. They share their columns. */
typedef struct {
  guint constraint;
  guint n_rows, width;
  gint8 place[TR_MAX_ANCHORS]; /* where each anchor starts in a row; -1 if the block leaves it be */
} TrBlockItem;

struct TrBlock {
  guint n_anchors, n_items, n_rows, n_columns;
  guint n_entries; /* of J */
  guint *anchors;  /* in the order of their columns, which keeps the factor sparse */
  TrBlockItem *items;
  guint *columns; /* `width` for each item in turn */

  /* The normal matrix: the lower triangle of a square by rows, or when `sparse` its upper triangle
   * by compressed columns. */
  gboolean sparse;
  guint n_normal;
  guint *slots; /* where each product of two of an item's columns goes, item by item */
  int *column_start, *row_index;
  int *factor_start, *elimination_tree;
};

/* Of the system, it reads only the anchors and the constraints. `scratch` has an index for each
 * anchor of the system, all TR_NONE, and is left that way. */
TrBlock *tr_block_new(const TrSystem *system, TrIndices anchors, TrIndices constraints,
                      guint *scratch);
void tr_block_free(TrBlock *block);

static inline TrIndices tr_block_anchors(const TrBlock *block)
{
  return (TrIndices){block->anchors, block->n_anchors};
}

static inline guint tr_block_diagonal(const TrBlock *block, guint column)
{
  return block->sparse ? (guint)block->column_start[column + 1] - 1
                       : column * (block->n_columns + 1);
}
