#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, &tr_relation_level, builder->points, (double[]){0});
  if (!tr_builder_is_planar(builder))
    tr_build(builder, &tr_relation_level, builder->points, (double[]){2});
}

const TrKind tr_kind_vertical = {
    .keyword = "vertical",
    .operands = "A B",
    .label = N_("Vertical"),
    .help = N_("Keeps one point straight above the other"),
    .slots = {TR_SLOT_SEGMENT},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M8 3 L8 13 D8 3 1.6 D8 13 1.6",
    .tool = TR_TOOL_OFFER,
};
