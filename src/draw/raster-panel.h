/* What the stages of the rasteriser share.
 *
 * A picture is painted in panels, of which a window needs only one. Vertices are projected to
 * spots, and triangles are clipped to facets, which are listed by the bands that they touch. A
 * thread paints a band one tile at a time, so only a tile has depths, and they stay in the cache.
 */
#pragma once

#include "src/draw/raster.h"
#include "src/skin/wide.h"

enum {
  TR_PANEL_SIDE = 4096, /* pixels; the rest are samples */
  TR_TILE_WIDTH = 256,
  TR_TILE_HEIGHT = 32,
  /* Spots are within this of the origin, so that across a tile an edge function fits 30 bits. */
  TR_GUARD = 16000,
  TR_STEP_BITS = 6,
  TR_STEPS = 1 << TR_STEP_BITS, /* to a sample */
};

/* From the first of each pair up to, but not including, the second. */
typedef struct {
  gint16 left, top, right, bottom;
} TrSampleBox;

typedef struct {
  gint32 x, y;       /* in steps from the middle of the first sample */
  float depth;       /* greater is nearer, in about the camera's pixels; linear across the view */
  float enlargement; /* by perspective: 1 / w */
} TrSpot;

typedef enum { TR_LAYER_FRONT, TR_LAYER_BACK, TR_LAYER_CLEAR, TR_N_LAYERS } TrLayer;

typedef struct {
  guint32 spots[3];
  guint32 triangle, brush;
  float depth; /* by which the clear layer is sorted */
  TrSampleBox box;
  guint8 layer;
  guint8 edges; /* bit k: the side from corner k to the next is the triangle's, and not a cut */
} TrFacet;

/* How a run of triangles is painted. */
typedef struct {
  const TrRasterItem *item;
  TrTexture texture; /* has an image only if it can be drawn */
  TrQuad colour;     /* sRGB, and the material's alpha */
  TrAlpha alpha;
  float cutoff;
  float opacity; /* of the tint */
  gboolean is_lit, needs_normals;
  gboolean is_clear; /* it is blended, and hides nothing */
  gboolean is_plain; /* it paints its texels just as they are */
} TrRasterBrush;

/* Unit vectors in the scene. */
typedef struct {
  TrFloat3 key, fill, sky, eye;
} TrLights;

typedef struct {
  const TrRasterView *view;
  TrLights lights;
  TrQuad ink;
  TrLens lens;
  TrVec3 middle, zoom; /* the camera's centre in samples, and samples to one of its pixels */
  int samples;         /* along the side of a pixel */
  int width, height;   /* in samples */

  GArray *spots;     /* TrSpot: those of the vertices, and then those that clipping made */
  guint n_projected; /* the former */
  GArray *shares;    /* TrFloat3: of its triangle's corners, for each of the latter */
  GArray *brushes, *facets;
  guint n_facets;      /* the rest of that array is room for more */
  GArray *listed;      /* guint32: facets, by band and then by layer */
  GArray *starts;      /* guint: where each of those lists starts, and where the last ends */
  TrSampleBox covered; /* in samples, but of whole pixels */
} TrPanel;

/* Samples lie in blocks of 4 x 2, of which a small triangle touches fewer than it does of rows. */
typedef struct {
  _Alignas(32) guint32 colours[TR_TILE_WIDTH * TR_TILE_HEIGHT];
  _Alignas(32) float depths[TR_TILE_WIDTH * TR_TILE_HEIGHT];
  int left, top;
} TrTile;

static inline int tr_tile_index(int x, int y)
{
  return (y & ~1) * TR_TILE_WIDTH + (y & 1) * 4 + (x & ~3) * 2 + (x & 3);
}

/* The part of a box that is on a tile, measured from the tile's corner. */
static inline TrSampleBox tr_tile_part(const TrTile *tile, TrSampleBox box)
{
  return (TrSampleBox){(gint16)MAX(box.left - tile->left, 0), (gint16)MAX(box.top - tile->top, 0),
                       (gint16)MIN(box.right - tile->left, TR_TILE_WIDTH),
                       (gint16)MIN(box.bottom - tile->top, TR_TILE_HEIGHT)};
}

static inline const TrSpot *tr_facet_spot(const TrPanel *panel, const TrFacet *facet, guint corner)
{
  return &g_array_index(panel->spots, TrSpot, facet->spots[corner]);
}

/* Twice the area in square steps: negative if the corners look counter-clockwise. */
static inline gint64 tr_spots_area(const TrSpot *a, const TrSpot *b, const TrSpot *c)
{
  return (gint64)(b->x - a->x) * (c->y - a->y) - (gint64)(b->y - a->y) * (c->x - a->x);
}

/* Half the width of an edge's line, in samples. */
static inline float tr_panel_pen(const TrPanel *panel)
{
  return (float)(0.4 * MAX(panel->zoom.x, panel->samples));
}

/* A spot beyond the guard band or too near the eye has this x, and its y has a bit for each side
 * that it is beyond. */
enum { TR_ASTRAY = G_MININT32, TR_MOST_CUT_CORNERS = 8 };

/* What is left of a triangle. */
typedef struct {
  guint n;
  TrSpot spots[TR_MOST_CUT_CORNERS];
  TrFloat3 shares[TR_MOST_CUT_CORNERS];
  gboolean starts_edge[TR_MOST_CUT_CORNERS]; /* the side to the next corner is not a cut */
} TrPolygon;

/* raster-project.c */
void tr_panel_project(const TrPanel *panel, const TrRasterItem *item, TrSpot *spots);
void tr_panel_clip(const TrPanel *panel, const TrRasterItem *item, guint triangle, TrPolygon *left);

/* raster-facets.c: fills the panel's arrays. */
void tr_panel_gather(TrPanel *panel, const TrRasterItem *items, guint n_items);

/* raster-bands.c: sets every pixel of the covered box, in rows with nothing between them. */
void tr_panel_paint(const TrPanel *panel, guint32 *pixels);

/* Ways to paint a facet on a tile. */
typedef void (*TrFacetPainter)(const TrPanel *panel, const TrFacet *facet, TrTile *tile);
void tr_facet_fill_narrow(const TrPanel *panel, const TrFacet *facet, TrTile *tile);
void tr_facet_fill_wide(const TrPanel *panel, const TrFacet *facet, TrTile *tile);
void tr_facet_outline(const TrPanel *panel, const TrFacet *facet, TrTile *tile);
