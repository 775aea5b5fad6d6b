#include "src/kinds/common.h"
#include "src/kinds/frame.h"

static void square_in_space(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  TrVec3 *gradient = out->gradient[0];
  out->residual[0] =
      tr_cosine(tr_sub(at[1], at[0]), tr_sub(at[3], at[2]), &gradient[1], &gradient[3]);
  gradient[0] = tr_neg(gradient[1]);
  gradient[2] = tr_neg(gradient[3]);
}

static const TrRelation in_space = {4, 0, 1, TR_QUANTITY_ANGLE, .evaluate = square_in_space};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, tr_builder_is_planar(builder) ? &tr_relation_alignment : &in_space,
           builder->points, (double[]){G_PI_2});
}

const TrKind tr_kind_perpendicular = {
    .keyword = "perpendicular",
    .operands = "A B C D",
    .label = N_("Perpendicular"),
    .help = N_("Keeps two lines at right angles"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M2 13 L14 13 M8 13 L8 3",
    .tool = TR_TOOL_OFFER,
};
