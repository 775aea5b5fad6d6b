/* The timeline's commands that need no pointer. Each edit is one step of undo. */
#pragma once

#include "src/editor/sheet.h"

typedef enum { TR_SHEET_REPLACE, TR_SHEET_ADD, TR_SHEET_REMOVE } TrSheetChoice;

/* An array of TrId, which may have repeats. The curve editor goes on showing the same curves. */
void tr_sheet_select(TrSheet *sheet, const GArray *ids, TrSheetChoice choice);
/* All the keys and strips that it shows, in view or not. */
void tr_sheet_select_all(TrSheet *sheet);

/* These are for the selected keys and strips. */
void tr_sheet_copy(TrSheet *sheet);
void tr_sheet_cut(TrSheet *sheet);
void tr_sheet_paste(TrSheet *sheet);
/* At the playhead, or after them if that is among them. */
void tr_sheet_duplicate(TrSheet *sheet);

/* The curve or the cycle that all the selected keys have, or TR_NONE. */
guint tr_sheet_key_choice(TrSheet *sheet, TrKeyField field);
void tr_sheet_set_shape(TrSheet *sheet, TrCurveShape shape);
/* Of every curve that a selected key is on. */
void tr_sheet_set_cycle(TrSheet *sheet, TrCycle cycle);

void tr_sheet_set_setting(TrSheet *sheet, TrSceneField field, double number);
/* Plays from frame 0 to the last key again. */
void tr_sheet_reset_loop(TrSheet *sheet);
