#include "src/kinds/common.h"
#include "src/model/error.h"

#define PLACE_FIELD(name, axis_label)                                                              \
  {                                                                                                \
    .keyword = (name), .label = (axis_label), .help = N_("Left out, it is as drawn"),              \
    .unit = TR_UNIT_LENGTH, .flags = TR_FIELD_OPTIONAL                                             \
  }

static const TrField fields[] = {
    PLACE_FIELD("x", N_("X")),
    PLACE_FIELD("y", N_("Y")),
    PLACE_FIELD("z", N_("Z")),
    TR_SWITCH_FIELD,
    TR_PULL_FIELD,
};

static gboolean check(const TrRecord *record, const TrRecord *point, GError **error)
{
  return tr_record_number(record, 2) == 0 || tr_record_is_spatial(point) ||
         tr_fail(error,
                 _("“%s” stays in the plane z = 0. Give the point a Z to ground it elsewhere."),
                 point->name);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrVec3 drawn = tr_builder_drawn(builder, builder->points[0]);
  double place[3];
  for (guint axis = 0; axis < 3; axis++)
    place[axis] = tr_record_number_or(record, axis, tr_component(drawn, axis));
  tr_build(builder, &tr_relation_pin, builder->points, place);
}

/* A lone coordinate stays one only if the axes stay as they are. Otherwise it is as drawn. */
static void site_one_axis(TrRecord *record, const TrSiting *siting)
{
  for (guint axis = 0; axis < 3; axis++) {
    const double factor = tr_component(tr_siting_direction(siting, tr_axis(axis)), axis);
    if (fabs(factor) != 1)
      tr_record_unset(record, axis);
    if (record->values[axis].is_set)
      tr_record_scale_field(record, axis, factor, tr_component(siting->shift, axis));
  }
}

static void site(TrRecord *record, const TrSiting *siting)
{
  if (record->values[0].is_set && record->values[1].is_set)
    tr_record_site_numbers(record, 0, siting, TRUE);
  else
    site_one_axis(record, siting);
}

const TrKind tr_kind_fix = {
    .keyword = "fix",
    .operands = "P",
    .label = N_("Ground"),
    .help = N_("Holds a point still"),
    .prompt = N_("Click a point to ground it, or to free it again"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .check = check,
    .build = build,
    .site = site,
    .glyph = TR_GLYPH_GROUND,
    .icon = "O8 4 2 M7 6 L4 11 M9 6 L12 11 M2 11 L14 11 M5 11 L3 14 M9 11 L7 14 M13 11 L11 14",
    .tool = TR_TOOL_STAMP,
    .key = 'g',
};
