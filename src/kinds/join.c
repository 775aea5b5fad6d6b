#include "src/kinds/common.h"

static const TrField fields[] = {TR_SWITCH_FIELD, TR_PULL_FIELD};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, &tr_relation_coincide, builder->points, NULL);
}

const TrKind tr_kind_join = {
    .keyword = "join",
    .operands = "P Q",
    .label = N_("Join"),
    .help = N_("Keeps two points in one place"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "O8 8 5.5 D8 8 2",
    .tool = TR_TOOL_OFFER,
};
