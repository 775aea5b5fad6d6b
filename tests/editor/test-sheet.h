/* A dope sheet on an editor of its own. */
#pragma once

#include "src/editor/sheet.h"
#include "tests/editor/hand.h"

/* Ten pixels to the frame. */
static inline TrSheet *sheet_new(const char *records)
{
  g_autoptr(TrEditor) editor = editor_new(records);
  TrSheet *sheet = tr_sheet_new(editor);
  g_signal_connect_swapped(editor, "changed", G_CALLBACK(tr_sheet_follow), sheet);
  tr_sheet_load(sheet);
  sheet->frame_width = 10;
  sheet->first_frame = -3;
  return sheet;
}
