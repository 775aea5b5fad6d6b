#include "src/kinds/common.h"

const TrKind tr_kind_line = {
    .keyword = "line",
    .operands = "P Q",
    .label = N_("Line"),
    .help = N_("A plain line, which holds nothing"),
    .prompt = N_("Click where the line starts"),
    .slots = {TR_SLOT_SEGMENT},
    .provides = TR_SLOT_SEGMENT,
    .glyph = TR_GLYPH_LINE,
    .icon = "M2 14 L14 2",
    .tool = TR_TOOL_CHAIN,
    .key = 'l',
};
