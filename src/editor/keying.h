/* Makes keys at the playhead: from a pose, from a typed value, or when asked. */
#pragma once

#include "src/editor/editor.h"
#include "src/motion/curve.h"

typedef enum { TR_KEYED_NEVER, TR_KEYED_ELSEWHERE, TR_KEYED_HERE } TrKeyedness;

TrKeyedness tr_editor_keyedness(const TrEditor *self, TrId target, guint field);
/* Whether the field is of the sort that is posed, rather than designed. */
gboolean tr_editor_is_pose_field(const TrEditor *self, TrId target, guint field);
/* Whether an edit of the field would make a key. */
gboolean tr_editor_edit_keys(const TrEditor *self, TrId target, guint field);

/* Within an edit. Gives a key at the playhead that has the field as it is shown, and its
 * slot. A field's first key also holds it as it was at the last key of any other.
 */
TrId tr_editor_make_key(TrEditor *self, TrId target, guint field, guint *slot);

/* A change of pose goes between these instead of begin and commit. It is made to `assembly` and
 * that one's own document. `subject` is what was dragged, or TR_NONE. */
void tr_editor_begin_pose(TrEditor *self);
void tr_editor_end_pose(TrEditor *self, TrId subject, gboolean must_key);

/* Each of these is one step of undo. */

/* Keys what has been posed by hand; or else the selection; or else all that is animated, or all the
 * bones. */
gboolean tr_editor_can_insert_key(const TrEditor *self);
void tr_editor_insert_key(TrEditor *self);
/* Keys one field, or takes its key at the playhead away. */
void tr_editor_toggle_key(TrEditor *self, TrId target, guint field);
/* Plants a point from the playhead on, or lets it go. */
void tr_editor_key_ground(TrEditor *self, TrId point);
/* Gives the scene's camera the canvas's view, and keys it if a frame is shown. */
void tr_editor_key_camera(TrEditor *self);
