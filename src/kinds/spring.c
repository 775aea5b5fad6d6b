#include "src/kinds/common.h"

enum { STIFFNESS, REST, DAMPING };

static const TrField fields[] = {
    {.keyword = "stiffness",
     .label = N_("Stiffness"),
     .help = N_("In newtons for each metre of stretch"),
     .unit = TR_UNIT_STIFFNESS,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .fallback = 100},
    {.keyword = "rest",
     .label = N_("Rest length"),
     .help = N_("How long it is when it neither pulls nor pushes"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .measure = tr_measure_distance},
    {.keyword = "damping",
     .label = N_("Damping"),
     .help = N_("In newtons for each metre a second of stretching"),
     .unit = TR_UNIT_DAMPING,
     .flags = TR_FIELD_NOT_NEGATIVE},
    TR_SWITCH_FIELD,
};

static void pull(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force)
{
  const TrVec3 along = tr_unit(tr_sub(at[1], at[0]));
  const double tension = values[STIFFNESS] * (tr_distance(at[0], at[1]) - values[REST]) +
                         values[DAMPING] * tr_dot(along, tr_sub(velocity[1], velocity[0]));
  force[0] = tr_scale(along, tension);
  force[1] = tr_neg(force[0]);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_force(builder, pull,
                 (double[]){tr_record_number(record, STIFFNESS),
                            tr_record_number(record, REST) * builder->loading->metres,
                            tr_record_number(record, DAMPING)});
}

const TrKind tr_kind_spring = {
    .keyword = "spring",
    .operands = "A B",
    .label = N_("Spring"),
    .help = N_("Pulls two points together when stretched, and pushes them apart when squeezed"),
    .slots = {TR_SLOT_SEGMENT},
    .name_stem = "spring",
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_SPRING,
    .icon = "M1 8 L3 8 L4.2 4 L6.7 12 L9.3 4 L11.8 12 L13 8 L15 8",
    .tool = TR_TOOL_OFFER,
};
