#include "src/kinds/common.h"
#include "src/kinds/frame.h"

/* CD has no part along either direction that is square to AB. */
static void parallel_in_space(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 line = tr_sub(at[1], at[0]);
  for (guint row = 0; row < 2; row++) {
    TrVec3 *gradient = out->gradient[row];
    TrVec3 by_across;
    out->residual[row] =
        tr_cosine(tr_across(line, row), tr_sub(at[3], at[2]), &by_across, &gradient[3]);
    gradient[1] = tr_across_chain(line, row, by_across);
    gradient[0] = tr_neg(gradient[1]);
    gradient[2] = tr_neg(gradient[3]);
  }
}

static const TrRelation in_space = {4, 0, 2, TR_QUANTITY_ANGLE, .evaluate = parallel_in_space};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build(builder, tr_builder_is_planar(builder) ? &tr_relation_alignment : &in_space,
           builder->points, (double[]){0});
}

const TrKind tr_kind_parallel = {
    .keyword = "parallel",
    .operands = "A B C D",
    .label = N_("Parallel"),
    .help = N_("Keeps two lines parallel"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_SEGMENT},
    .shares_operands = TRUE,
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M3 13 L8 3 M8 13 L13 3",
    .tool = TR_TOOL_OFFER,
};
