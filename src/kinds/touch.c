#include "src/kinds/common.h"

/* C R D S: the centres are the sum of the radii apart, or their difference if that is nearer. */
static void touch(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 gap = tr_sub(at[2], at[0]);
  const TrVec3 radii[] = {tr_sub(at[1], at[0]), tr_sub(at[3], at[2])};
  const double first = tr_length(radii[0]);
  const double second = tr_length(radii[1]);
  const gboolean inside = tr_length(gap) < MAX(first, second);
  const double first_sign = inside && first < second ? -1 : 1;
  const double second_sign = inside && first >= second ? -1 : 1;
  TrVec3 *gradient = out->gradient[0];
  out->residual[0] = tr_length(gap) - first_sign * first - second_sign * second;
  gradient[1] = tr_scale(tr_unit(radii[0]), -first_sign);
  gradient[3] = tr_scale(tr_unit(radii[1]), -second_sign);
  gradient[0] = tr_sub(tr_neg(tr_unit(gap)), gradient[1]);
  gradient[2] = tr_sub(tr_unit(gap), gradient[3]);
}

static const TrRelation relation = {4, 0, 1, TR_QUANTITY_POSITION, .evaluate = touch};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const guint *p = builder->points;
  const TrRecord *first = tr_document_get(builder->document, record->operands[0]);
  /* Arcs that share an end touch there when it is in line with their centres. */
  for (guint i = 1; i < first->n_operands; i++) {
    const guint end = builder->anchor_of[first->operands[i]];
    if (tr_builder_is_on_rim(builder, 1, end)) {
      tr_build(builder, &tr_relation_alignment, (guint[]){p[0], end, p[2], end}, (double[]){0});
      return;
    }
  }
  tr_build(builder, &relation, p, NULL);
}

const TrKind tr_kind_touch = {
    .keyword = "touch",
    .operands = "CIRCLE CIRCLE",
    .label = N_("Touch"),
    .help = N_("Keeps two circles or arcs tangent, outside or inside as they are drawn"),
    .slots = {TR_SLOT_ROUND, TR_SLOT_ROUND},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "O5.5 8 4 O12.3 8 2.7",
    .tool = TR_TOOL_OFFER,
};
