/* Commands that bind skins. Each is one step of undo. They work on the selected skins, or with none
 * selected on all. */
#pragma once

#include "src/editor/editor.h"

/* Binds loose skins as they lie: to the bodies that are selected with them, or else to the bones,
 * or in a scene with no bones to its bars and plates. */
gboolean tr_editor_can_bind(const TrEditor *self);
void tr_editor_bind(TrEditor *self);

/* Throws painted and imported weights away, for automatic ones. */
gboolean tr_editor_can_weigh_again(const TrEditor *self);
void tr_editor_weigh_again(TrEditor *self);
