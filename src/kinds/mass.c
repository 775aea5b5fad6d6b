#include "src/kinds/common.h"

enum { KG, VELOCITY };

static const TrField fields[] = {
    {.keyword = "kg",
     .label = N_("Mass"),
     .help = N_("In kilograms"),
     .unit = TR_UNIT_MASS,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .fallback = 1},
    {.keyword = "velocity",
     .label = N_("Velocity"),
     .help = N_("How it moves when forces first take it. Left out, it gets no push"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH_PER_SECOND,
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_STILL},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrMass mass = {.anchors = {builder->points[0], builder->points[0]},
                       .shares = {0.5, 0.5},
                       .kilograms = tr_record_number(record, KG),
                       .bone = TR_NONE,
                       .velocity = tr_record_vector(record, VELOCITY, tr_vec(0, 0, 0))};
  g_array_append_val(builder->loading->masses, mass);
}

const TrKind tr_kind_mass = {
    .keyword = "mass",
    .operands = "P",
    .label = N_("Mass"),
    .help = N_("Gives a point inertia, and weight where there is gravity"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_WEIGHT,
    .icon = "O8 3.7 2 M4.5 6 L11.5 6 L13.5 14 L2.5 14 Z",
    .tool = TR_TOOL_OFFER,
};
