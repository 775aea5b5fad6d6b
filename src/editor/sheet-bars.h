/* The director's list in the sheet: a bar for each actor, which opens into those of its actions. */
#pragma once

#include "src/editor/sheet.h"

/* Where the arrow that opens an actor ends, and its name starts. */
enum { TR_SHEET_EXPANDER_END = 26 };

/* Of an actor or an action, in the scene's frames. An actor that stays ends with what is played. */
TrLoop tr_sheet_bar_span(const TrSheet *sheet, TrId id);
gboolean tr_sheet_is_folded(const TrSheet *sheet, TrId actor);
void tr_sheet_toggle_folded(TrSheet *sheet, TrId actor);
/* As the editor does, and brings it into view. */
void tr_sheet_add_action(TrSheet *sheet, TrVerb verb);
TrSheetHit tr_sheet_hit_bars(const TrSheet *sheet, guint line, double x);

/* These change a document that is as the editor's was at the press, and return whether they did. */

/* The pressed bar, and the selected ones of its kind. */
gboolean tr_sheet_move_bars(const TrSheet *sheet, TrDocument *document, double frames);
gboolean tr_sheet_move_bar_end(const TrSheet *sheet, TrDocument *document, double frame);
