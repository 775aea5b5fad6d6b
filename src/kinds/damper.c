#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "damping",
     .label = N_("Damping"),
     .help = N_("In newtons for each metre a second of stretching"),
     .unit = TR_UNIT_DAMPING,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .fallback = 5},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_force(builder, tr_exert_spring, (double[]){0, 0, tr_record_number(record, 0)});
}

const TrKind tr_kind_damper = {
    .keyword = "damper",
    .operands = "A B",
    .label = N_("Damper"),
    .help = N_("Resists a change of the distance between two points"),
    TR_FIELDS(fields),
    .build = build,
    .slots = {TR_SLOT_SEGMENT},
    .glyph = TR_GLYPH_DAMPER,
    .is_dynamic = TRUE,
    .icon = "M1 8 L5 8 M11 4 L5 4 L5 12 L11 12 M8.5 6 L8.5 10 M8.5 8 L15 8",
    .tool = TR_TOOL_OFFER,
};
