/* Shows a kit, with a colour for each layer. */
#pragma once

#include "src/design/kit.h"
#include "src/draw/palette.h"

TrColour tr_layer_colour(const TrPalette *palette, guint layer);

/* These fit a kit that has parts into a size in pixels. */
void tr_kit_paint_sheets(const TrKit *kit, cairo_t *cr, const TrPalette *palette, TrVec3 size);
void tr_kit_paint_assembled(const TrKit *kit, cairo_t *cr, const TrPalette *palette, TrVec3 size);
