/* A pointer that keys move, click and drag, so that every tool works without a mouse. */
#pragma once

#include "src/editor/gesture.h"

void tr_editor_use_key_pointer(TrEditor *self, gboolean is_used);

/* At the edge of the canvas it pans instead. With `drags` it holds on to what it started over,
 * until it is let go or moves without. */
void tr_key_pointer_move(TrEditor *self, TrVec3 pixels, TrHeld held, gboolean drags);
void tr_key_pointer_let_go(TrEditor *self);
/* A second click with no move between makes a double click. */
void tr_key_pointer_click(TrEditor *self, TrHeld held);
/* Goes to the next thing that can be clicked, in the order of the file. `way` is 1 or -1. */
void tr_key_pointer_visit(TrEditor *self, int way);

void tr_key_pointer_paint(const TrEditor *self, cairo_t *cr, const TrPalette *palette);
