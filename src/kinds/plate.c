#include "solvers/hull.h"
#include "src/kinds/common.h"

enum { SHAPE, KG = 3 };

static const TrField fields[] = {
    {.keyword = "shape",
     .label = N_("Shape"),
     .help = N_("The coordinates of its points in any one position"),
     .type = TR_FIELD_SHAPE,
     .unit = TR_UNIT_LENGTH},
    TR_SWITCH_FIELD,
    TR_REST_FIELD,
    TR_MASS_FIELD,
};

/* P A B C; u, v, w: P = A + u AB + v AC + w AB x AC */
static void carry_in_space(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 ab = tr_sub(at[2], at[1]);
  const TrVec3 ac = tr_sub(at[3], at[1]);
  TrVec3 place = tr_add_scaled(tr_add_scaled(at[1], ab, values[0]), ac, values[1]);
  place = tr_add_scaled(place, tr_cross(ab, ac), values[2]);
  for (guint axis = 0; axis < 3; axis++) {
    const TrVec3 unit = tr_axis(axis);
    TrVec3 *gradient = out->gradient[axis];
    out->residual[axis] = tr_dot(unit, tr_sub(at[0], place));
    gradient[0] = unit;
    gradient[2] = tr_add_scaled(tr_scale(unit, -values[0]), tr_cross(ac, unit), -values[2]);
    gradient[3] = tr_add_scaled(tr_scale(unit, -values[1]), tr_cross(unit, ab), -values[2]);
    gradient[1] = tr_neg(tr_add(unit, tr_add(gradient[2], gradient[3])));
  }
}

static const TrRelation in_space = {4, 3, 3, TR_QUANTITY_RATIO, .evaluate = carry_in_space};

static TrVec3 corner(const TrRecord *record, guint i)
{
  return tr_record_shape_point(record, SHAPE, i);
}

/* The corner farthest from the line through `origin` along `axis`, or from `origin` if the axis is
 * null. Wide bases keep the equations well conditioned. */
static guint farthest(const TrRecord *record, TrVec3 origin, TrVec3 axis, double *distance)
{
  guint best = 0;
  *distance = 0;
  for (guint i = 0; i < record->n_operands; i++) {
    const TrVec3 arm = tr_sub(corner(record, i), origin);
    const double away = tr_length(tr_add_scaled(arm, axis, -tr_dot(arm, axis)));
    if (away > *distance) {
      *distance = away;
      best = i;
    }
  }
  return best;
}

static void build_edge(const TrRecord *record, TrBuilder *builder, guint a, guint b)
{
  tr_build(builder, &tr_relation_distance, (guint[]){builder->points[a], builder->points[b]},
           (double[]){tr_distance(corner(record, a), corner(record, b))});
}

static void build_on_triangle(const TrRecord *record, TrBuilder *builder, guint b, guint c)
{
  const guint *p = builder->points;
  const TrVec3 ab = tr_sub(corner(record, b), corner(record, 0));
  const TrVec3 ac = tr_sub(corner(record, c), corner(record, 0));
  const TrVec3 normal = tr_cross(ab, ac);
  const double area2 = tr_dot(normal, normal);
  build_edge(record, builder, 0, c);
  build_edge(record, builder, b, c);
  for (guint i = 1; i < record->n_operands; i++) {
    const TrVec3 arm = tr_sub(corner(record, i), corner(record, 0));
    const double place[] = {tr_dot(tr_cross(arm, ac), normal) / area2,
                            tr_dot(tr_cross(ab, arm), normal) / area2, tr_dot(arm, normal) / area2};
    if (i != b && i != c)
      tr_build(builder, &in_space, (guint[]){p[i], p[0], p[b], p[c]}, place);
  }
}

