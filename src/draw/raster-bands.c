/* Paints a panel's bands, each on whichever thread is free. */
#include "src/draw/raster-panel.h"
#include "src/skin/parallel.h"

#include <string.h>

typedef struct {
  const TrPanel *panel;
  TrFacetPainter paint;
  guint32 *pixels;
} Job;

static int compare_depths(gconstpointer one, gconstpointer other, gpointer data)
{
  const TrFacet *facets = data;
  const float a = facets[*(const guint32 *)one].depth;
  const float b = facets[*(const guint32 *)other].depth;
  return (a > b) - (a < b);
}

static void clear_tile(TrTile *tile, int width)
{
  const int n = 2 * ((width + 3) & ~3);
  for (int y = 0; y < TR_TILE_HEIGHT; y += 2) {
    const int first = tr_tile_index(0, y);
    memset(tile->colours + first, 0, (gsize)n * sizeof *tile->colours);
    /* As a float, this is -1.7e38. */
    memset(tile->depths + first, 0xFE, (gsize)n * sizeof *tile->depths);
  }
}

static void copy_row(const TrTile *tile, int y, int n, guint32 *pixels)
{
  int x = 0;
  for (; x + 4 <= n; x += 4)
    memcpy(pixels + x, tile->colours + tr_tile_index(x, y), 4 * sizeof *pixels);
  for (; x < n; x++)
    pixels[x] = tile->colours[tr_tile_index(x, y)];
}

/* Each pixel is the mean of 2 x 2 samples, two channels at a time. */
static void average_rows(const TrTile *tile, int y, int n, guint32 *pixels)
{
  const guint32 mask = 0x00FF00FF;
  for (int x = 0; x < n; x++) {
    const guint32 *at = tile->colours + tr_tile_index(2 * x, y);
    const guint32 even = (at[0] & mask) + (at[1] & mask) + (at[4] & mask) + (at[5] & mask);
    const guint32 odd =
        (at[0] >> 8 & mask) + (at[1] >> 8 & mask) + (at[4] >> 8 & mask) + (at[5] >> 8 & mask);
    pixels[x] = ((even + 0x00020002) >> 2 & mask) | ((odd + 0x00020002) >> 2 & mask) << 8;
  }
}

static void hand_over(const Job *job, const TrTile *tile)
{
  const TrSampleBox covered = job->panel->covered;
  const TrSampleBox part = tr_tile_part(tile, covered);
  const int samples = job->panel->samples;
  const gssize stride = (covered.right - covered.left) / samples;
  for (int y = part.top; y < part.bottom; y += samples) {
    guint32 *row = job->pixels + (tile->top + y - covered.top) / samples * stride +
                   (tile->left - covered.left) / samples;
    if (samples == 1)
      copy_row(tile, y, part.right, row);
    else
      average_rows(tile, y, part.right / 2, row);
  }
}

static void paint_band(guint index, gpointer data)
{
  const Job *job = data;
  const TrPanel *panel = job->panel;
  const guint band = (guint)panel->covered.top / TR_TILE_HEIGHT + index;
  const guint *starts = &g_array_index(panel->starts, guint, (gsize)band * TR_N_LAYERS);
  guint32 *listed = &g_array_index(panel->listed, guint32, 0);
  TrFacet *facets = &g_array_index(panel->facets, TrFacet, 0);
  /* This sort is stable. */
  g_qsort_with_data(listed + starts[TR_LAYER_CLEAR],
                    (int)(starts[TR_N_LAYERS] - starts[TR_LAYER_CLEAR]), sizeof *listed,
                    compare_depths, facets);
  TrTile tile;
  tile.top = (int)band * TR_TILE_HEIGHT;
  for (tile.left = panel->covered.left; tile.left < panel->covered.right;
       tile.left += TR_TILE_WIDTH) {
    clear_tile(&tile, tr_tile_part(&tile, panel->covered).right);
    for (guint i = starts[0]; i < starts[TR_N_LAYERS]; i++) {
      const TrFacet *facet = &facets[listed[i]];
      if (facet->box.right > tile.left && facet->box.left < tile.left + TR_TILE_WIDTH)
        job->paint(panel, facet, &tile);
    }
    hand_over(job, &tile);
  }
}

static TrFacetPainter painter_for(const TrRasterView *view)
{
  if (view->look == TR_LOOK_WIREFRAME)
    return tr_facet_outline;
  return tr_has_wide_vectors() && !view->is_portable ? tr_facet_fill_wide : tr_facet_fill_narrow;
}

void tr_panel_paint(const TrPanel *panel, guint32 *pixels)
{
  const int n_bands =
      (panel->covered.bottom - 1) / TR_TILE_HEIGHT - panel->covered.top / TR_TILE_HEIGHT + 1;
  tr_in_parallel((guint)n_bands, paint_band, &(Job){panel, painter_for(panel->view), pixels});
}
