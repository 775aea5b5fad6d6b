#include "src/kinds/wheel.h"
#include "src/model/operands.h"

static const TrChoice carriers[] = {{"fixed", N_("Fixed")}, {"moving", N_("Moving")}, {0}};

static gboolean is_carried(const TrRecord *record)
{
  return tr_record_number(record, TR_GEAR_CARRIER) != 0;
}

static double derive_phase(const TrRecord *record, const TrVec3 *points)
{
  return tr_gearing_phase(record, points, is_carried(record));
}

static double derive_turns(const TrRecord *record, const TrVec3 *points)
{
  return tr_gearing_turns(points, is_carried(record));
}

static const TrField fields[] = {
    {.keyword = "ratio",
     .label = N_("Ratio"),
     .help = N_("Turns of CD for each turn of AB: negative for outer gears, positive for a gear "
                "inside a ring"),
     .flags = TR_FIELD_REQUIRED},
    TR_GEARING_PHASE_FIELD(derive_phase),
    TR_TURNS_FIELD(derive_turns),
    {.keyword = "carrier",
     .label = N_("Carrier"),
     .help = N_("With a moving one, as for a planet, angles count from the line AC"),
     .type = TR_FIELD_CHOICE,
     .choices = carriers},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_gearing(builder, is_carried(record));
}

/* The wheels share the distance between them as their arms do. An arm that reaches well past the
 * other wheel's centre is that of a ring. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  if (!tr_gearing_order(document, record))
    return FALSE;
  g_autofree TrVec3 *at = tr_record_drawing(document, record);
  const double first = tr_measure_distance(at);
  const double second = tr_measure_distance(at + 2);
  const double gap = tr_distance(at[0], at[2]);
  if (fmax(first, second) < gap + fmin(first, second) / 2)
    tr_gearing_set_ratio(record, -first / second);
  else
    tr_gearing_set_ratio(record, first > second ? 1 + gap / second : first / (first + gap));
  tr_record_set_plainly(record, TR_GEAR_CARRIER,
                        !tr_point_is_grounded(document, record->operands[0]) ||
                            !tr_point_is_grounded(document, record->operands[2]));
  return gap > 0 && first > 0 && second > 0;
}

const TrKind tr_kind_gear = {
    .keyword = "gear",
    .operands = "A B C D",
    .label = N_("Gears"),
    .help = N_("Meshes a gear that turns with one link and a gear that turns with another"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .propose = propose,
    .tally = tr_gearing_tally,
    .glyph = TR_GLYPH_GEARS,
    .icon = "O8 8 4.5 D8 8 1.3 M8 1 L8 3 M8 13 L8 15 M1 8 L3 8 M13 8 L15 8 M3 3 L4.5 4.5 "
            "M11.5 11.5 L13 13 M13 3 L11.5 4.5 M4.5 11.5 L3 13",
    .tool = TR_TOOL_OFFER,
};
