#include "src/kinds/wheel.h"
#include "src/model/number.h"
#include "src/model/operands.h"

static double derive_phase(const TrRecord *record, const TrVec3 *points)
{
  return tr_rack_phase(record, points, tr_record_number(record, TR_WHEEL_MAIN));
}

static double derive_turns(const TrRecord *record, const TrVec3 *points)
{
  return tr_turns_between(points + 3, points);
}

static const TrField fields[] = {
    {.keyword = "radius",
     .label = N_("Radius"),
     .help = N_("The pinion’s pitch radius: negative if it is to the right of the rack"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_REQUIRED},
    {.keyword = "phase",
     .label = N_("Phase"),
     .help = N_("How far P is from C when AB has not turned from the direction of CD"),
     .unit = TR_UNIT_LENGTH,
     .derive = derive_phase},
    TR_TURNS_FIELD(derive_turns),
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_rack(builder);
}

/* The pinion is as large as its arm, unless that would take it past the line that P runs on. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  tr_wheel_centre_first(document, record->operands);
  g_autofree TrVec3 *at = tr_record_drawing(document, record);
  const double arm = tr_measure_distance(at);
  const double offset = tr_height_above(at + 3, at[0]) - tr_height_above(at + 3, at[2]);
  const double radius = fabs(offset) > arm / 10 ? CLAMP(offset, -arm, arm) : arm;
  tr_record_parse_field(record, TR_WHEEL_MAIN, tr_number_rounded(radius, 3).text, NULL);
  return !tr_indices_contain((TrIndices){record->operands + 2, 3}, record->operands[1]);
}

static void site(TrRecord *record, const TrSiting *siting)
{
  if (siting->is_mirrored)
    tr_record_scale_field(record, TR_WHEEL_MAIN, -1, 0);
}

const TrKind tr_kind_rack = {
    .keyword = "rack",
    .operands = "A B P C D",
    .label = N_("Rack"),
    .help = N_("Moves a sliding point along its line as a pinion turns with a link"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_POINT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .propose = propose,
    .site = site,
    .glyph = TR_GLYPH_RACK,
    .icon = "O8 5.5 4 D8 5.5 1 M1 14.5 L15 14.5 M2 14.5 L2 12 M6 14.5 L6 12 M10 14.5 L10 12 "
            "M14 14.5 L14 12",
    .tool = TR_TOOL_OFFER,
};
