/* Fills a facet, a block of samples at a time. It is compiled once for each number of lanes. */
#pragma once

#include "src/draw/raster-shade.h"

enum { BLOCK_WIDTH = 4, BLOCK_HEIGHT = LANES / BLOCK_WIDTH };

/* What is clear counts as this much nearer, so that it shows on a solid in the same plane. */
#define CLEARANCE 0.05F

/* A function of a sample's column and row that is not negative on the facet's side of an edge. It
 * is exact, so every sample along an edge goes to just one of the facets that share it. */
typedef struct {
  gint32 first, per_column, per_row;
  float share; /* the opposite corner's at the first sample, times the area */
} Edge;

/* `sign` is that of the area, and the first sample is at x and y. */
LANEWISE Edge edge_between(const TrSpot *a, const TrSpot *b, int sign, int x, int y)
{
  const gint32 per_column = (a->y - b->y) * sign;
  const gint32 per_row = (b->x - a->x) * sign;
  const gint64 value =
      (gint64)per_column * (x * TR_STEPS - a->x) + (gint64)per_row * (y * TR_STEPS - a->y);
  const gboolean is_top_or_left = 2 * per_column + (per_row > 0) > 0;
  const gint64 first = (value - !is_top_or_left) >> TR_STEP_BITS;
  return (Edge){(gint32)CLAMP(first, -(1 << 30), 1 << 30), per_column, per_row, (float)value};
}

LANEWISE Ints edge_at(Edge edge, int column, int row)
{
  return edge.first + column * edge.per_column + row * edge.per_row +
         (LANE_COLUMNS * edge.per_column + LANE_ROWS * edge.per_row);
}

typedef struct {
  const TrPanel *panel;
  const TrFacet *facet;
  const TrBrush *brush;
  const TrSpot *spots[3];
  Edge edges[3]; /* each from that corner to the next */
  float area;    /* as tr_spots_area() gives it */
  float per_area;
  gboolean has_coat; /* it is prepared only once a sample shows */
} Filling;

/* How far inside an edge samples are, as a share of the way to the opposite corner. */
LANEWISE Floats share_at(const Filling *filling, guint k, Floats columns, Floats rows)
{
  const Edge edge = filling->edges[k];
  const float step = TR_STEPS * filling->per_area;
  return edge.share * filling->per_area + columns * ((float)edge.per_column * step) +
         rows * ((float)edge.per_row * step);
}

/* Each facet paints its own half of a line, so lines are hidden just where their facets are. */
LANEWISE Colours with_edges(Colours colours, const Filling *filling, Floats columns, Floats rows)
{
  const float pen = tr_panel_pen(filling->panel);
  Floats nearest = each(G_MAXFLOAT);
  for (guint k = 0; k < 3; k++) {
    const float dx = (float)filling->edges[k].per_column;
    const float dy = (float)filling->edges[k].per_row;
    const float height = fabsf(filling->area) / (TR_STEPS * sqrtf(dx * dx + dy * dy));
    if (filling->facet->edges >> k & 1)
      nearest = at_most(share_at(filling, k, columns, rows) * height, nearest);
  }
  const Floats cover = within_unit(pen + 0.5F - nearest) * filling->panel->ink[3];
  const Floats alpha = colours.alpha + cover * (1 - colours.alpha);
  colours = towards(colours, filling->panel->ink, cover / at_least(alpha, each(1e-6F)));
  colours.alpha = alpha;
  return colours;
}

/* The product, where 255 stands for 1. */
LANEWISE Channels scaled(Channels channels, Channels by)
{
  const Channels product = channels * by + 128;
  return (product + (product >> 8)) >> 8;
}

LANEWISE Pixels over(Pixels above, Pixels below)
{
  const Pixels rest = ~above >> 24;
  const Channels by = (Channels)(rest | rest << 16);
  return above +
         (Pixels)(scaled((Channels)below & 255, by) | scaled((Channels)below >> 8, by) << 8);
}

/* From shares on the screen. */
LANEWISE Places places_at(const Filling *filling, Floats second, Floats third)
{
  if (filling->panel->lens.convergence == 0)
    return (Places){second, third, each(1)};
  const Floats b = second * filling->spots[1]->enlargement;
  const Floats c = third * filling->spots[2]->enlargement;
  const Floats sum = (1 - second - third) * filling->spots[0]->enlargement + b + c;
  const Floats k = 1 / sum;
  return (Places){b * k, c * k, sum};
}

LANEWISE void fill_block(Filling *filling, Coat *coat, int column, int row, Ints mask,
                         Pixels *pixels, Floats *depths)
{
  const TrBrush *brush = filling->brush;
  const TrSpot *const *spots = filling->spots;
  const Floats columns = to_floats(column + LANE_COLUMNS);
  const Floats rows = to_floats(row + LANE_ROWS);
  const Floats second = share_at(filling, 2, columns, rows);
  const Floats third = share_at(filling, 0, columns, rows);
  const Floats depth = spots[0]->depth + (brush->is_clear ? CLEARANCE : 0) +
                       second * (spots[1]->depth - spots[0]->depth) +
                       third * (spots[2]->depth - spots[0]->depth);
  mask &= brush->is_clear ? depth >= *depths : depth > *depths;
  if (!any(mask))
    return;
  if (!filling->has_coat)
    prepare_coat(coat, filling->panel, brush, filling->facet, spots, filling->area);
  filling->has_coat = TRUE;
  Colours colours = shade(coat, filling->panel, brush, places_at(filling, second, third), &mask);
  if (filling->panel->view->shows_edges)
    colours = with_edges(colours, filling, columns, rows);
  if (brush->is_clear) {
    *pixels = over(pack(colours) & (Pixels)mask, *pixels);
    return;
  }
  *pixels = (Pixels)choose(mask, (Ints)pack(colours), (Ints)*pixels);
  *depths = (Floats)choose(mask, (Ints)depth, (Ints)*depths);
}

LANEWISE void fill_facet(const TrPanel *panel, const TrFacet *facet, TrTile *tile)
{
  const TrBox box = tr_tile_part(tile, facet->box);
  const int left = box.left & -BLOCK_WIDTH;
  const int top = box.top & -BLOCK_HEIGHT;
  const TrSpot *a = tr_facet_spot(panel, facet, 0);
  const TrSpot *b = tr_facet_spot(panel, facet, 1);
  const TrSpot *c = tr_facet_spot(panel, facet, 2);
  const float area = (float)tr_spots_area(a, b, c);
  const int sign = area < 0 ? -1 : 1;
  Filling filling = {.panel = panel,
                     .facet = facet,
                     .brush = &g_array_index(panel->brushes, TrBrush, facet->brush),
                     .spots = {a, b, c},
                     .edges = {edge_between(a, b, sign, tile->left + left, tile->top + top),
                               edge_between(b, c, sign, tile->left + left, tile->top + top),
                               edge_between(c, a, sign, tile->left + left, tile->top + top)},
                     .area = area,
                     .per_area = 1 / fabsf(area)};
  Coat coat;
  for (int y = top; y < box.bottom; y += BLOCK_HEIGHT)
    for (int x = left; x < box.right; x += BLOCK_WIDTH) {
      const Ints inside = (edge_at(filling.edges[0], x - left, y - top) |
                           edge_at(filling.edges[1], x - left, y - top) |
                           edge_at(filling.edges[2], x - left, y - top)) >= 0;
      const int index = tr_tile_index(x, y);
      if (any(inside))
        fill_block(&filling, &coat, x - left, y - top, inside, (Pixels *)&tile->colours[index],
                   (Floats *)&tile->depths[index]);
    }
}
