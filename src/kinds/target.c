#include "src/kinds/target.h"

#include "src/kinds/common.h"
#include "src/model/error.h"
#include "src/model/number.h"

enum { X, Y, POINTS, ANGLES, DIRECTIONS };
enum { FEWEST_IN_A_CURVE = 24 };

#define LIST_FIELD(name, list_label, text, list_unit)                                              \
  {                                                                                                \
    .keyword = (name), .label = (list_label), .help = (text), .type = TR_FIELD_SHAPE,              \
    .unit = (list_unit), .flags = TR_FIELD_OPTIONAL                                                \
  }

static const TrField fields[] = {
    {.keyword = "x",
     .label = N_("Shift X"),
     .help = N_("Moves all its points to the right"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_STILL},
    {.keyword = "y",
     .label = N_("Shift Y"),
     .help = N_("Moves all its points up"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_STILL},
    LIST_FIELD("points", N_("Points"), N_("The x and y of each, in the order to be met"),
               TR_UNIT_LENGTH),
    LIST_FIELD("angles", N_("Angles"), N_("The crank’s angle at each point, from any start"),
               TR_UNIT_ANGLE),
    LIST_FIELD("directions", N_("Directions"),
               N_("Which way the guided body faces at each point, from +x"), TR_UNIT_ANGLE),
};

static guint list_length(const TrRecord *record, guint field)
{
  return record->values[field].shape ? record->values[field].shape->len : 0;
}

static double list_item(const TrRecord *record, guint field, guint index)
{
  return index < list_length(record, field)
             ? g_array_index(record->values[field].shape, double, index)
             : 0;
}

static void list_append(TrRecord *record, guint field, double number)
{
  TrValue *value = &record->values[field];
  if (!value->is_set)
    *value = (TrValue){.is_set = TRUE, .shape = g_array_new(FALSE, FALSE, sizeof(double))};
  g_array_append_val(value->shape, number);
}

TrTargets *tr_targets_new(void)
{
  TrTargets *targets = g_new0(TrTargets, 1);
  targets->points = g_array_new(FALSE, FALSE, sizeof(TrTargetPoint));
  return targets;
}

TrTargets *tr_targets_of(const TrRecord *target)
{
  TrTargets *targets = tr_targets_new();
  targets->is_timed = list_length(target, ANGLES) > 0;
  targets->has_poses = list_length(target, DIRECTIONS) > 0;
  for (guint i = 0; i < list_length(target, POINTS) / 2; i++) {
    const TrVec3 at = {list_item(target, POINTS, 2 * i), list_item(target, POINTS, 2 * i + 1), 0};
    const TrTargetPoint point = {tr_add(at, tr_record_position(target)),
                                 list_item(target, ANGLES, i), list_item(target, DIRECTIONS, i)};
    g_array_append_val(targets->points, point);
  }
  return targets;
}

void tr_targets_free(TrTargets *targets)
{
  g_array_unref(targets->points);
  g_free(targets);
}

TrTargets *tr_scene_targets(const TrDocument *scene)
{
  const TrRecord *target = tr_document_first_of(scene, &tr_kind_target);
  return target ? tr_targets_of(target) : tr_targets_new();
}

static TrRecord *store(const TrTargets *targets, TrRecord *target)
{
  for (guint field = 0; field < G_N_ELEMENTS(fields); field++)
    tr_record_unset(target, field);
  for (guint i = 0; i < targets->points->len; i++) {
    const TrTargetPoint *point = tr_targets_point(targets, i);
    list_append(target, POINTS, tr_number_tidy(point->at.x, fabs(point->at.x)));
    list_append(target, POINTS, tr_number_tidy(point->at.y, fabs(point->at.y)));
    if (targets->is_timed)
      list_append(target, ANGLES, point->angle);
    if (targets->has_poses)
      list_append(target, DIRECTIONS, point->direction);
  }
  return target;
}

void tr_scene_set_targets(TrDocument *scene, const TrTargets *targets)
{
  const TrRecord *old = tr_document_first_of(scene, &tr_kind_target);
  if (targets->points->len == 0)
    tr_document_remove(scene, (TrIndices){(TrId[]){old ? old->id : TR_NONE}, old != NULL});
  else if (old)
    tr_document_replace(scene, store(targets, tr_record_copy(old)));
  else
    tr_document_add(scene, store(targets, tr_record_new(&tr_kind_target, NULL, 0)));
}

TrTargetPoint tr_targets_sample(const TrTargets *targets, guint index, guint n)
{
  return *tr_targets_point(targets, (guint)round(index * (targets->points->len - 1.0) / (n - 1)));
}

gboolean tr_targets_equal(const TrTargets *a, const TrTargets *b)
{
  gboolean are_equal = a->points->len == b->points->len && a->is_timed == b->is_timed &&
                       a->has_poses == b->has_poses;
  for (guint i = 0; are_equal && i < a->points->len; i++) {
    const TrTargetPoint *one = tr_targets_point(a, i);
    const TrTargetPoint *other = tr_targets_point(b, i);
    are_equal = tr_distance(one->at, other->at) == 0 && one->angle == other->angle &&
                one->direction == other->direction;
  }
  return are_equal;
}

TrVec3 tr_targets_centre(const TrTargets *targets)
{
  TrVec3 centre = {0};
  for (guint i = 0; i < targets->points->len; i++)
    centre = tr_lerp(centre, tr_targets_point(targets, i)->at, 1.0 / (i + 1));
  return centre;
}

double tr_targets_size(const TrTargets *targets)
{
  const TrVec3 centre = tr_targets_centre(targets);
  double radius = 0;
  for (guint i = 0; i < targets->points->len; i++)
    radius = fmax(radius, tr_distance(centre, tr_targets_point(targets, i)->at));
  return 2 * radius;
}

gboolean tr_targets_are_curve(const TrTargets *targets)
{
  return targets->points->len >= FEWEST_IN_A_CURVE;
}

gboolean tr_targets_are_closed(const TrTargets *targets)
{
  const guint n = targets->points->len;
  double longest_step = 0;
  for (guint i = 1; i < n; i++)
    longest_step = fmax(longest_step, tr_distance(tr_targets_point(targets, i - 1)->at,
                                                  tr_targets_point(targets, i)->at));
  return n > 2 && tr_distance(tr_targets_point(targets, 0)->at,
                              tr_targets_point(targets, n - 1)->at) <= 1.5 * longest_step;
}

gboolean tr_targets_check(const TrTargets *targets, GError **error)
{
  if (targets->points->len < TR_FEWEST_TARGETS)
    return tr_fail(error, _("A target needs %d points or more, and this has %u."),
                   TR_FEWEST_TARGETS, targets->points->len);
  const double size = tr_targets_size(targets);
  const double reach = tr_length(tr_targets_centre(targets)) + size;
  if (size < 1e-6 || size < 1e-8 * reach)
    return tr_fail(error, _("The target’s points are all in one place."));
  return reach < 1e10 ||
         tr_fail(error, _("The target reaches more than 1e10 from the origin. Use a larger unit."));
}

static gboolean check(const TrRecord *record, const TrRecord *operand, GError **error)
{
  const guint n = list_length(record, POINTS) / 2;
  if (list_length(record, POINTS) % 2 != 0)
    return tr_fail(error, _("points needs an x and a y for each point."));
  if (n > TR_MOST_TARGETS)
    return tr_fail(error, _("A target has %d points at most."), TR_MOST_TARGETS);
  for (guint field = ANGLES; field <= DIRECTIONS; field++)
    if (list_length(record, field) != 0 && list_length(record, field) != n)
      return tr_fail(error, _("%s needs one number for each of the %u points."),
                     fields[field].keyword, n);
  return TRUE;
}

const TrKind tr_kind_target = {
    .keyword = "target",
    .operands = "",
    .label = N_("Target"),
    .help = N_("Places or poses that a mechanism is designed to pass. It holds nothing"),
    .single = TRUE,
    TR_FIELDS(fields),
    .check = check,
    .glyph = TR_GLYPH_TARGETS,
    .icon = "D2.5 11 1.2 D4.5 5.5 1.2 D10 3.5 1.2 D13.5 8 1.2 D9 12.5 1.2",
};
