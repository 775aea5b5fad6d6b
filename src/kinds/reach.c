#include "src/kinds/common.h"

enum { WEIGHT, POLE };

static const TrField fields[] = {
    TR_WEIGHT_FIELD,
    {.keyword = "pole",
     .label = N_("Pole"),
     .help = N_("A point that the limb bends toward"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_POINT},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrId pole = tr_record_link(record, POLE);
  tr_build_goal(builder, (TrGoal){.type = TR_GOAL_REACH,
                                  .anchor = builder->points[0],
                                  .base = builder->points[0],
                                  .target = builder->points[1],
                                  .pole = pole == TR_NONE ? TR_NONE : builder->anchor_of[pole],
                                  .turn = TR_NO_TURN,
                                  .weight = tr_record_number(record, WEIGHT)});
}

const TrKind tr_kind_reach = {
    .keyword = "reach",
    .operands = "P GOAL",
    .label = N_("Reach"),
    .help = N_("Brings a point as near to a goal as it can get, and never pulls the goal"),
    .prompt = N_("Click the point that reaches, and then where its goal is"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_TARGET,
    .icon = "O8 8 4.5 M8 1 L8 5 M8 11 L8 15 M1 8 L5 8 M11 8 L15 8",
    .tool = TR_TOOL_DRAW,
    .key = 'e',
};
