/* The canvas: its camera, and painting it. */
#pragma once

#include "src/editor/editor.h"

/* Two while solvers are compared. */
guint tr_editor_n_panes(const TrEditor *self);

void tr_editor_resize(TrEditor *self, double width, double height);
void tr_editor_fit(TrEditor *self);
void tr_editor_pan(TrEditor *self, TrVec3 pixels);
/* About the pointer if it is over the canvas, and otherwise about the middle. */
void tr_editor_zoom(TrEditor *self, double factor);

void tr_editor_orbit(TrEditor *self, TrVec3 pixels);
void tr_editor_set_view(TrEditor *self, TrView view);
/* For oblique views. Along an axis there is never any. */
void tr_editor_set_perspective(TrEditor *self, gboolean perspective);
gboolean tr_editor_shows_gizmo(const TrEditor *self);

/* `pane` is 0, or 1 for the second of two solvers side by side. */
TrPicture tr_editor_picture(const TrEditor *self, guint pane, const TrPalette *palette);
void tr_editor_paint(const TrEditor *self, cairo_t *cr, const TrPalette *palette);
