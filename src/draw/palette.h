/* The colours of the canvas. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double red, green, blue, alpha;
} TrColour;

typedef struct {
  TrColour paper, grid, axis;
  TrColour ink, faint_ink;
  TrColour link, plate, bone;
  TrColour accent, strain;
  TrColour axes[3]; /* of x, y and z, on handles and the gizmo */
} TrPalette;

extern const TrPalette tr_palette_light, tr_palette_dark;
/* For the high-contrast styles. */
extern const TrPalette tr_palette_stark_light, tr_palette_stark_dark;

static inline TrColour tr_colour_mix(TrColour a, TrColour b, double t)
{
  return (TrColour){a.red + t * (b.red - a.red), a.green + t * (b.green - a.green),
                    a.blue + t * (b.blue - a.blue), a.alpha + t * (b.alpha - a.alpha)};
}

static inline TrColour tr_colour_fade(TrColour colour, double alpha)
{
  colour.alpha *= alpha;
  return colour;
}

static inline void tr_set_colour(cairo_t *cr, TrColour colour)
{
  cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha);
}
