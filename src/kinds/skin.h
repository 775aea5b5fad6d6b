/* Skins and their morphs, as records. */
#pragma once

#include "src/model/document.h"

/* A density is how many triangles span the figure's longer side. */
enum { TR_LEAST_DENSITY = 2, TR_USUAL_DENSITY = 40, TR_GREATEST_DENSITY = 400 };

typedef enum {
  TR_SKIN_FILE,
  TR_SKIN_METHOD,
  TR_SKIN_MODE,
  TR_SKIN_DENSITY,
  TR_SKIN_BACKGROUND,
  TR_SKIN_AT,
  TR_SKIN_TURN,
  TR_SKIN_SCALE,
  TR_SKIN_ORDER,
  TR_SKIN_COLOUR,
  TR_SKIN_OPACITY,
} TrSkinField;

typedef enum { TR_MORPH_WEIGHT, TR_MORPH_TARGET } TrMorphField;

static inline gboolean tr_record_is_skin(const TrRecord *record)
{
  return record && record->kind->provides == TR_SLOT_SKIN;
}

/* From its asset's space to the scene at rest. */
TrAffine tr_skin_placement(const TrRecord *skin);
/* The place of a point, a note or a skin. */
TrVec3 tr_record_place(const TrRecord *record);
void tr_record_set_place(TrRecord *record, TrVec3 at);
/* Whether it is bound, and the body is among those that it follows. */
gboolean tr_skin_follows(const TrRecord *skin, const TrRecord *body);
/* Makes it follow just these, which have names. */
void tr_skin_set_bodies(TrRecord *skin, TrIndices bodies);
/* Takes a bar or a plate, as it is drawn, to be at rest. */
void tr_link_take_rest(TrDocument *document, TrId link);

/* With a name like the target's. */
TrRecord *tr_morph_new(const TrDocument *document, TrId skin, const char *target, double weight);
