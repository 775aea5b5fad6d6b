#include "src/kinds/common.h"

enum { RADIUS };

static const TrField fields[] = {
    {.keyword = "radius",
     .label = N_("Radius"),
     .help = N_("Left out, it is free"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE | TR_FIELD_OPTIONAL},
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  if (record->values[RADIUS].is_set)
    tr_build_field(builder, &tr_relation_distance, RADIUS);
}

const TrKind tr_kind_circle = {
    .keyword = "circle",
    .operands = "CENTRE RIM",
    .label = N_("Circle"),
    .help = N_("A circle round one point and through another"),
    .prompt = N_("Click the centre, and then a point on the circle"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT},
    .provides = TR_SLOT_ROUND,
    .name_stem = "circle",
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_ROUND,
    .icon = "O8 8 6 D8 8 1",
    .tool = TR_TOOL_DRAW,
    .key = 'c',
};
