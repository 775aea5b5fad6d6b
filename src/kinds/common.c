#include "src/kinds/common.h"

#include "src/model/evaluate.h"

const TrChoice tr_modes_on_off[] = {{"on", N_("On")}, {"off", N_("Off")}, {0}};
const TrChoice tr_modes_with_measure[] = {
    {"on", N_("On")}, {"off", N_("Off")}, {"measure", N_("Measure")}, {0}};

const TrField tr_switch_only[1] = {TR_SWITCH_FIELD};

double tr_measure_distance(const TrVec3 *points)
{
  return tr_distance(points[0], points[1]);
}

double tr_measure_angle(const TrVec3 *points)
{
  const TrVec3 first = tr_flat(tr_sub(points[1], points[0]));
  const TrVec3 second = tr_flat(tr_sub(points[3], points[2]));
  return atan2(tr_cross_z(first, second), tr_dot(first, second)) / TR_DEGREE;
}

const TrField *tr_driver_field_as_used(const TrDocument *document, const TrRecord *record,
                                       guint field)
{
  return field == 1 && tr_field_follows_time(document, record, 0) ? NULL
                                                                  : &record->kind->fields[field];
}

static void level(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 axis = tr_axis((guint)values[0]);
  out->residual[0] = tr_dot(axis, tr_sub(at[1], at[0]));
  out->gradient[0][0] = tr_neg(axis);
  out->gradient[0][1] = axis;
}

const TrRelation tr_relation_level = {2, 1, 1, TR_QUANTITY_RATIO, .evaluate = level};
