/* A point of an instance that is dropped on another point becomes that point. */
#pragma once

#include "src/editor/editor.h"

/* The point that one of these would merge with where it now is, or TR_NONE. */
TrId tr_editor_merge_target(const TrEditor *self, TrIndices moved);
/* Within an edit: merges all that can be. Returns whether any were. */
gboolean tr_editor_merge_points(TrEditor *self, TrIndices moved);

/* The nearest point that is within reach of a place on the canvas, and not marked by id; or
 * TR_NONE. */
TrId tr_editor_point_near(const TrEditor *self, TrVec3 at, const gboolean *shunned);
