/* Fills a facet, a block of samples at a time. It is compiled once for each number of lanes. */
#pragma once

#include "src/draw/raster-shade.h"

enum { BLOCK_WIDTH = 4, BLOCK_HEIGHT = LANES / BLOCK_WIDTH, BATCH = 32 };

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
  const TrRasterBrush *brush;
  const TrSpot *spots[3];
  Edge edges[3]; /* each from that corner to the next */
  float area;    /* as tr_spots_area() gives it */
  float per_area;
  float least_lead; /* over the depth that is there, for a sample to show */
  int left, top;    /* the first sample, on the tile */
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
LANEWISE Colours with_edges(Colours colours, const Filling *filling, Floats second, Floats third)
{
  const Floats shares[] = {third, 1 - second - third, second}; /* opposite each edge */
  const float pen = tr_panel_pen(filling->panel);
  Floats nearest = each(G_MAXFLOAT);
  for (guint k = 0; k < 3; k++) {
    const float dx = (float)filling->edges[k].per_column;
    const float dy = (float)filling->edges[k].per_row;
    const float height = fabsf(filling->area) / (TR_STEPS * sqrtf(dx * dx + dy * dy));
    if (filling->facet->edges >> k & 1)
      nearest = at_most(shares[k] * height, nearest);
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

/* Some of its samples show. */
typedef struct {
  Ints mask;
  Floats second, third, depth; /* the shares are on the screen */
  int column, row;
} Block;

/* Returns whether any sample shows. It has no branches, since none could be foreseen. */
LANEWISE gboolean test_block(const Filling *filling, const TrTile *tile, int column, int row,
                             Block *block)
{
  const TrSpot *const *spots = filling->spots;
  const Floats columns = to_floats(column + LANE_COLUMNS);
  const Floats rows = to_floats(row + LANE_ROWS);
  const Floats second = share_at(filling, 2, columns, rows);
  const Floats third = share_at(filling, 0, columns, rows);
  const Floats depth = spots[0]->depth + second * (spots[1]->depth - spots[0]->depth) +
                       third * (spots[2]->depth - spots[0]->depth);
  const Floats nearest =
      *(const Floats *)&tile->depths[tr_tile_index(filling->left + column, filling->top + row)];
  const Ints outside = edge_at(filling->edges[0], column, row) |
                       edge_at(filling->edges[1], column, row) |
                       edge_at(filling->edges[2], column, row);
  const Ints mask = (outside >= 0) & (depth - nearest > filling->least_lead);
  *block = (Block){mask, second, third, depth, column, row};
  return any(mask);
}

LANEWISE void put_block(const Filling *filling, TrTile *tile, const Block *block, Pixels colours)
{
  const int index = tr_tile_index(filling->left + block->column, filling->top + block->row);
  Pixels *pixels = (Pixels *)&tile->colours[index];
  Floats *depths = (Floats *)&tile->depths[index];
  if (filling->brush->is_clear) {
    *pixels = over(colours & (Pixels)block->mask, *pixels);
    return;
  }
  *pixels = (Pixels)choose(block->mask, (Ints)colours, (Ints)*pixels);
  *depths = (Floats)choose(block->mask, (Ints)block->depth, (Ints)*depths);
}

/* In short loops, so that the processor can start on a block before it has done the last. */
LANEWISE void paint_blocks(const Filling *filling, TrTile *tile, Block *blocks, guint n)
{
  const TrPanel *panel = filling->panel;
  const TrRasterBrush *brush = filling->brush;
  Coat coat;
  prepare_coat(&coat, panel, brush, filling->facet, filling->spots, filling->area);
  Places places[BATCH];
  Pixels texels[BATCH];
  for (guint i = 0; i < n; i++)
    places[i] = places_at(filling, blocks[i].second, blocks[i].third);
  for (guint i = 0; i < n; i++)
    texels[i] = texels_at(&coat, brush, places[i], blocks[i].mask);
  for (guint i = 0; i < n; i++) {
    if (brush->is_plain) {
      put_block(filling, tile, &blocks[i], texels[i]);
      continue;
    }
    Colours colours = shade(&coat, panel, brush, places[i], texels[i], &blocks[i].mask);
    if (panel->view->shows_edges)
      colours = with_edges(colours, filling, blocks[i].second, blocks[i].third);
    put_block(filling, tile, &blocks[i], pack(colours));
  }
}

/* Whether the whole box is nearer than any of the facet, which is far quicker to tell. */
LANEWISE gboolean is_hidden(const TrPanel *panel, const TrFacet *facet, const TrTile *tile,
                            TrSampleBox box)
{
  Floats nearest = each(tr_facet_spot(panel, facet, 0)->depth);
  nearest = at_least(nearest, each(tr_facet_spot(panel, facet, 1)->depth));
  nearest = at_least(nearest, each(tr_facet_spot(panel, facet, 2)->depth));
  for (int y = box.top; y < box.bottom; y += BLOCK_HEIGHT)
    for (int x = box.left; x < box.right; x += BLOCK_WIDTH)
      if (any(nearest > *(const Floats *)&tile->depths[tr_tile_index(x, y)]))
        return FALSE;
  return TRUE;
}

/* Columns, from the facet's first sample. */
typedef struct {
  int from, to;
} Span;

/* What a facet can reach in so many rows: of a long, slanting one, a small part of its box. */
LANEWISE Span narrowed(Span span, const Edge edges[3], int n_rows)
{
  for (guint k = 0; k < 3; k++) {
    const int most = edges[k].first + MAX(edges[k].per_row, 0) * n_rows;
    if (edges[k].per_column > 0)
      span.from = MAX(span.from, -most / edges[k].per_column & -BLOCK_WIDTH);
    else if (edges[k].per_column < 0)
      span.to = MIN(span.to, most / -edges[k].per_column + 1);
  }
  return span;
}

LANEWISE void fill_span(const Filling *filling, TrTile *tile, Span span, int n_rows)
{
  Block blocks[BATCH];
  int column = span.from;
  for (int row = 0; row < n_rows;) {
    guint n = 0;
    while (n < BATCH && row < n_rows) {
      n += (guint)test_block(filling, tile, column, row, &blocks[n]);
      const gboolean ends_row = column + BLOCK_WIDTH >= span.to;
      column = span.from + (column + BLOCK_WIDTH - span.from) * !ends_row;
      row += BLOCK_HEIGHT * ends_row;
    }
    if (n > 0)
      paint_blocks(filling, tile, blocks, n);
  }
}

LANEWISE void fill_facet(const TrPanel *panel, const TrFacet *facet, TrTile *tile)
{
  const TrRasterBrush *brush = &g_array_index(panel->brushes, TrRasterBrush, facet->brush);
  TrSampleBox box = tr_tile_part(tile, facet->box);
  box.left &= -BLOCK_WIDTH;
  box.top &= -BLOCK_HEIGHT;
  if (facet->layer == TR_LAYER_BACK && is_hidden(panel, facet, tile, box))
    return;
  const TrSpot *a = tr_facet_spot(panel, facet, 0);
  const TrSpot *b = tr_facet_spot(panel, facet, 1);
  const TrSpot *c = tr_facet_spot(panel, facet, 2);
  const float area = (float)tr_spots_area(a, b, c);
  const int sign = area < 0 ? -1 : 1;
  const int x = tile->left + box.left;
  const int y = tile->top + box.top;
  const Filling filling = {.panel = panel,
                           .facet = facet,
                           .brush = brush,
                           .spots = {a, b, c},
                           .edges = {edge_between(a, b, sign, x, y), edge_between(b, c, sign, x, y),
                                     edge_between(c, a, sign, x, y)},
                           .area = area,
                           .per_area = 1 / fabsf(area),
                           .least_lead = brush->is_clear ? -CLEARANCE : 0,
                           .left = box.left,
                           .top = box.top};
  Span span = {0, box.right - box.left};
  if (span.to > TR_TILE_HEIGHT)
    span = narrowed(span, filling.edges, box.bottom - box.top);
  if (span.from < span.to)
    fill_span(&filling, tile, span, box.bottom - box.top);
}
