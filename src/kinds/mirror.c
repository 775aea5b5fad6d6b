#include "src/kinds/common.h"
#include "src/kinds/frame.h"

/* P Q A B: the middle of PQ is on line AB, and PQ is square to it. */
static void mirror(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  TrVec3 by_middle[3];
  tr_line_offset(tr_lerp(at[0], at[1], 0.5), at[2], at[3], &out->residual[0], by_middle);
  out->gradient[0][0] = out->gradient[0][1] = tr_scale(by_middle[0], 0.5);
  out->gradient[0][2] = by_middle[1];
  out->gradient[0][3] = by_middle[2];

  const TrVec3 line = tr_flat(tr_sub(at[3], at[2]));
  const TrVec3 span = tr_sub(at[1], at[0]);
  out->residual[1] = tr_reach_along(line, tr_flat(span), &out->gradient[1][3]);
  out->gradient[1][2] = tr_neg(out->gradient[1][3]);
  out->gradient[1][1] = tr_unit(line);
  out->gradient[1][0] = tr_neg(out->gradient[1][1]);

  out->residual[2] = span.z;
  out->gradient[2][1] = tr_axis(2);
  out->gradient[2][0] = tr_neg(tr_axis(2));
  out->gradient[2][2] = out->gradient[2][3] = tr_vec(0, 0, 0);
}

static const TrRelation relation = {4, 0, 3, TR_QUANTITY_POSITION, .evaluate = mirror};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, &relation, builder->points, NULL);
}

const TrKind tr_kind_mirror = {
    .keyword = "mirror",
    .operands = "P Q A B",
    .label = N_("Mirror"),
    .help = N_("Keeps two points each other’s mirror image in a line, as seen along z"),
    .slots = {TR_SLOT_POINT, TR_SLOT_POINT, TR_SLOT_SEGMENT},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M8 2 L8 14 M2 5 L5 8 L2 11 M14 5 L11 8 L14 11",
    .tool = TR_TOOL_OFFER,
};
