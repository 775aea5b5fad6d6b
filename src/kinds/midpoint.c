#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, &tr_relation_carry, builder->points, (double[]){0.5, 0});
}

const TrKind tr_kind_midpoint = {
    .keyword = "midpoint",
    .operands = "M A B",
    .label = N_("Midpoint"),
    .help = N_("Keeps a point halfway between two others"),
    .slots = {TR_SLOT_POINT, TR_SLOT_SEGMENT},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M2 8 L14 8 M2 5 L2 11 M14 5 L14 11 D8 8 2.2",
    .tool = TR_TOOL_OFFER,
};
