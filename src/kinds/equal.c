#include "src/kinds/common.h"

enum { RATIO };

static const TrField fields[] = {
    {.keyword = "ratio",
     .label = N_("Ratio"),
     .help = N_("The second length over the first"),
     .flags = TR_FIELD_POSITIVE,
     .fallback = 1},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_field(builder, &tr_relation_ratio, RATIO);
}

const TrKind tr_kind_equal = {
    .keyword = "equal",
    .operands = "A B C D",
    .label = N_("Equal"),
    .help = N_("Keeps two lengths equal, or in a ratio"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M3 6 L13 6 M3 10 L13 10",
    .tool = TR_TOOL_OFFER,
};
