#include "src/kinds/common.h"

static const TrField fields[] = {TR_WEIGHT_FIELD, TR_SWITCH_FIELD};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_goal(builder, (TrGoal){.type = TR_GOAL_AIM,
                                  .base = builder->points[0],
                                  .anchor = builder->points[1],
                                  .target = builder->points[2],
                                  .pole = TR_NONE,
                                  .turn = TR_NO_TURN,
                                  .weight = tr_record_number(record, 0)});
}

const TrKind tr_kind_aim = {
    .keyword = "aim",
    .operands = "A B GOAL",
    .label = N_("Aim"),
    .help = N_("Points the line from one point through another at a goal, as nearly as it can"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_POINT},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_TARGET,
    .icon = "M1.5 14.5 L8 8 M4.5 8 L8 8 L8 11.5 O12 4 2.3",
    .tool = TR_TOOL_OFFER,
};
