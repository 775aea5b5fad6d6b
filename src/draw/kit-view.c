#include "src/draw/kit-view.h"

#include <pango/pangocairo.h>

/* In pixels. */
enum { MARGIN = 18, SMALLEST_TEXT = 3 };

typedef struct {
  const TrKit *kit;
  cairo_t *cr;
  const TrPalette *palette;
  double scale; /* pixels to a length */
} View;

TrColour tr_layer_colour(const TrPalette *palette, guint layer)
{
  static const TrColour hues[] = {{0.21, 0.52, 0.89, 1}, {0.96, 0.60, 0.07, 1},
                                  {0.18, 0.70, 0.45, 1}, {0.62, 0.35, 0.80, 1},
                                  {0.88, 0.28, 0.33, 1}, {0.10, 0.70, 0.75, 1}};
  return layer == 0 ? palette->plate
                    : tr_colour_mix(palette->paper, hues[(layer - 1) % G_N_ELEMENTS(hues)], 0.42);
}

/* Leaves Cairo in the kit's coordinates, until it is restored. */
static void look_at(View *view, TrExtent extent, TrVec3 size)
{
  const TrVec3 span = tr_extent_size(extent);
  const TrVec3 middle = tr_lerp(extent.least, extent.greatest, 0.5);
  view->scale = fmin(fmax(size.x - 2 * MARGIN, 1) / span.x, fmax(size.y - 2 * MARGIN, 1) / span.y);
  cairo_save(view->cr);
  cairo_translate(view->cr, size.x / 2, size.y / 2);
  cairo_scale(view->cr, view->scale, -view->scale);
  cairo_translate(view->cr, -middle.x, -middle.y);
  cairo_set_line_width(view->cr, 1 / view->scale);
  cairo_set_fill_rule(view->cr, CAIRO_FILL_RULE_EVEN_ODD);
}

static void trace_contour(cairo_t *cr, const GArray *contour)
{
  const TrCorner *corners = &g_array_index(contour, TrCorner, 0);
  cairo_new_sub_path(cr);
  for (guint i = 0; i < contour->len; i++) {
    cairo_line_to(cr, corners[i].at.x, corners[i].at.y);
    if (corners[i].bulge == 0)
      continue;
    const TrArc arc = tr_corner_arc(corners[i], corners[i + 1 < contour->len ? i + 1 : 0].at);
    (arc.turn > 0 ? cairo_arc : cairo_arc_negative)(cr, arc.centre.x, arc.centre.y, arc.radius,
                                                    arc.start, arc.start + arc.turn);
  }
  cairo_close_path(cr);
}

static void paint_engraving(const View *view, const TrEngraving *engraving, gboolean is_inverted)
{
  cairo_t *cr = view->cr;
  cairo_save(cr);
  cairo_translate(cr, engraving->centre.x, engraving->centre.y);
  cairo_scale(cr, 1 / view->scale, -1 / view->scale);
  cairo_rotate(cr, is_inverted ? G_PI : 0);
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
  PangoFontDescription *font = pango_font_description_from_string("Sans");
  pango_font_description_set_absolute_size(font, TR_FONT_SIZE_PER_CAPITAL * engraving->height *
                                                     view->scale * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  pango_layout_set_text(layout, engraving->text, -1);
  int width = 0;
  pango_layout_get_pixel_size(layout, &width, NULL);
  cairo_move_to(cr, -width / 2.0,
                engraving->height * view->scale / 2 -
                    pango_units_to_double(pango_layout_get_baseline(layout)));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
  cairo_restore(cr);
}

static void paint_part(const View *view, const TrPart *part, TrLocation location)
{
  cairo_t *cr = view->cr;
  cairo_save(cr);
  cairo_translate(cr, location.origin.x, location.origin.y);
  cairo_rotate(cr, tr_heading(location.along));
  for (guint i = 0; i < part->holes->len; i++) {
    const TrVec3 at = g_array_index(part->holes, TrHole, i).at;
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y, tr_kit_cut_radius(view->kit), 0, 2 * G_PI);
  }
  for (guint i = 0; i < part->contours->len; i++)
    trace_contour(cr, part->contours->pdata[i]);
  tr_set_colour(cr, tr_layer_colour(view->palette, part->layer));
  cairo_fill_preserve(cr);
  tr_set_colour(cr, view->palette->ink);
  cairo_stroke(cr);
  for (guint i = 0; i < part->engravings->len; i++) {
    const TrEngraving *engraving = &g_array_index(part->engravings, TrEngraving, i);
    if (engraving->height * view->scale >= SMALLEST_TEXT)
      paint_engraving(view, engraving, location.along.x < 0);
  }
  cairo_restore(cr);
}

void tr_kit_paint_sheets(const TrKit *kit, cairo_t *cr, const TrPalette *palette, TrVec3 size)
{
  View view = {kit, cr, palette, 1};
  look_at(&view, (TrExtent){.greatest = kit->size}, size);
  for (guint i = 0; i < kit->sheets->len; i++) {
    const TrExtent sheet = g_array_index(kit->sheets, TrExtent, i);
    cairo_rectangle(cr, sheet.least.x, sheet.least.y, tr_extent_size(sheet).x,
                    tr_extent_size(sheet).y);
  }
  tr_set_colour(cr, palette->paper);
  cairo_fill_preserve(cr);
  tr_set_colour(cr, palette->faint_ink);
  cairo_stroke(cr);
  for (guint i = 0; i < kit->parts->len; i++)
    paint_part(&view, tr_kit_part(kit, i), tr_kit_part(kit, i)->on_sheet);
  cairo_restore(cr);
}

void tr_kit_paint_assembled(const TrKit *kit, cairo_t *cr, const TrPalette *palette, TrVec3 size)
{
  TrExtent extent = TR_NO_EXTENT;
  for (guint i = 0; i < kit->parts->len; i++) {
    const TrPart *part = tr_kit_part(kit, i);
    for (guint k = 0; k < part->core->len; k++)
      tr_extent_add(&extent, tr_placed(part->in_scene, g_array_index(part->core, TrVec3, k)),
                    part->radius);
  }
  View view = {kit, cr, palette, 1};
  look_at(&view, extent, size);
  for (guint layer = 0; layer <= kit->n_layers; layer++)
    for (guint i = 0; i < kit->parts->len; i++)
      if (tr_kit_part(kit, i)->layer == layer)
        paint_part(&view, tr_kit_part(kit, i), tr_kit_part(kit, i)->in_scene);
  cairo_restore(cr);
}
