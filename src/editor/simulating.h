/* What the user does to things that move by force: grabs them in play, and bakes them to keys. */
#pragma once

#include "src/editor/editor.h"

/* Whether a drag of this anchor takes hold of it, and plays. At the first frame it sets the pose to
 * start in. */
gboolean tr_editor_can_grab(TrEditor *self, guint anchor);

/* These are within an edit, which the last ends with a `grab` record. */
void tr_editor_begin_grab(TrEditor *self);
void tr_editor_tick_grab(TrEditor *self, double seconds);
void tr_editor_end_grab(TrEditor *self);

gboolean tr_editor_can_bake(const TrEditor *self);
void tr_editor_bake(TrEditor *self);
