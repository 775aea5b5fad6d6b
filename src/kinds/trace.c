#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_indices_add(builder->pens, builder->points[0]);
}

const TrKind tr_kind_trace = {
    .keyword = "trace",
    .operands = "P",
    .label = N_("Trace"),
    .help = N_("Draws the whole path of a point as the drivers run"),
    .prompt = N_("Click a point to trace its path"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_PEN,
    .icon = "M2 13 C3 2 7 3 8 8 C9 13 12 12 13 5 D13 4 2",
    .tool = TR_TOOL_STAMP,
    .key = 't',
};
