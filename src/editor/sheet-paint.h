/* What the painters of the sheet share. */
#pragma once

#include "src/draw/shapes.h"
#include "src/editor/sheet-layout.h"

typedef struct {
  const TrSheet *sheet;
  cairo_t *cr;
  const TrPalette *palette;
} TrSheetPainter;

/* The least of 1, 2, 5, 10, ... or their fractions that is no smaller. */
double tr_sheet_round_step(double least);
/* Saves the context, and clips it to what is right of and below a corner. */
void tr_sheet_clip_from(const TrSheetPainter *painter, double left, double top);
void tr_sheet_fill_box(const TrSheetPainter *painter, TrVec3 corner, TrVec3 opposite,
                       TrColour colour);
/* Starts at `left`, and is cut off at `right`. */
void tr_sheet_paint_text(const TrSheetPainter *painter, const char *text, double left, double right,
                         double middle, TrColour colour);

void tr_sheet_paint_rows(const TrSheetPainter *painter);
void tr_sheet_paint_strips(const TrSheetPainter *painter, double layer, double middle);
void tr_sheet_paint_bars(const TrSheetPainter *painter, const GArray *bars, double middle);
void tr_sheet_paint_expander(const TrSheetPainter *painter, TrId actor, double middle);
void tr_sheet_paint_curves(const TrSheetPainter *painter);
