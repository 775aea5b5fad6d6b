/* A page is a still laid out as a picture, ready to be aimed and painted. */
#pragma once

#include "src/draw/still.h"

typedef struct {
  TrPicture picture; /* it has no travel, and its camera has a direction but no aim */
  TrFigure *figure;
  double grain; /* pixels to one of the picture's */
} TrPage;

TrPage tr_page_lay_out(const TrStill *still, const TrAssembly *assembly);
void tr_page_clear(TrPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrPage, tr_page_clear)

/* Takes the view of the scene's camera, if there is one and the still asks for no other. */
gboolean tr_page_take_shot(TrPage *page, const TrStill *still);
void tr_page_paint(const TrPage *page, cairo_t *cr);

/* The whole travel of a scene's drivers, with its traces. */
TrTravel *tr_page_survey(const TrAssembly *assembly);
