/* A sheet is a still laid out as a picture, ready to be aimed and painted. */
#pragma once

#include "src/draw/still.h"

typedef struct {
  TrPicture picture; /* it has no travel, and its camera has a direction but no aim */
  TrFigure *figure;
  double grain; /* pixels to one of the picture's */
} TrSheet;

TrSheet tr_sheet_lay_out(const TrStill *still, const TrAssembly *assembly);
void tr_sheet_clear(TrSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrSheet, tr_sheet_clear)

/* Takes the view of the scene's camera, if there is one and the still asks for no other. */
gboolean tr_sheet_take_shot(TrSheet *sheet, const TrStill *still);
void tr_sheet_paint(const TrSheet *sheet, cairo_t *cr);

/* The whole travel of a scene's drivers, with its traces. */
TrTravel *tr_sheet_survey(const TrAssembly *assembly);
