#include "solvers/relation.h"

static void pin(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  for (guint axis = 0; axis < 3; axis++) {
    out->residual[axis] = tr_component(at[0], axis) - values[axis];
    out->gradient[axis][0] = tr_axis(axis);
  }
}

static void coincide(const TrVec3 *at, const double *values G_GNUC_UNUSED, TrLinearisation *out)
{
  for (guint axis = 0; axis < 3; axis++) {
    out->residual[axis] = tr_component(tr_sub(at[0], at[1]), axis);
    out->gradient[axis][0] = tr_axis(axis);
    out->gradient[axis][1] = tr_neg(tr_axis(axis));
  }
}

static void distance(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 span = tr_sub(at[1], at[0]);
  const TrVec3 along = tr_unit(span);
  out->residual[0] = tr_length(span) - values[0];
  out->gradient[0][0] = tr_neg(along);
  out->gradient[0][1] = along;
}

static void direction(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 arm = tr_sub(at[1], at[0]);
  out->residual[0] = tr_wrap(tr_heading(arm) - values[0]);
  out->gradient[0][1] = tr_turning(arm);
  out->gradient[0][0] = tr_neg(out->gradient[0][1]);
}

static void angle(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 first = tr_sub(at[1], at[0]);
  const TrVec3 second = tr_sub(at[3], at[2]);
  out->residual[0] = tr_wrap(tr_heading(second) - tr_heading(first) - values[0]);
  out->gradient[0][0] = tr_turning(first);
  out->gradient[0][1] = tr_neg(out->gradient[0][0]);
  out->gradient[0][3] = tr_turning(second);
  out->gradient[0][2] = tr_neg(out->gradient[0][3]);
}

static void alignment(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  angle(at, values, out);
  out->residual[0] = tr_wrap(2 * out->residual[0]) / 2;
}

static void ratio(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 first = tr_sub(at[1], at[0]);
  const TrVec3 second = tr_sub(at[3], at[2]);
  out->residual[0] = tr_length(second) - values[0] * tr_length(first);
  out->gradient[0][0] = tr_scale(tr_unit(first), values[0]);
  out->gradient[0][1] = tr_neg(out->gradient[0][0]);
  out->gradient[0][3] = tr_unit(second);
  out->gradient[0][2] = tr_neg(out->gradient[0][3]);
}

void tr_line_offset(TrVec3 p, TrVec3 a, TrVec3 b, double *offset, TrVec3 *gradient)
{
  const TrVec3 line = tr_flat(tr_sub(b, a));
  const TrVec3 along = tr_unit(line);
  *offset = tr_cross_z(along, tr_sub(p, a));
  gradient[0] = tr_left(along);
  gradient[2] = tr_scale(tr_turning(line), -tr_dot(along, tr_sub(p, a)));
  gradient[1] = tr_neg(tr_add(gradient[0], gradient[2]));
}

static void on_line(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  tr_line_offset(at[0], at[1], at[2], &out->residual[0], out->gradient[0]);
  out->residual[0] -= values[0];
}

static void carry(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const TrVec3 base = tr_sub(at[2], at[1]);
  const TrVec3 place =
      tr_add_scaled(tr_add_scaled(at[1], base, values[0]), tr_left(base), values[1]);
  for (guint axis = 0; axis < 3; axis++) {
    const TrVec3 unit = tr_axis(axis);
    out->residual[axis] = tr_dot(unit, tr_sub(at[0], place));
    out->gradient[axis][0] = unit;
    out->gradient[axis][2] = tr_add_scaled(tr_scale(unit, -values[0]), tr_left(unit), values[1]);
    out->gradient[axis][1] = tr_neg(tr_add(unit, out->gradient[axis][2]));
  }
}

const TrRelation tr_relation_pin = {1, 3, 3, TR_QUANTITY_POSITION, .evaluate = pin};
const TrRelation tr_relation_coincide = {2, 0, 3, TR_QUANTITY_POSITION, .evaluate = coincide};
const TrRelation tr_relation_distance = {2, 1, 1, TR_QUANTITY_LENGTH, .evaluate = distance};
const TrRelation tr_relation_direction = {2, 1, 1, TR_QUANTITY_ANGLE, .evaluate = direction};
const TrRelation tr_relation_on_line = {3, 1, 1, TR_QUANTITY_POSITION, .evaluate = on_line};
const TrRelation tr_relation_carry = {3, 2, 3, TR_QUANTITY_RATIO, .evaluate = carry};
const TrRelation tr_relation_angle = {4, 1, 1, TR_QUANTITY_ANGLE, .evaluate = angle};
const TrRelation tr_relation_alignment = {4, 1, 1, TR_QUANTITY_ANGLE, .evaluate = alignment};
const TrRelation tr_relation_ratio = {4, 1, 1, TR_QUANTITY_RATIO, .evaluate = ratio};
