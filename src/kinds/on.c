#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  const guint *p = builder->points;
  tr_build(builder, &tr_relation_ratio, (guint[]){p[1], p[2], p[1], p[0]}, (double[]){1});
}

const TrKind tr_kind_on = {
    .keyword = "on",
    .operands = "P CIRCLE",
    .label = N_("On circle"),
    .help = N_("Keeps a point on a circle, or on the circle of an arc"),
    .slots = {TR_SLOT_POINT, TR_SLOT_ROUND},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "O7 9 5 D10.5 5.5 2.3",
    .tool = TR_TOOL_OFFER,
};
