#include "src/kinds/wheel.h"
#include "src/model/number.h"
#include "src/model/operands.h"

static const TrChoice types[] = {{"belt", N_("Belt")}, {"chain", N_("Chain")}, {0}};

static double derive_phase(const TrRecord *record, const TrVec3 *points)
{
  return tr_gearing_phase(record, points, TRUE);
}

static double derive_turns(const TrRecord *record, const TrVec3 *points)
{
  return tr_gearing_turns(points, TRUE);
}

/* As long as its arm, unless the pulleys would then crowd each other. */
static double derive_radius(const TrRecord *record, const TrVec3 *points)
{
  const double ratio = fabs(tr_record_number(record, TR_WHEEL_MAIN));
  const double most = 0.8 * tr_distance(points[0], points[2]) * ratio / (1 + ratio);
  double radius = 0;
  tr_number_parse(tr_number_rounded(fmin(tr_measure_distance(points), most), 3).text, &radius);
  return radius;
}

static const TrField fields[] = {
    {.keyword = "ratio",
     .label = N_("Ratio"),
     .help = N_("Turns of CD for each turn of AB, against the line AC: negative if it is crossed"),
     .flags = TR_FIELD_REQUIRED},
    TR_GEARING_PHASE_FIELD(derive_phase),
    TR_TURNS_FIELD(derive_turns),
    {.keyword = "radius",
     .label = N_("Radius"),
     .help = N_("How large the pulley at A is drawn. The ratio gives the other"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_NOT_NEGATIVE,
     .derive = derive_radius},
    {.keyword = "type",
     .label = N_("Type"),
     .help = N_("Whether it is drawn on pulleys or on sprockets"),
     .type = TR_FIELD_CHOICE,
     .choices = types},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_gearing(builder, TRUE);
}

static gboolean propose(const TrDocument *document, TrRecord *record)
{
  if (!tr_gearing_order(document, record))
    return FALSE;
  g_autofree TrVec3 *at = tr_record_drawing(document, record);
  tr_gearing_set_ratio(record, tr_measure_distance(at) / tr_measure_distance(at + 2));
  return tr_distance(at[0], at[2]) > 0;
}

const TrKind tr_kind_belt = {
    .keyword = "belt",
    .operands = "A B C D",
    .label = N_("Belt"),
    .help = N_("A belt or a chain round pulleys that turn with two links"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(fields),
    .build = build,
    .propose = propose,
    .tally = tr_gearing_tally,
    .glyph = TR_GLYPH_BELT,
    .icon = "O5 8 4 O13 8 2 M6 4.1 L13.5 6.1 M6 11.9 L13.5 9.9 D5 8 1",
    .tool = TR_TOOL_OFFER,
};
