#include "src/kinds/common.h"

/* A B C R: the centre C is one radius from line AB, on whichever side it is. */
static void tangent(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  double offset = 0;
  TrVec3 by_line[3];
  tr_line_offset(at[2], at[0], at[1], &offset, by_line);
  const double side = offset < 0 ? -1 : 1;
  const TrVec3 radius = tr_sub(at[3], at[2]);
  out->residual[0] = side * offset - tr_length(radius);
  out->gradient[0][0] = tr_scale(by_line[1], side);
  out->gradient[0][1] = tr_scale(by_line[2], side);
  out->gradient[0][2] = tr_add_scaled(tr_unit(radius), by_line[0], side);
  out->gradient[0][3] = tr_neg(tr_unit(radius));
}

static const TrRelation relation = {4, 0, 1, TR_QUANTITY_POSITION, .evaluate = tangent};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const guint *p = builder->points;
  /* Where the line ends on the rim, its distance is at a peak and has no gradient. */
  for (guint end = 0; end < 2; end++)
    if (tr_builder_is_on_rim(builder, 2, p[end])) {
      tr_build(builder, &tr_relation_alignment, (guint[]){p[0], p[1], p[2], p[end]},
               (double[]){G_PI_2});
      return;
    }
  tr_build(builder, &relation, p, NULL);
}

const TrKind tr_kind_tangent = {
    .keyword = "tangent",
    .operands = "A B CIRCLE",
    .label = N_("Tangent"),
    .help = N_("Keeps a line touching a circle or an arc"),
    .slots = {TR_SLOT_SEGMENT, TR_SLOT_ROUND},
    TR_FIELDS(tr_switch_only),
    .build = build,
    .glyph = TR_GLYPH_BADGE,
    .icon = "O8 9 4.5 M1 4 L15 4",
    .tool = TR_TOOL_OFFER,
};
