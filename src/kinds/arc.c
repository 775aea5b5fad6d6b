#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  const guint *p = builder->points;
  tr_build(builder, &tr_relation_ratio, (guint[]){p[0], p[1], p[0], p[2]}, (double[]){1});
}

const TrKind tr_kind_arc = {
    .keyword = "arc",
    .operands = "CENTRE START END",
    .label = N_("Arc"),
    .help = N_("Part of a circle, counter-clockwise from its start to its end"),
    .prompt = N_("Click the centre, the start, and then the end, counter-clockwise"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT, TR_SLOT_POINT},
    .provides = TR_SLOT_ROUND,
    .name_stem = "arc",
    .build = build,
    .glyph = TR_GLYPH_ROUND,
    .icon = "A3 13 10 270 360 D3 13 1",
    .tool = TR_TOOL_DRAW,
    .key = 'a',
};
