/* Drags that turn a joint, or move one of its limits. They run inside an edit. */
#pragma once

#include "src/draw/handles.h"
#include "src/editor/editor.h"

/* Those of the selection, with the one lit that is dragged or under the pointer. */
TrHandles tr_editor_handles(const TrEditor *self, const TrPicture *picture);

/* The gesture's target is the bone, and its handle is set. */
void tr_turning_begin(TrEditor *self);
void tr_turning_move(TrEditor *self);
