#include "src/kinds/drawing.h"

static const TrField fields[] = {TR_STROKES_FIELD};

const TrKind tr_kind_emblem = {
    .keyword = "emblem",
    .operands = "P \"STROKES\"",
    .label = N_("Emblem"),
    .help = N_("An upright drawing that hangs from a point"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .check = tr_drawing_check,
    .glyph = TR_GLYPH_SYMBOL,
    .icon = "M8 2 L8 8 M3 8 L13 8 M5 11 L11 11 M7 14 L9 14",
};
