#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("From the first link to the second, counter-clockwise"),
     .unit = TR_UNIT_ANGLE,
     .measure = tr_measure_angle,
     .flags = TR_FIELD_POSE},
    TR_TURNING_SPEED_FIELD,
    TR_MEASURE_FIELD,
    TR_STRENGTH_FIELD("torque", N_("Most torque"), TR_UNIT_TORQUE),
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_driver(builder, &tr_relation_angle);
}

/* It sits in the joint that two links share. The first is to run toward that, so that the angle is
 * 0 when they are in line. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  TrId *p = record->operands;
  if (p[0] != p[2] || p[1] == p[3])
    return FALSE;
  p[0] = p[1];
  p[1] = p[2];
  return TRUE;
}

const TrKind tr_kind_servo = {
    .keyword = "servo",
    .operands = "A B C D",
    .label = N_("Servo"),
    .help = N_("A motor that rides on one link and turns another"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    .name_stem = "servo",
    TR_FIELDS(fields),
    .field_as_used = tr_driver_field_as_used,
    .build = build,
    .propose = propose,
    .glyph = TR_GLYPH_MOTOR,
    .icon = "M1 14 L8 10 L15 14 D8 10 1.7 A8 10 6 200 330 M13.8 3.7 L13.3 7 L10 6.8",
    .tool = TR_TOOL_OFFER,
};