static void build_on_edge(const TrRecord *record, TrBuilder *builder, guint b, gboolean planar)
{
  const guint *p = builder->points;
  const TrVec3 ab = tr_sub(corner(record, b), corner(record, 0));
  for (guint i = 1; i < record->n_operands; i++) {
    const TrVec3 arm = tr_scale(tr_sub(corner(record, i), corner(record, 0)), 1 / tr_dot(ab, ab));
    if (i != b)
      tr_build(builder, &tr_relation_carry, (guint[]){p[i], p[0], p[b]},
               (double[]){tr_dot(ab, arm), planar ? tr_cross_z(ab, arm) : 0});
  }
}

/* A sheet over its outline, as seen square to the plane of corners 0, b and c; or a rod if that has
 * no area. */
static void build_mass(const TrRecord *record, const TrBuilder *builder, guint b, guint c)
{
  const guint n = record->n_operands;
  const TrVec3 along = tr_unit(tr_sub(corner(record, b), corner(record, 0)));
  const TrVec3 across = tr_unit(tr_reject(tr_sub(corner(record, c), corner(record, 0)), along));
  g_autofree TrVec3 *flat = g_new0(TrVec3, n);
  for (guint i = 0; i < n; i++) {
    const TrVec3 arm = tr_sub(corner(record, i), corner(record, 0));
    flat[i] = tr_vec(tr_dot(arm, along), tr_dot(tr_reject(arm, along), across), 0);
  }
  g_autofree TrVec3 *hull = g_memdup2(flat, n * sizeof(TrVec3));
  g_autofree guint *anchors = g_new0(guint, n);
  const guint n_corners = tr_convex_hull(hull, n);
  double area = 0;
  for (guint k = 0; k < n_corners; k++) {
    for (guint i = 0; i < n; i++)
      anchors[k] = tr_distance(flat[i], hull[k]) == 0 ? builder->points[i] : anchors[k];
    area += k < 2 ? 0 : tr_cross_z(tr_sub(hull[k - 1], hull[0]), tr_sub(hull[k], hull[0]));
  }
  const double kilograms = tr_record_number(record, KG);
  if (area == 0)
    tr_loading_add_rod(builder->loading, anchors[0], anchors[n_corners - 1], kilograms, TR_NONE);
  for (guint k = 2; k < n_corners && area != 0; k++)
    tr_loading_add_triangle(
        builder->loading, (guint[]){anchors[0], anchors[k - 1], anchors[k]},
        kilograms * tr_cross_z(tr_sub(hull[k - 1], hull[0]), tr_sub(hull[k], hull[0])) / area);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  double length = 0;
  const guint b = farthest(record, corner(record, 0), tr_vec(0, 0, 0), &length);
  if (length < TR_SMALLEST_POSITIVE) {
    tr_loading_add_rod(builder->loading, builder->points[0], builder->points[0],
                       tr_record_number(record, KG), TR_NONE);
    for (guint i = 1; i < record->n_operands; i++)
      tr_build(builder, &tr_relation_coincide, (guint[]){builder->points[0], builder->points[i]},
               NULL);
    return;
  }
  const gboolean planar = tr_builder_is_planar(builder);
  double width = 0;
  const TrVec3 along = tr_unit(tr_sub(corner(record, b), corner(record, 0)));
  const guint c = farthest(record, corner(record, 0), along, &width);

  if (tr_record_number(record, KG) > 0)
    build_mass(record, builder, b, c);
  build_edge(record, builder, 0, b);
  if (planar || width < 1e-9 * length)
    build_on_edge(record, builder, b, planar);
  else
    build_on_triangle(record, builder, b, c);
}

const TrKind tr_kind_plate = {
    .keyword = "plate",
    .operands = "P Q R...",
    .label = N_("Plate"),
    .help = N_("A rigid body with three points or more, which may be in line"),
    .prompt = N_("Click three points or more, and then the first again"),
    .slots = {TR_SLOT_POLYGON},
    TR_FIELDS(fields),
    .build = build,
    .glyph = TR_GLYPH_PLATE,
    .icon = "M2.5 13 L13.5 13 L7 3 Z D2.5 13 1.7 D13.5 13 1.7 D7 3 1.7",
    .tool = TR_TOOL_DRAW,
    .key = 'r',
};
