#include "src/kinds/common.h"

const TrKind tr_kind_circle = {
    .keyword = "circle",
    .operands = "CENTRE RIM",
    .label = N_("Circle"),
    .help = N_("A circle through a point; a bar from its centre to that point sets its radius"),
    .prompt = N_("Click the centre, and then a point on the circle"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT},
    .provides = TR_SLOT_ROUND,
    .name_stem = "circle",
    .glyph = TR_GLYPH_CIRCLE,
    .icon = "O8 8 6 D8 8 1",
    .tool = TR_TOOL_DRAW,
    .key = 'c',
};
