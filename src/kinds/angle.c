#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "value",
     .label = N_("Angle"),
     .help = N_("From the first line to the second, counter-clockwise"),
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_OR_RANGE,
     .measure = tr_measure_angle},
    TR_RANGE_FIELDS(TR_UNIT_ANGLE, N_("The least that it gets, instead of a value"),
                    N_("The greatest that it gets, instead of a value")),
    TR_MEASURE_FIELD,
    TR_PULL_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_dimension(builder, &tr_relation_angle);
}

const TrKind tr_kind_angle = {
    .keyword = "angle",
    .operands = "A B C D",
    .label = N_("Angle"),
    .help = N_("Keeps the angle between two lines, as seen along z"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_ANGLE,
    .icon = "M14 13 L2 13 L10 3 A2 13 7 309 360",
    .tool = TR_TOOL_OFFER,
};
