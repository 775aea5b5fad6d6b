/* What goes with the selection, when it is copied or made into a part. */
#pragma once

#include "src/editor/editor.h"

/* By id: the selection, whatever lies wholly within it, and all that those need. A member stands
 * for its whole instance, which needs its part. */
gboolean *tr_editor_choose_with_needs(const TrEditor *self);
