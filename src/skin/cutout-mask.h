/* A grid of cells that are each set or clear, such as where a picture shows. */
#pragma once

#include "solvers/vec.h"

typedef struct {
  guint width, height;
  guint8 *cells; /* in rows from the top */
} TrMask;

TrMask tr_mask_new(guint width, guint height);
void tr_mask_clear(TrMask *mask);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrMask, tr_mask_clear)

static inline guint tr_mask_size(const TrMask *mask)
{
  return mask->width * mask->height;
}

/* The cell to the right, below, to the left or above, for sides 0 to 3; or TR_NONE. */
static inline guint tr_mask_beside(const TrMask *mask, guint cell, guint side)
{
  if (side == 0)
    return (cell + 1) % mask->width != 0 ? cell + 1 : TR_NONE;
  if (side == 1)
    return cell + mask->width < tr_mask_size(mask) ? cell + mask->width : TR_NONE;
  if (side == 2)
    return cell % mask->width != 0 ? cell - 1 : TR_NONE;
  return cell >= mask->width ? cell - mask->width : TR_NONE;
}

/* Sets every cell whose centre is less than radius + 1/2 from that of a set one. */
TrMask tr_mask_grown(const TrMask *mask, guint radius);

/* Cells that are alike and share a side are in one region. */
typedef struct {
  guint area;
  gboolean is_set, meets_border;
} TrRegion;

typedef struct {
  guint *of_cell;
  TrRegion *all;
  guint n;
} TrRegions;

TrRegions tr_mask_regions(const TrMask *mask);
void tr_regions_clear(TrRegions *regions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrRegions, tr_regions_clear)

/* Clears the regions of `grown` in which `mask` has fewer cells than `least`, in both of them.
 * Returns whether there were any. */
gboolean tr_mask_drop_specks(TrMask *mask, TrMask *grown, double least);
void tr_mask_fill_holes(TrMask *mask, double least);
