/* What the select tool does once a press has moved. */
#pragma once

#include "src/editor/gesture.h"

/* Whether such a drag changes only the pose. */
gboolean tr_dragging_poses(const TrGesture *gesture, TrGestureStage stage);
/* Chooses the gesture's stage from its target and the mode, and begins any edit. */
void tr_dragging_begin(TrEditor *self);
void tr_dragging_move(TrEditor *self);
