/* Edits that need no pointer. Each is one step of undo, and one that fails changes nothing. */
#pragma once

#include "src/editor/editor.h"

enum { TR_SHOWN_DIGITS = 7 };

/* Sets a field as typed; an empty text leaves it out. A driver stops at its limit, while a
 * dimension takes its value even if that is a conflict. */
gboolean tr_editor_set_field(TrEditor *self, TrId id, guint field, const char *text,
                             GError **error);
/* Sets a number from a slider. It stops at a limit, and a run of these is one step of undo. */
void tr_editor_slide_field(TrEditor *self, TrId id, guint field, double number);
/* Takes an edit that ran out of time a little further. */
void tr_editor_continue_edit(TrEditor *self);
/* The field as it should be shown for editing: empty if it has no value. */
char *tr_editor_field_text(const TrEditor *self, TrId id, guint field);

/* What stands for it then; may be empty too. */
char *tr_editor_field_hint(const TrEditor *self, TrId id, guint field);
gboolean tr_editor_rename(TrEditor *self, TrId id, const char *name, GError **error);
void tr_editor_set_record_mode(TrEditor *self, TrId id, TrMode mode);
void tr_editor_delete(TrEditor *self);
/* Puts the selected point in its other assembly. */
gboolean tr_editor_can_flip(const TrEditor *self);
void tr_editor_flip(TrEditor *self);

/* Adds and selects a record that has no operands: a parameter, or the scene's settings. */
void tr_editor_add_plain(TrEditor *self, const TrKind *kind);

/* Adds a record, or removes the one like it. */
void tr_editor_toggle_record(TrEditor *self, const TrKind *kind, TrIndices operands);

/* Within an edit: adds a record, named and measured as its kind asks. Takes the record, and returns
 * TR_NONE if it is not valid. */
TrId tr_editor_add_record(TrEditor *self, TrRecord *record, GError **error);
TrId tr_editor_add_point(TrEditor *self, TrVec3 at, gboolean is_spatial);
