/* Makes parts, and changes their instances. Each command is one step of undo. */
#pragma once

#include "src/editor/editor.h"
#include "src/model/master.h"

/* The instance that is selected, itself or by its members; or NULL. */
const TrRecord *tr_editor_selected_instance(const TrEditor *self);
/* That one's part, or a part that is selected itself; or NULL. */
const TrRecord *tr_editor_selected_part(const TrEditor *self);
gboolean tr_editor_has_instance_selected(const TrEditor *self);

/* The selection becomes a part, and an instance of it takes its place. Its ports are the points
 * that it shares with the rest or with the ground, or else its loose ends. */
gboolean tr_editor_can_make_part(const TrEditor *self);
void tr_editor_make_part(TrEditor *self);

void tr_editor_mirror_instance(TrEditor *self);
/* These make it an array: side by side, or round its first port. */
void tr_editor_make_row(TrEditor *self);
void tr_editor_make_ring(TrEditor *self);
void tr_editor_detach(TrEditor *self);

/* Within an edit: adds an instance with the next name after its part's. */
TrId tr_editor_add_instance(TrEditor *self, const char *part, TrIndices points);
