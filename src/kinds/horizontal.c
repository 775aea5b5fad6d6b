#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, &tr_relation_level, builder->points, (double[]){1});
}

const TrKind tr_kind_horizontal = {
    .keyword = "horizontal",
    .operands = "A B",
    .label = N_("Horizontal"),
    .help = N_("Keeps two points at one height"),
    .slots = {TR_SLOT_SEGMENT},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M3 8 L13 8 D3 8 1.6 D13 8 1.6",
    .tool = TR_TOOL_OFFER,
};
