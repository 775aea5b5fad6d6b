#include "src/kinds/common.h"

const TrKind tr_kind_port = {
    .keyword = "port",
    .operands = "P",
    .label = N_("Port"),
    .help = N_("A point where a part attaches. An instance gives a point for each port in turn"),
    .slots = {TR_SLOT_POINT},
    .provides = TR_SLOT_PORT,
    .glyph = TR_GLYPH_BADGE,
    .icon = "A8 8 5 40 320 D8 8 1.6 M8 8 L15 8",
};
