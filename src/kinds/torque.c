#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "value",
     .label = N_("Torque"),
     .help = N_("In newton metres, counter-clockwise"),
     .unit = TR_UNIT_TORQUE,
     .fallback = 1},
    TR_SWITCH_FIELD,
};

/* A couple: equal and opposite forces across the two ends. */
static void twist(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force)
{
  const TrVec3 arm = tr_flat(tr_sub(at[1], at[0]));
  const double square = tr_dot(arm, arm);
  force[1] = tr_scale(tr_left(arm), square > 1e-200 ? values[0] / square : 0);
  force[0] = tr_neg(force[1]);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_force(builder, twist, (double[]){tr_record_number(record, 0), 0, 0});
}

const TrKind tr_kind_torque = {
    .keyword = "torque",
    .operands = "A B",
    .label = N_("Torque"),
    .help = N_("A load that tries to turn a link"),
    .slots = {TR_SLOT_SEGMENT},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M2 11 L14 11 A8 11 5.5 200 320 M12.8 4 L12.2 7.5 L8.8 7.5",
    .tool = TR_TOOL_OFFER,
};
