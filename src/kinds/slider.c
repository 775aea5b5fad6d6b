#include "src/kinds/common.h"
#include "src/kinds/frame.h"

enum { OFFSET };

static const TrField fields[] = {
    {.keyword = "offset",
     .label = N_("Offset"),
     .help = N_("How far to the left of the line it runs"),
     .unit = TR_UNIT_LENGTH},
    TR_RANGE_FIELDS(TR_UNIT_LENGTH, N_("The start of its travel, from A toward B"),
                    N_("The end of its travel, from A toward B")),
    TR_SWITCH_FIELD,
    TR_PULL_FIELD,
};

static void travel(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 line = tr_sub(at[2], at[1]);
  TrVec3 *gradient = out->gradient[0];
  out->residual[0] = tr_reach_along(line, tr_sub(at[0], at[1]), &gradient[2]) - values[0];
  gradient[0] = tr_unit(line);
  gradient[1] = tr_neg(tr_add(gradient[0], gradient[2]));
}

/* P is `offset` to the left of the line, and neither above nor below it. */
static void on_line_in_space(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 line = tr_sub(at[2], at[1]);
  for (guint row = 0; row < 2; row++) {
    TrVec3 *gradient = out->gradient[row];
    TrVec3 by_across;
    out->residual[row] = tr_reach_along(tr_across(line, row), tr_sub(at[0], at[1]), &by_across);
    gradient[0] = tr_unit(tr_across(line, row));
    gradient[2] = tr_across_chain(line, row, by_across);
    gradient[1] = tr_neg(tr_add(gradient[0], gradient[2]));
  }
  out->residual[0] -= values[0];
}

static const TrRelation travel_relation = {3, 1, 1, TR_QUANTITY_POSITION, .evaluate = travel};
static const TrRelation in_space = {3, 1, 2, TR_QUANTITY_POSITION, .evaluate = on_line_in_space};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_field(builder, tr_builder_is_planar(builder) ? &tr_relation_on_line : &in_space, OFFSET);
  if (tr_record_has_range(record))
    tr_build_range(builder, &travel_relation);
}

static void site(TrRecord *record, const TrSiting *siting)
{
  if (siting->is_mirrored)
    tr_record_scale_field(record, OFFSET, -1, 0);
}

const TrKind tr_kind_slider = {
    .keyword = "slider",
    .operands = "P A B",
    .label = N_("Slider"),
    .help = N_("Keeps a point on the line through two others"),
    .prompt = N_("Click the point that slides, and then its line, or two points of it"),
    .slots = {TR_SLOT_POINT, TR_SLOT_SEGMENT},
    TR_FIELDS(fields),
    .build = build,
    .site = site,
    .glyph = TR_GLYPH_GUIDE,
    .icon = "M1 8 L4 8 M12 8 L15 8 M4 5 L12 5 L12 11 L4 11 Z D8 8 1.2",
    .tool = TR_TOOL_DRAW,
    .key = 'd',
};
