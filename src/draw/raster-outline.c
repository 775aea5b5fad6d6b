/* Paints the edges of a wireframe. A sample keeps the most ink that any line gives it, so an edge
 * is as dark whether it has one triangle or two. */
#include "src/draw/raster-panel.h"

/* A line in a tile's samples, seen along the axis that it runs more with. */
typedef struct {
  gboolean is_steep;
  float from, to, across; /* `across` is where it is at `from` */
  float slope;
} Line;

static Line line_between(const TrTile *tile, const TrSpot *a, const TrSpot *b)
{
  const gboolean is_steep = ABS(b->y - a->y) > ABS(b->x - a->x);
  const gboolean is_reversed = is_steep ? b->y < a->y : b->x < a->x;
  const TrSpot *first = is_reversed ? b : a;
  const float x = (float)first->x / TR_STEPS - (float)tile->left;
  const float y = (float)first->y / TR_STEPS - (float)tile->top;
  const float dx = (float)(is_reversed ? a->x - b->x : b->x - a->x) / TR_STEPS;
  const float dy = (float)(is_reversed ? a->y - b->y : b->y - a->y) / TR_STEPS;
  if (is_steep)
    return (Line){TRUE, y, y + dy, x, dx / dy};
  return (Line){FALSE, x, x + dx, y, dx > 0 ? dy / dx : 0};
}

static void add_ink(guint32 *sample, TrQuad ink, float cover)
{
  const float alpha = 255 * ink[3] * MIN(cover, 1);
  if (alpha <= (float)(*sample >> 24))
    return;
  const TrQuad colour = ink * alpha + 0.5F;
  *sample = (guint32)(alpha + 0.5F) << 24 | (guint32)colour[0] << 16 | (guint32)colour[1] << 8 |
            (guint32)colour[2];
}

/* The first sample after a place, kept within a range that is not negative. */
static int sample_after(float place, int least, int greatest)
{
  const int sample = (int)(place + 1);
  return CLAMP(sample, least, greatest);
}

static void paint_line(const TrPanel *panel, TrTile *tile, TrSampleBox box, Line line)
{
  if (line.is_steep)
    box = (TrSampleBox){box.top, box.left, box.bottom, box.right};
  const float reach = tr_panel_pen(panel) * sqrtf(1 + line.slope * line.slope) + 0.5F;
  const int end = sample_after(line.to + 0.5F, box.left, box.right);
  for (int i = sample_after(line.from - 0.5F, box.left, box.right); i < end; i++) {
    const float middle = line.across + line.slope * ((float)i - line.from);
    const int last = sample_after(middle + reach, box.top, box.bottom);
    for (int k = sample_after(middle - reach, box.top, box.bottom); k < last; k++)
      add_ink(&tile->colours[line.is_steep ? tr_tile_index(k, i) : tr_tile_index(i, k)], panel->ink,
              reach - fabsf((float)k - middle));
  }
}

void tr_facet_outline(const TrPanel *panel, const TrFacet *facet, TrTile *tile)
{
  for (guint k = 0; k < 3; k++)
    if (facet->edges >> k & 1)
      paint_line(panel, tile, tr_tile_part(tile, facet->box),
                 line_between(tile, tr_facet_spot(panel, facet, k),
                              tr_facet_spot(panel, facet, (k + 1) % 3)));
}
