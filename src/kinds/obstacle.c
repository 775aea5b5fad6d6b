#include "src/kinds/common.h"

static const TrField fields[] = {
    TR_FINISH_FIELDS,
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  for (guint i = 0; i < builder->n_points; i++) {
    const TrObstacle side = {
        .anchors = {builder->points[i], builder->points[(i + 1) % builder->n_points]},
        .finish = tr_record_finish(record, 0)};
    g_array_append_val(builder->loading->world.obstacles, side);
  }
}

const TrKind tr_kind_obstacle = {
    .keyword = "obstacle",
    .operands = "P Q R...",
    .label = N_("Obstacle"),
    .help = N_("Points that move by force cannot pass this outline"),
    TR_FIELDS(fields),
    .build = build,
    .slots = {TR_SLOT_POLYGON},
    .glyph = TR_GLYPH_OBSTACLE,
    .is_dynamic = TRUE,
    .icon = "M2 14 L14 14 L2 6 Z O10 6.5 2.5",
    .tool = TR_TOOL_OFFER,
};
