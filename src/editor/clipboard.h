/* Copy and paste. What is on the clipboard is a scene, as text. */
#pragma once

#include "src/editor/editor.h"

/* The selection, what it needs, and the constraints among its points. Returns NULL, and says
 * why, if an edited skin cannot be stored for it. */
char *tr_editor_copy(TrEditor *self);
/* Adds the scene at the pointer, or else beside where it was, and selects it. */
gboolean tr_editor_paste(TrEditor *self, const char *text, GError **error);
void tr_editor_duplicate(TrEditor *self);
