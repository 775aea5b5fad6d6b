/* A stroke is one drag of a skin tool, which changes one skin's asset and is one step of undo. */
#pragma once

#include "src/editor/skin-tools.h"

struct TrStroke {
  TrId skin;
  TrAsset *start; /* as it was shown, with any automatic weights */
  gboolean was_automatic;
  TrEasel *easel;

  /* What a tool has taken hold of. */
  const TrEaselSheet *sheet;
  guint vertex;
  TrVec3 posed;    /* where that was on the canvas */
  TrAffine unpose; /* from there to the space that the tool works in */
  TrDab dab;
};

/* Returns NULL, and says why, if the skin is not ready. */
TrStroke *tr_stroke_begin(TrEditor *self, TrId skin);
/* Whether there is one, and the pointer has gone further than it slips in a click. */
gboolean tr_stroke_is_dragged(const TrEditor *self);
/* Gives the skin a changed asset. */
void tr_stroke_show(TrEditor *self, TrAsset *asset);
/* Keeps what was done, if anything. Automatic weights stay automatic, unless they were painted. */
void tr_stroke_end(TrEditor *self, gboolean paints);
void tr_stroke_free(TrStroke *stroke);

/* The skin's asset as the stroke has it so far. */
TrAsset *tr_stroke_asset(const TrEditor *self);
/* The brush at a hit on the stroke's skin. */
TrDab tr_stroke_dab(const TrEditor *self, const TrHit *hit);
/* Where the brush at a pixel meets a skin, or any for TR_NONE, even if only with its rim. */
TrHit tr_editor_brush_hit(const TrEditor *self, TrVec3 pixel, TrId skin);
