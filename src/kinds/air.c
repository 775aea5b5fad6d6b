#include "src/kinds/common.h"

enum { DRAG, VX, VY, VZ, GUST, SIZE };

#define WIND_FIELD(name, axis_label)                                                               \
  {                                                                                                \
    .keyword = (name), .label = (axis_label), .help = N_("The velocity of the air"),               \
    .unit = TR_UNIT_LENGTH_PER_SECOND                                                              \
  }

static const TrField fields[] = {
    {.keyword = "drag",
     .label = N_("Drag"),
     .help = N_("The rate at which things take on the speed of the air"),
     .unit = TR_UNIT_PER_SECOND,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .fallback = 1},
    WIND_FIELD("vx", N_("Wind X")),
    WIND_FIELD("vy", N_("Wind Y")),
    WIND_FIELD("vz", N_("Wind Z")),
    {.keyword = "gust",
     .label = N_("Gusts"),
     .help = N_("The speed of the eddies in it"),
     .unit = TR_UNIT_LENGTH_PER_SECOND,
     .flags = TR_FIELD_NOT_NEGATIVE},
    {.keyword = "size",
     .label = N_("Gust size"),
     .help = N_("How far across an eddy is. Left out, a metre"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE | TR_FIELD_OPTIONAL},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  builder->loading->world.air = (TrAir){
      tr_record_number(record, DRAG),
      {tr_record_number(record, VX), tr_record_number(record, VY), tr_record_number(record, VZ)},
      tr_record_number(record, GUST),
      tr_record_number_or(record, SIZE, 1 / builder->loading->metres)};
}

const TrKind tr_kind_air = {
    .keyword = "air",
    .operands = "",
    .label = N_("Air"),
    .help = N_("Drag, which slows whatever moves by force, and wind, which carries it"),
    TR_FIELDS(fields),
    .build = build,
    .single = TRUE,
    .icon = "M1 6 L10 6 A10 4 2 180 450 M1 10 L12 10 A12 12 2 270 540",
};
