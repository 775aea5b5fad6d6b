#include "src/kinds/common.h"

enum { KG = 5 };

static const TrField fields[] = {
    {.keyword = "length",
     .label = N_("Length"),
     .help = N_("The distance between its ends"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE | TR_FIELD_OR_RANGE,
     .measure = tr_measure_distance},
    TR_RANGE_FIELDS(TR_UNIT_LENGTH, N_("The shortest that it gets, instead of a length"),
                    N_("The longest that it gets, instead of a length")),
    TR_MEASURE_FIELD,
    TR_REST_FIELD,
    TR_MASS_FIELD,
    TR_PULL_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_dimension(builder, &tr_relation_distance);
  tr_loading_add_rod(builder->loading, builder->points[0], builder->points[1],
                     tr_record_number(record, KG), TR_NONE);
}

const TrKind tr_kind_bar = {
    .keyword = "bar",
    .operands = "P Q",
    .label = N_("Bar"),
    .help = N_("A link that keeps two points a distance apart"),
    .prompt = N_("Click where the bar starts"),
    .slots = {TR_SLOT_SEGMENT},
    .provides = TR_SLOT_SEGMENT,
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_LINK,
    .icon = "O3.5 12.5 2 O12.5 3.5 2 M5 11 L11 5",
    .tool = TR_TOOL_CHAIN,
    .key = 'b',
};
