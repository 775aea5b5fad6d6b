/* Commands that change a skeleton. Each is one step of undo. */
#pragma once

#include "src/editor/editor.h"

/* In the order that they were chosen: an array of TrId. */
GArray *tr_editor_selected_bones(const TrEditor *self);
gboolean tr_editor_has_bones_selected(const TrEditor *self);

/* Puts a joint in the middle of each selected bone. */
void tr_editor_split_bones(TrEditor *self);

/* Makes the second of two selected bones the parent of the first. */
gboolean tr_editor_can_set_parent(const TrEditor *self);
void tr_editor_set_parent(TrEditor *self);

/* Gives the selected bone limits to either side of its pose, to be dragged from there. */
gboolean tr_editor_can_add_limits(const TrEditor *self);
void tr_editor_add_limits(TrEditor *self);

/* Copies the selected bones and their descendants to the other side of their root, in x, with left
 * and right names. Copies that are there already are brought up to date. */
void tr_editor_mirror_bones(TrEditor *self);
