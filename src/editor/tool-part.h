/* Places instances of a part. A click puts its first port there, and a drag takes the second along.
 * Any port that lands on a point is that point. */
#pragma once

#include "src/editor/tools.h"

extern const TrToolHandlers tr_tool_part;

/* `wrapped` is NULL for a part that the scene has, and otherwise is taken: see tr_shelf_wrap(). */
void tr_editor_place_part(TrEditor *self, const char *name, TrDocument *wrapped);
/* The selected one. */
void tr_editor_place_another(TrEditor *self);
void tr_placed_part_free(TrPlacedPart *placed);

void tr_editor_paint_placed_part(const TrEditor *self, const TrPicture *picture, cairo_t *cr);
