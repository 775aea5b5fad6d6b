#include "src/kinds/common.h"

static double measure(const TrVec3 *points)
{
  return tr_heading(tr_sub(points[1], points[0])) / TR_DEGREE;
}

static const TrField fields[] = {
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("Its direction from +x, counter-clockwise"),
     .unit = TR_UNIT_ANGLE,
     .measure = measure,
     .flags = TR_FIELD_POSE},
    TR_TURNING_SPEED_FIELD,
    TR_MEASURE_FIELD,
    TR_STRENGTH_FIELD("torque", N_("Most torque"), TR_UNIT_TORQUE),
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_driver(builder, &tr_relation_direction);
}

static void site(TrRecord *record, const TrSiting *siting)
{
  tr_record_site_plainly(record, siting);
  tr_record_scale_field(record, 0, 1, siting->degrees + (siting->is_mirrored ? 180 : 0));
}

const TrKind tr_kind_motor = {
    .keyword = "motor",
    .operands = "A B",
    .label = N_("Motor"),
    .help = N_("A driver that turns one point round another"),
    .prompt = N_("Click the bar that the motor turns"),
    .slots = {TR_SLOT_SEGMENT},
    .name_stem = "drive",
    TR_FIELDS(fields),
    .field_as_used = tr_driver_field_as_used,
    .build = build,
    .site = site,
    .glyph = TR_GLYPH_MOTOR,
    .icon = "A8 8 5.5 320 620 M13.8 1.2 L12.2 4.5 L15.5 5.5 D8 8 1.5",
    .tool = TR_TOOL_STAMP,
    .key = 'm',
};
