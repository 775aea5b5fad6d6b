#include "src/kinds/common.h"

enum { STRENGTH, RADIUS };

static const TrField fields[] = {
    {.keyword = "strength",
     .label = N_("Strength"),
     .help = N_("Its pull at its radius. A negative one pushes"),
     .unit = TR_UNIT_ACCELERATION,
     .fallback = 10},
    {.keyword = "radius",
     .label = N_("Radius"),
     .help = N_("Outside this it weakens by the inverse square, and inside it fades to nothing"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE,
     .fallback = 10},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrAttractor attractor = {builder->points[0],
                                 tr_record_number(record, STRENGTH) / builder->loading->metres,
                                 tr_record_number(record, RADIUS)};
  g_array_append_val(builder->loading->world.attractors, attractor);
}

const TrKind tr_kind_attractor = {
    .keyword = "attractor",
    .operands = "P",
    .label = N_("Attractor"),
    .help = N_("Pulls whatever moves by force toward a point, as a planet does"),
    TR_FIELDS(fields),
    .build = build,
    .slots = {TR_SLOT_POINT},
    .glyph = TR_GLYPH_BADGE,
    .is_dynamic = TRUE,
    .icon = "D8 8 2 M1 8 L4 8 M12 8 L15 8 M8 1 L8 4 M8 12 L8 15",
    .tool = TR_TOOL_OFFER,
};
