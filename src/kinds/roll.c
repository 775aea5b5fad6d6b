#include "src/kinds/wheel.h"
#include "src/model/operands.h"

static double derive_radius(const TrRecord *record, const TrVec3 *points)
{
  return fabs(tr_height_above(points + 2, points[0]));
}

/* It is a pinion whose own centre runs along the rack. */
static double derive_phase(const TrRecord *record, const TrVec3 *points)
{
  const double side = tr_height_above(points + 2, points[0]) < 0 ? -1 : 1;
  return tr_rack_phase(record, (TrVec3[]){points[0], points[1], points[0], points[2], points[3]},
                       -side * tr_record_number(record, TR_WHEEL_MAIN));
}

static double derive_turns(const TrRecord *record, const TrVec3 *points)
{
  return tr_turns_between(points + 2, points);
}

static const TrField fields[] = {
    {.keyword = "radius",
     .label = N_("Radius"),
     .help = N_("How far its centre is from the line, on the side that it is drawn on"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE,
     .derive = derive_radius},
    {.keyword = "phase",
     .label = N_("Phase"),
     .help = N_("How far along the line it is when AB has not turned from the direction of CD"),
     .unit = TR_UNIT_LENGTH,
     .derive = derive_phase},
    TR_TURNS_FIELD(derive_turns),
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_rolling(builder);
}

/* The longer of the two is the line, and the wheel must be free to go along it. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  TrId *p = record->operands;
  g_autofree TrVec3 *at = tr_record_drawing(document, record);
  if (tr_measure_distance(at) > tr_measure_distance(at + 2))
    memcpy(p, (TrId[]){p[2], p[3], p[0], p[1]}, 4 * sizeof(TrId));
  return tr_gearing_order(document, record) &&
         !(tr_point_is_grounded(document, p[0]) && tr_point_is_grounded(document, p[2]));
}

const TrKind tr_kind_roll = {
    .keyword = "roll",
    .operands = "A B C D",
    .label = N_("Roll"),
    .help = N_("A wheel that turns with a link, and rolls on a line without slipping"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    TR_FIELDS(fields),
    .build = build,
    .propose = propose,
    .glyph = TR_GLYPH_ROLLER,
    .icon = "O8 7.5 5.5 D8 7.5 1.2 M8 7.5 L12 3.7 M1 14 L15 14",
    .tool = TR_TOOL_OFFER,
};
