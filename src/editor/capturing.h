/* Adds captures to the scene, and edits the one that the Capture panel shows. Each edit is one step
 * of undo. */
#pragma once

#include "src/editor/editor.h"
#include "src/motion/feed.h"

/* It drives the figure that has the bone `onto`, which may be TR_NONE, in place of any capture that
 * did. In an empty scene it brings its own skeleton and markers. */
gboolean tr_editor_add_capture(TrEditor *self, const char *path, TrAsset *asset, TrId onto,
                               GError **error);
/* The bone that is nearest to a pixel of the canvas, or TR_NONE. */
TrId tr_editor_bone_near(const TrEditor *self, TrVec3 pixel);
/* Leaves out a calibration frame, and what is too long to edit smoothly. For a capture just read.
 */
void tr_trim_new_capture(TrDocument *document, TrId id);

/* The panel takes the timeline's place. */
void tr_editor_open_captures(TrEditor *self, gboolean is_open);
void tr_editor_choose_capture(TrEditor *self, TrId id);
/* The one that was chosen, or else the last; NULL if there is none. */
const TrRecord *tr_editor_capture(const TrEditor *self);
/* Of that one; NULL if it has no motion or the panel is closed. */
TrFeed *tr_editor_feed(const TrEditor *self);

/* The capture's own skeleton, if the scene has it, changes with its units and axes. */
void tr_editor_set_capture_choice(TrEditor *self, TrCaptureField field, guint choice);
void tr_editor_set_capture_clip(TrEditor *self, guint clip);
/* Trims it to a part that repeats well, and plays that several times. */
void tr_editor_find_loop(TrEditor *self);
void tr_editor_add_actor(TrEditor *self);
void tr_editor_add_markers(TrEditor *self);

/* `stick` is of the feed's puppet, and `joint` may be TR_NONE. */
void tr_editor_map_bone(TrEditor *self, guint stick, guint joint);
void tr_editor_reset_map(TrEditor *self);
gboolean tr_editor_load_map(TrEditor *self, const char *path, GError **error);
gboolean tr_editor_save_map(const TrEditor *self, const char *path, GError **error);
