#include "src/kinds/common.h"

enum { THICKNESS, FINISH };

static const TrField fields[] = {
    {.keyword = "thickness",
     .label = N_("Thickness"),
     .help = N_("From one face to the other"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_NOT_NEGATIVE},
    TR_FINISH_FIELDS,
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrObstacle wall = {.anchors = {builder->points[0], builder->points[1]},
                           .radius = tr_record_number(record, THICKNESS) / 2,
                           .finish = tr_record_finish(record, FINISH)};
  g_array_append_val(builder->loading->world.obstacles, wall);
}

const TrKind tr_kind_wall = {
    .keyword = "wall",
    .operands = "A B",
    .label = N_("Wall"),
    .help = N_("Points that move by force cannot pass this line, from either side"),
    TR_FIELDS(fields),
    .build = build,
    .slots = {TR_SLOT_SEGMENT},
    .glyph = TR_GLYPH_OBSTACLE,
    .is_dynamic = TRUE,
    .icon = "M2 6 L14 12 M4 7 L3 11 M8 9 L7 13 M12 11 L11 15 O9 5.5 2.5",
    .tool = TR_TOOL_OFFER,
};
