/* What is selected, and what the pointer is over. */
#pragma once

#include "src/editor/editor.h"

void tr_editor_select(TrEditor *self, TrIndices ids);
void tr_editor_select_one(TrEditor *self, TrId id); /* TR_NONE selects nothing */
void tr_editor_select_all(TrEditor *self);
void tr_editor_toggle_selected(TrEditor *self, TrId id);
gboolean tr_editor_is_selected(const TrEditor *self, TrId id);
/* Itself, or as a member of an instance. */
gboolean tr_editor_is_within_selection(const TrEditor *self, TrId id);
/* NULL unless just one record is selected. */
const TrRecord *tr_editor_sole_selected(const TrEditor *self);

void tr_editor_hover(TrEditor *self, TrId id);

/* Forgets records that are gone. */
void tr_editor_prune_selection(TrEditor *self);
void tr_editor_update_emphasis(TrEditor *self);
