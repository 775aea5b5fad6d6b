#include "src/skin/cutout-mask.h"

#include "solvers/lists.h"

#include <string.h>

TrMask tr_mask_new(guint width, guint height)
{
  return (TrMask){width, height, g_new0(guint8, (gsize)width * height)};
}

void tr_mask_clear(TrMask *mask)
{
  g_clear_pointer(&mask->cells, g_free);
}

/* Grows the run of set cells from `first` up to `end` in row y. */
static void grow_run(const TrMask *grown, guint y, guint first, guint end, guint radius)
{
  for (guint row = y - MIN(y, radius); row < MIN(y + radius + 1, grown->height); row++) {
    const double rise = (double)row - y;
    const guint reach = (guint)sqrt(radius * (radius + 1.0) - rise * rise);
    const guint left = first - MIN(first, reach);
    memset(grown->cells + (gsize)row * grown->width + left, 1,
           MIN(end + reach, grown->width) - left);
  }
}

TrMask tr_mask_grown(const TrMask *mask, guint radius)
{
  const TrMask grown = tr_mask_new(mask->width, mask->height);
  for (guint y = 0; y < mask->height; y++) {
    const guint8 *row = mask->cells + (gsize)y * mask->width;
    for (guint x = 0; x < mask->width; x++) {
      const guint first = x;
      while (x < mask->width && row[x])
        x++;
      if (x > first)
        grow_run(&grown, y, first, x, radius);
    }
  }
  return grown;
}

/* `queue` is scratch, with a place for each cell. */
static TrRegion flood(const TrMask *mask, guint seed, guint *of_cell, guint *queue)
{
  TrRegion region = {1, mask->cells[seed] != 0, FALSE};
  queue[0] = seed;
  for (guint next = 0; next < region.area; next++)
    for (guint side = 0; side < 4; side++) {
      const guint cell = tr_mask_beside(mask, queue[next], side);
      if (cell == TR_NONE) {
        region.meets_border = TRUE;
      } else if (of_cell[cell] == TR_NONE && mask->cells[cell] == mask->cells[seed]) {
        of_cell[cell] = of_cell[seed];
        queue[region.area++] = cell;
      }
    }
  return region;
}

TrRegions tr_mask_regions(const TrMask *mask)
{
  guint *of_cell = tr_index_map_new(tr_mask_size(mask));
  g_autofree guint *queue = g_new(guint, tr_mask_size(mask));
  GArray *all = g_array_new(FALSE, FALSE, sizeof(TrRegion));
  for (guint cell = 0; cell < tr_mask_size(mask); cell++)
    if (of_cell[cell] == TR_NONE) {
      of_cell[cell] = all->len;
      const TrRegion region = flood(mask, cell, of_cell, queue);
      g_array_append_val(all, region);
    }
  const guint n = all->len;
  return (TrRegions){of_cell, (TrRegion *)(gpointer)g_array_free(all, FALSE), n};
}

void tr_regions_clear(TrRegions *regions)
{
  g_free(regions->of_cell);
  g_free(regions->all);
}

gboolean tr_mask_drop_specks(TrMask *mask, TrMask *grown, double least)
{
  g_auto(TrRegions) regions = tr_mask_regions(grown);
  g_autofree guint *counts = g_new0(guint, regions.n);
  for (guint cell = 0; cell < tr_mask_size(mask); cell++)
    counts[regions.of_cell[cell]] += mask->cells[cell];
  gboolean any = FALSE;
  for (guint cell = 0; cell < tr_mask_size(mask); cell++)
    if (grown->cells[cell] && counts[regions.of_cell[cell]] < least) {
      mask->cells[cell] = grown->cells[cell] = 0;
      any = TRUE;
    }
  return any;
}

void tr_mask_fill_holes(TrMask *mask, double least)
{
  g_auto(TrRegions) regions = tr_mask_regions(mask);
  for (guint cell = 0; cell < tr_mask_size(mask); cell++) {
    const TrRegion *region = &regions.all[regions.of_cell[cell]];
    if (!region->meets_border && region->area < least)
      mask->cells[cell] = 1;
  }
}
