#include "src/kinds/common.h"

static const TrField fields[] = {
    TR_FINISH_FIELDS,
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrObstacle round = {.anchors = {builder->points[0], builder->points[1]},
                            .is_round = TRUE,
                            .is_ball = !tr_builder_is_planar(builder),
                            .finish = tr_record_finish(record, 0)};
  g_array_append_val(builder->loading->world.obstacles, round);
}

const TrKind tr_kind_bumper = {
    .keyword = "bumper",
    .operands = "CIRCLE",
    .label = N_("Bumper"),
    .help = N_("Points that move by force stay outside this circle, which in space is a ball"),
    TR_FIELDS(fields),
    .build = build,
    .slots = {TR_SLOT_ROUND},
    .glyph = TR_GLYPH_OBSTACLE,
    .is_dynamic = TRUE,
    .icon = "O7 10 4.5 O12 3.5 2",
    .tool = TR_TOOL_OFFER,
};
