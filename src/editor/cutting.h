/* The settings for cutting parts. A scene has no record of them until one is set. */
#pragma once

#include "src/editor/editor.h"
#include "src/kinds/sheet.h"

/* As it should be shown for editing: empty if it is left out. */
char *tr_editor_sheet_text(const TrEditor *self, TrSheetField field);
/* As typed, in one step of undo; an empty text leaves it out. */
gboolean tr_editor_set_sheet(TrEditor *self, TrSheetField field, const char *text, GError **error);
