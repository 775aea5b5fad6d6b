#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "length",
     .label = N_("Length"),
     .help = N_("The distance between its ends"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSE | TR_FIELD_POSITIVE,
     .measure = tr_measure_distance},
    {.keyword = "speed",
     .label = N_("Speed"),
     .help = N_("How fast it extends in play"),
     .unit = TR_UNIT_LENGTH_PER_SECOND},
    TR_MEASURE_FIELD,
    TR_STRENGTH_FIELD("force", N_("Most force"), TR_UNIT_FORCE),
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_driver(builder, &tr_relation_distance);
}

const TrKind tr_kind_actuator = {
    .keyword = "actuator",
    .operands = "A B",
    .label = N_("Actuator"),
    .help = N_("A driver that pushes two points apart, like a ram"),
    .prompt = N_("Click the two points that the actuator joins"),
    .slots = {TR_SLOT_SEGMENT},
    .provides = TR_SLOT_SEGMENT,
    .name_stem = "ram",
    TR_FIELDS(fields),
    .field_as_used = tr_driver_field_as_used,
    .build = build,
    .glyph = TR_GLYPH_RAM,
    .icon = "M1.5 5 L9 5 L9 11 L1.5 11 Z M6 8 L14 8 M6 6.5 L6 9.5 D14 8 1.5",
    .tool = TR_TOOL_DRAW,
    .key = 'u',
};
