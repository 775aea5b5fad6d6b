/* Shows a scene at a frame. That is done in Pose and Skin, when the scene has keys, strips or loose
 * masses, or the timeline is open. Build always shows the scene itself, from which frame 0 sets
 * out. */
#pragma once

#include "src/editor/editor.h"

/* Whether it plays by frames: keys or the time change it, or forces move it. */
gboolean tr_editor_is_timed(const TrEditor *self);
/* A frame is shown, but there is nothing to key: a drag changes the pose that it starts in. */
gboolean tr_editor_only_simulates(const TrEditor *self);

/* For the editor itself: these leave its figure and its stage to be brought up to date. */
void tr_editor_drop_frames(TrEditor *self);
void tr_editor_load_frames(TrEditor *self);
/* After a change of whether frames are shown, or of the document. */
void tr_editor_retime(TrEditor *self);
/* Until the next edit. */
void tr_editor_show_base(TrEditor *self);

void tr_editor_open_timeline(TrEditor *self, gboolean is_open);
void tr_editor_set_auto_keys(TrEditor *self, gboolean auto_keys);
void tr_editor_show_onion(TrEditor *self, gboolean shown);
/* Whether the canvas goes where the scene's camera does, when the frame changes. */
void tr_editor_follow_camera(TrEditor *self, gboolean follows);

/* Moves the playhead to the nearest whole frame, and leaves Build. A frame that is far ahead is got
 * to over several ticks. */
void tr_editor_go_to_frame(TrEditor *self, double frame);
/* Makes the shown frame and the playhead agree, as they must before anything is keyed. */
void tr_editor_stop_at_playhead(TrEditor *self);
/* To the next or the last frame before it that has a key: of the selection, or else of anything. */
void tr_editor_go_to_key(TrEditor *self, int direction);
/* An array of double, in order: the frames of a record's keys, or of all for TR_NONE. */
GArray *tr_editor_key_frames(const TrEditor *self, TrId target);

/* What play goes round. */
typedef struct {
  double start, end;
} TrLoop;

TrLoop tr_editor_loop(const TrEditor *self);

/* These are for transport.h, while a frame is shown. */
gboolean tr_editor_frames_want_ticks(const TrEditor *self);
void tr_editor_show_playhead(TrEditor *self);
void tr_editor_tick_frames(TrEditor *self, double seconds);

/* The record as it is at the shown frame, or else as the scene has it. */
const TrRecord *tr_editor_shown_record(const TrEditor *self, TrId id);
