/* Commands on whole poses. They act on the selected bones if there are several, and otherwise on
 * the skeleton that the selection touches, or on all. Each is one step of undo. */
#pragma once

#include "src/editor/editor.h"

gboolean tr_editor_can_pose(const TrEditor *self);
void tr_editor_reset_pose(TrEditor *self);
/* Swaps left and right, by the bones' names. */
void tr_editor_mirror_pose(TrEditor *self);

/* A copied pose goes by the bones' names, so it can be pasted in another scene. */
void tr_editor_copy_pose(TrEditor *self);
gboolean tr_editor_can_paste_pose(const TrEditor *self);
void tr_editor_paste_pose(TrEditor *self);

/* Adds and selects a pose record. */
void tr_editor_name_pose(TrEditor *self);
/* These act on the selected one. */
gboolean tr_editor_can_take_pose(const TrEditor *self);
void tr_editor_take_pose(TrEditor *self);
void tr_editor_update_pose(TrEditor *self);
