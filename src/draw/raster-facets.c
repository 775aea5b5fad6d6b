/* Turns items into facets, and lists those by band in the order of painting. */
#include "src/draw/raster-panel.h"

#include <string.h>

static float to_unit(double value)
{
  return (float)fmin(fmax(value, 0), 1);
}

static gboolean is_plain(const TrRasterView *view, const TrRasterBrush *brush)
{
  const TrQuad colour = brush->colour;
  const TrImage *image = brush->texture.image;
  return image &&
         (brush->alpha == TR_ALPHA_BLEND ||
          (brush->alpha == TR_ALPHA_OPAQUE && image->is_opaque)) &&
         colour[0] * colour[1] * colour[2] * colour[3] * brush->opacity > 0.999F &&
         !brush->needs_normals && !brush->item->surface->colours && !brush->item->overlay &&
         !view->shows_edges;
}

static TrRasterBrush brush_of(const TrRasterView *view, const TrRasterItem *item, guint index)
{
  static const TrMaterial plain = {.colour = {1, 1, 1, 1}};
  const TrMaterial *material = item->asset && index < item->asset->materials->len
                                   ? tr_asset_material(item->asset, index)
                                   : &plain;
  const TrTexture texture = material->maps[TR_MAP_COLOUR];
  const gboolean is_textured = texture.image && texture.image->n_levels > 0 && item->surface->uvs;
  TrRasterBrush brush = {
      .item = item,
      .texture = is_textured ? texture : (TrTexture){0},
      .colour = {to_unit(tr_light_to_srgb(material->colour[0]) * item->tint.red),
                 to_unit(tr_light_to_srgb(material->colour[1]) * item->tint.green),
                 to_unit(tr_light_to_srgb(material->colour[2]) * item->tint.blue),
                 to_unit(material->colour[3])},
      .alpha = material->alpha,
      .cutoff = (float)material->cutoff,
      .opacity = to_unit(item->tint.alpha),
      .is_lit = !material->is_unlit,
      .needs_normals = !material->is_unlit || view->look == TR_LOOK_XRAY,
      .is_clear = material->alpha == TR_ALPHA_BLEND || item->tint.alpha < 1 || item->is_flat ||
                  view->look == TR_LOOK_XRAY,
  };
  brush.is_plain = is_plain(view, &brush);
  return brush;
}

/* What stays the same along a run. */
typedef struct {
  TrPanel *panel;
  const TrRasterItem *item;
  guint first_spot, brush;
  gboolean is_clear, is_wire;
  int margin; /* steps by which paint reaches beyond a facet */
} Gathering;

static inline gint16 first_sample_from(int steps, int limit)
{
  const int sample = (steps + TR_STEPS - 1) >> TR_STEP_BITS;
  return (gint16)CLAMP(sample, 0, limit);
}

static inline int least_of(int a, int b, int c)
{
  const int least = MIN(a, b);
  return MIN(least, c);
}

static inline int greatest_of(int a, int b, int c)
{
  const int greatest = MAX(a, b);
  return MAX(greatest, c);
}

/* Unless it covers no sample. */
TR_INLINE void add_facet(const Gathering *gathering, guint triangle, const guint32 spots[3],
                         guint edges)
{
  TrPanel *panel = gathering->panel;
  const TrSpot *a = &g_array_index(panel->spots, TrSpot, spots[0]);
  const TrSpot *b = &g_array_index(panel->spots, TrSpot, spots[1]);
  const TrSpot *c = &g_array_index(panel->spots, TrSpot, spots[2]);
  const int margin = gathering->margin;
  const TrSampleBox box = {
      first_sample_from(least_of(a->x, b->x, c->x) - margin, panel->width),
      first_sample_from(least_of(a->y, b->y, c->y) - margin, panel->height),
      first_sample_from(greatest_of(a->x, b->x, c->x) + margin + 1, panel->width),
      first_sample_from(greatest_of(a->y, b->y, c->y) + margin + 1, panel->height)};
  const gint64 area = tr_spots_area(a, b, c);
  if (box.left == box.right || box.top == box.bottom || (area == 0 && !gathering->is_wire))
    return;
  if (panel->n_facets == panel->facets->len)
    g_array_set_size(panel->facets, panel->n_facets + 4096);
  /* Back faces come second: most are hidden by then, and so are never shaded. */
  const TrLayer solid = area < 0 ? TR_LAYER_FRONT : TR_LAYER_BACK;
  g_array_index(panel->facets, TrFacet, panel->n_facets++) =
      (TrFacet){.spots = {spots[0], spots[1], spots[2]},
                .triangle = triangle,
                .brush = gathering->brush,
                .depth = (a->depth + b->depth + c->depth) / 3,
                .box = box,
                .layer = (guint8)(gathering->is_clear ? TR_LAYER_CLEAR : solid),
                .edges = (guint8)edges};
}

static void add_clipped(const Gathering *gathering, guint triangle)
{
  TrPanel *panel = gathering->panel;
  TrPolygon polygon;
  tr_panel_clip(panel, gathering->item, triangle, &polygon);
  const guint first = panel->spots->len;
  g_array_append_vals(panel->spots, polygon.spots, polygon.n);
  g_array_append_vals(panel->shares, polygon.shares, polygon.n);
  for (guint i = 1; i + 1 < polygon.n; i++) {
    const guint edges = (i == 1 && polygon.starts_edge[0] ? 1U : 0) |
                        (polygon.starts_edge[i] ? 2U : 0) |
                        (i + 2 == polygon.n && polygon.starts_edge[i + 1] ? 4U : 0);
    add_facet(gathering, triangle, (guint32[]){first, first + i, first + i + 1}, edges);
  }
}

