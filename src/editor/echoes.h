/* What the canvas shows of other frames: onion skins, and the path of the selected point with a
 * tick for each frame. They are worked out while nothing else is going on, as are the player's
 * checkpoints. */
#pragma once

#include "src/editor/editor.h"

void tr_editor_forget_echoes(TrEditor *self);
gboolean tr_editor_lacks_echoes(const TrEditor *self);
/* Works on them until a monotonic time. */
void tr_editor_make_echoes(TrEditor *self, gint64 deadline);

/* The first goes under the scene, and has the editor for its data. */
void tr_paint_onion(const TrPicture *picture, cairo_t *cr, gconstpointer editor);
void tr_editor_paint_path(const TrEditor *self, const TrPicture *picture, cairo_t *cr);

/* The point whose path is shown, or TR_NONE. */
TrId tr_editor_tracked_point(const TrEditor *self);
/* The frame of the key on the path that is under a pixel, or NAN. */
double tr_editor_path_key_at(const TrEditor *self, TrVec3 pixel);
