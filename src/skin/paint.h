/* Paints weights. They always add up to 1: what one joint gains, the others lose in proportion. */
#pragma once

#include "src/skin/easel.h"

typedef enum { TR_PAINT_ADD, TR_PAINT_SUBTRACT, TR_PAINT_SMOOTH } TrPaintEffect;

typedef struct {
  TrPaintEffect effect;
  double strength; /* from 0 to 1, at the centre of a dab */
  guint carrier;
  const gboolean *is_locked; /* by carrier: their weights stay as they are */
} TrPaint;

/* Changes a copy of the asset that the easel shows. Where the carrier was all that a vertex
 * followed, what it gives up goes to the nearest other. */
void tr_easel_paint(TrEasel *easel, TrAsset *asset, const TrPaint *paint, TrDab dab);