static inline void add_triangle(const Gathering *gathering, guint triangle)
{
  const guint32 *corners = gathering->item->surface->triangles[triangle].corners;
  const guint first = gathering->first_spot;
  const TrSpot *spots = &g_array_index(gathering->panel->spots, TrSpot, first);
  const TrSpot a = spots[corners[0]];
  const TrSpot b = spots[corners[1]];
  const TrSpot c = spots[corners[2]];
  const int n_astray = (a.x == TR_ASTRAY) + (b.x == TR_ASTRAY) + (c.x == TR_ASTRAY);
  if (n_astray == 0)
    add_facet(gathering, triangle,
              (guint32[]){first + corners[0], first + corners[1], first + corners[2]}, 7);
  else if (n_astray < 3 || (a.y & b.y & c.y) == 0)
    add_clipped(gathering, triangle);
}

static void add_item(TrPanel *panel, const TrRasterItem *item, guint first_spot)
{
  const gboolean is_wire = panel->view->look == TR_LOOK_WIREFRAME;
  tr_panel_project(panel, item, &g_array_index(panel->spots, TrSpot, first_spot));
  for (guint i = 0; i < item->surface->n_runs; i++) {
    const TrRun run = item->surface->runs[i];
    const TrRasterBrush brush = brush_of(panel->view, item, run.material);
    const Gathering gathering = {
        .panel = panel,
        .item = item,
        .first_spot = first_spot,
        .brush = panel->brushes->len,
        .is_clear = brush.is_clear && !is_wire,
        .is_wire = is_wire,
        .margin = is_wire ? (int)(fminf(tr_panel_pen(panel) + 1, TR_GUARD) * TR_STEPS) : 0};
    g_array_append_val(panel->brushes, brush);
    for (guint triangle = run.first; triangle < run.first + run.n; triangle++)
      add_triangle(&gathering, triangle);
  }
}

static gboolean is_flat(const TrPanel *panel, const TrFacet *facet)
{
  return g_array_index(panel->brushes, TrRasterBrush, facet->brush).item->is_flat;
}

/* With one depth between them, flat things keep their order among the other clear ones. */
static void level_flat_facets(const TrPanel *panel)
{
  TrFacet *facets = &g_array_index(panel->facets, TrFacet, 0);
  double sum = 0;
  guint n = 0;
  for (guint i = 0; i < panel->n_facets; i++)
    if (is_flat(panel, &facets[i])) {
      sum += facets[i].depth;
      n++;
    }
  for (guint i = 0; n > 0 && i < panel->n_facets; i++)
    if (is_flat(panel, &facets[i]))
      facets[i].depth = (float)(sum / n);
}

static void find_covered(TrPanel *panel)
{
  TrSampleBox all = {G_MAXINT16, G_MAXINT16, 0, 0};
  for (guint i = 0; i < panel->n_facets; i++) {
    const TrSampleBox box = g_array_index(panel->facets, TrFacet, i).box;
    all = (TrSampleBox){MIN(all.left, box.left), MIN(all.top, box.top), MAX(all.right, box.right),
                        MAX(all.bottom, box.bottom)};
  }
  const int n = panel->samples;
  panel->covered =
      (TrSampleBox){(gint16)(all.left / n * n), (gint16)(all.top / n * n),
                    (gint16)((all.right + n - 1) / n * n), (gint16)((all.bottom + n - 1) / n * n)};
}

/* A counting sort. Each list is filled from its end, which leaves `starts` as it should be. */
static void list_by_band(const TrPanel *panel)
{
  const guint n_lists = ((guint)panel->height / TR_TILE_HEIGHT + 1) * TR_N_LAYERS;
  const TrFacet *facets = &g_array_index(panel->facets, TrFacet, 0);
  guint *starts = &g_array_index(g_array_set_size(panel->starts, n_lists + 1), guint, 0);
  memset(starts, 0, (n_lists + 1) * sizeof *starts);
  for (guint i = 0; i < panel->n_facets; i++)
    for (int band = facets[i].box.top / TR_TILE_HEIGHT;
         band * TR_TILE_HEIGHT < facets[i].box.bottom; band++)
      starts[band * TR_N_LAYERS + facets[i].layer]++;
  for (guint i = 0; i < n_lists; i++)
    starts[i + 1] += starts[i];
  guint32 *listed = &g_array_index(g_array_set_size(panel->listed, starts[n_lists]), guint32, 0);
  for (guint i = panel->n_facets; i-- > 0;)
    for (int band = facets[i].box.top / TR_TILE_HEIGHT;
         band * TR_TILE_HEIGHT < facets[i].box.bottom; band++)
      listed[--starts[band * TR_N_LAYERS + facets[i].layer]] = i;
}

void tr_panel_gather(TrPanel *panel, const TrRasterItem *items, guint n_items)
{
  panel->n_projected = 0;
  for (guint i = 0; i < n_items; i++)
    panel->n_projected += items[i].surface->n_vertices;
  g_array_set_size(panel->spots, panel->n_projected);
  g_array_set_size(panel->shares, 0);
  g_array_set_size(panel->brushes, 0);
  panel->n_facets = 0;
  gboolean has_flat = FALSE;
  for (guint i = 0, first_spot = 0; i < n_items; first_spot += items[i++].surface->n_vertices) {
    add_item(panel, &items[i], first_spot);
    has_flat |= items[i].is_flat;
  }
  if (panel->n_facets == 0)
    return;
  if (has_flat)
    level_flat_facets(panel);
  find_covered(panel);
  list_by_band(panel);
}
