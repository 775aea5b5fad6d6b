#include "src/kinds/common.h"

enum { STIFFNESS, REST, DAMPING, TYPE };

static const TrChoice types[] = {{"coil", N_("Coil")}, {"cord", N_("Cord")}, {0}};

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
    {.keyword = "type",
     .label = N_("Type"),
     .help = N_("A cord only pulls, and is drawn as a thread"),
     .type = TR_FIELD_CHOICE,
     .choices = types},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_force(builder, tr_record_number(record, TYPE) == 0 ? tr_exert_spring : tr_exert_cord,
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
