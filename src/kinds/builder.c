#include "src/kinds/builder.h"

static guint add(TrBuilder *builder, const TrRelation *relation, TrRole role, const double *values)
{
  return tr_problem_add(builder->problem, relation, role, builder->points, values,
                        builder->record->id);
}

static double field_value(const TrRecord *record, guint field)
{
  return tr_record_number(record, field) * tr_unit_factor(record->kind->fields[field].unit);
}

void tr_build(TrBuilder *builder, const TrRelation *relation, const guint *anchors,
              const double *values)
{
  tr_problem_add(builder->problem, relation, TR_ROLE_REQUIRED, anchors, values,
                 builder->record->id);
}

void tr_build_field(TrBuilder *builder, const TrRelation *relation, guint field)
{
  const double value = field_value(builder->record, field);
  add(builder, relation, TR_ROLE_REQUIRED, &value);
}

static double range_end(const TrRecord *record, TrFieldFlags end, double if_open)
{
  const guint field = tr_kind_flagged_field(record->kind, end);
  return record->values[field].is_set ? field_value(record, field) : if_open;
}

void tr_build_range(TrBuilder *builder, const TrRelation *relation)
{
  const double least = range_end(builder->record, TR_FIELD_LEAST, -INFINITY);
  const double greatest = range_end(builder->record, TR_FIELD_GREATEST, INFINITY);
  /* The first value only says which turn an angle starts in: the one nearest 0 that fits. */
  const gboolean wide = greatest - least > 2 * G_PI;
  const double start =
      wide ? CLAMP(0, least + G_PI / 2, greatest - G_PI / 2) : (least + greatest) / 2;
  const double values[] = {start, least, greatest};
  add(builder, relation, TR_ROLE_RANGE, values);
}

void tr_build_dimension(TrBuilder *builder, const TrRelation *relation)
{
  if (tr_record_has_range(builder->record))
    tr_build_range(builder, relation);
  else
    tr_build_field(builder, relation, 0);
}

void tr_build_driver(TrBuilder *builder, const TrRelation *relation)
{
  const double value = field_value(builder->record, 0);
  const TrDriver driver = {.record = builder->record->id,
                           .constraint = add(builder, relation, TR_ROLE_DRIVER, &value),
                           .speed = field_value(builder->record, 1)};
  g_array_append_val(builder->drivers, driver);
  const TrValue *most = &builder->record->values[builder->record->kind->n_fields - 1];
  if (most->is_set)
    g_array_append_val(builder->loading->strengths,
                       ((TrStrength){driver.constraint, most->number}));
}

void tr_build_goal(TrBuilder *builder, TrGoal goal)
{
  goal.owner = builder->record->id;
  g_array_append_val(builder->problem->goals, goal);
}

void tr_build_force(TrBuilder *builder, TrExertFunc exert, const double *values)
{
  const TrForce force = {exert,
                         {builder->points[0], builder->points[builder->n_points - 1]},
                         {values[0], values[1], values[2]},
                         builder->record->id};
  g_array_append_val(builder->loading->forces, force);
}

TrVec3 tr_builder_drawn(const TrBuilder *builder, guint anchor)
{
  return g_array_index(builder->problem->at, TrVec3, anchor);
}

gboolean tr_builder_is_planar(const TrBuilder *builder)
{
  for (guint i = 0; i < builder->n_points; i++)
    if (!tr_anchor_is_planar(
            g_array_index(builder->problem->anchors, TrAnchor, builder->points[i])))
      return FALSE;
  return TRUE;
}

gboolean tr_builder_is_on_rim(const TrBuilder *builder, guint operand, guint anchor)
{
  const TrRecord *round = tr_document_get(builder->document, builder->record->operands[operand]);
  for (guint i = 1; i < round->n_operands; i++)
    if (builder->anchor_of[round->operands[i]] == anchor)
      return TRUE;
  return FALSE;
}
