#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "g",
     .label = N_("Strength"),
     .help = N_("In metres a second squared, toward −y"),
     .unit = TR_UNIT_ACCELERATION,
     .fallback = 9.81},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  builder->loading->world.gravity = tr_record_number(record, 0) / builder->loading->metres;
}

const TrKind tr_kind_gravity = {
    .keyword = "gravity",
    .operands = "",
    .label = N_("Gravity"),
    .help = N_("Gives masses weight. Without it they have none"),
    .single = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .icon = "M5 2 L5 10 M3 8 L5 10 L7 8 M11 2 L11 10 M9 8 L11 10 L13 8 M2 13.5 L14 13.5",
};
