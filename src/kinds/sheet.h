/* The fields of the record that says how parts are cut. */
#pragma once

typedef enum {
  TR_SHEET_WIDTH,
  TR_SHEET_HEIGHT,
  TR_SHEET_LINK,
  TR_SHEET_HOLE,
  TR_SHEET_GAP,
  TR_SHEET_KERF,
  TR_SHEET_N_FIELDS,
} TrSheetField;
