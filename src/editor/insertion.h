/* Adds one scene to another, as one step of undo. Each may change the scene that it is given. */
#pragma once

#include "src/editor/editor.h"

/* Of its points and notes. */
TrBounds tr_scene_bounds(const TrDocument *document);

/* Within an edit, which must then evaluate the document. Returns the ids of what can be seen of it.
 */
GArray *tr_document_merge(TrDocument *document, TrDocument *pasted, TrVec3 offset);

/* Moves it by the offset, and selects it. */
gboolean tr_editor_insert(TrEditor *self, TrDocument *scene, TrVec3 offset, GError **error);
/* Points and bones at rest: over a loose skin, or else beside what is there. */
void tr_editor_insert_skeleton(TrEditor *self, TrDocument *skeleton);
/* The scene of a mesh or a picture: over a bare skeleton, or else in the middle of the view. */
gboolean tr_editor_insert_import(TrEditor *self, TrDocument *scene, GError **error);
