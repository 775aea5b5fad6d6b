/* Paints a stage. While anything changes it paints quickly; asked to polish, it paints smooth edges
 * and keeps the result until the next change. */
#pragma once

#include "src/draw/raster.h"
#include "src/skin/stage-pose.h"

typedef struct {
  TrStage *stage; /* not owned; may be NULL */
  TrCue cue;
  TrLook look;
  gboolean shows_edges;
  TrId heated;          /* the body whose weights show as a heat map, or TR_NONE */
  gboolean is_polished; /* painting clears it when there is a change, unless it is always */
  gboolean is_always_polished;

  /* The rest is its own. */
  TrRaster *raster;
  GPtrArray *heat; /* colours, by piece */
  cairo_surface_t *kept;
  TrCamera camera; /* these are what it last painted */
  const TrPalette *palette;
  guint revision;
} TrSkinPainter;

TrSkinPainter *tr_skin_painter_new(TrStage *stage);
void tr_skin_painter_free(TrSkinPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrSkinPainter, tr_skin_painter_free)

/* Call it after changing the stage, the look, the edges or the heated body. */
void tr_skin_painter_forget(TrSkinPainter *painter);
/* Poses and deforms the stage, and returns it. */
TrStage *tr_skin_painter_stage(const TrSkinPainter *painter, const TrState *state);
void tr_skin_painter_paint(TrSkinPainter *painter, cairo_t *cr, const TrState *state,
                           const TrCamera *camera, const TrPalette *palette);

/* From solid, wireframe or x-ray, in any letter case. */
gboolean tr_look_find(const char *keyword, TrLook *look);
const char *tr_look_keyword(TrLook look);

/* Of one skin's vertices as they are deformed, or of all for TR_NONE. */
TrBounds tr_stage_bounds(const TrStage *stage, TrId skin);
/* From a weight of 0 to 1. It grows lighter all the way, so it reads without colour vision. */
TrColour tr_heat_colour(double weight);
