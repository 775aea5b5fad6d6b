#include "src/kinds/wheel.h"

enum { LONGEST_CYCLE = 1000, LARGEST_TERM = 40 };

/* The values of these relations. A rack has only the first tally, and a rolling wheel's second is
 * its side of the line: 1 for the left. */
enum { FACTOR, PHASE, FIRST_TURN, SECOND_TURN, SIDE = SECOND_TURN };

/* The angle in the turn that is nearest to a tally. */
static double unwrap(double angle, double tally)
{
  return tally + tr_wrap(angle - tally);
}

static double heading_of(const TrVec3 *arm)
{
  return tr_heading(tr_sub(arm[1], arm[0]));
}

static double carrier_heading(const TrVec3 *at, gboolean carried)
{
  return carried ? tr_heading(tr_sub(at[2], at[0])) : 0;
}

static void gearing(const TrVec3 *at, const double *values, gboolean carried, TrLinearisation *out)
{
  const double ratio = values[FACTOR];
  const double carrier = carrier_heading(at, carried);
  out->tallies[0] = unwrap(heading_of(at) - carrier, values[FIRST_TURN]);
  out->tallies[1] = unwrap(heading_of(at + 2) - carrier, values[SECOND_TURN]);
  /* Scaled, so that it weighs the same whichever wheel comes first. */
  const double scale = 1 / sqrt(1 + ratio * ratio);
  const TrVec3 by_carrier =
      tr_scale(tr_turning(tr_sub(at[2], at[0])), carried ? scale * (ratio - 1) : 0);
  TrVec3 *gradient = out->gradient[0];
  out->residual[0] = scale * (out->tallies[1] - ratio * out->tallies[0] - values[PHASE]);
  gradient[1] = tr_scale(tr_turning(tr_sub(at[1], at[0])), -scale * ratio);
  gradient[3] = tr_scale(tr_turning(tr_sub(at[3], at[2])), scale);
  gradient[0] = tr_neg(tr_add(gradient[1], by_carrier));
  gradient[2] = tr_sub(by_carrier, gradient[3]);
}

static void gearing_in_scene(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  gearing(at, values, FALSE, out);
}

static void gearing_on_carrier(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  gearing(at, values, TRUE, out);
}

double tr_height_above(const TrVec3 *line, TrVec3 at)
{
  return tr_cross_z(tr_unit(tr_flat(tr_sub(line[1], line[0]))), tr_sub(at, line[0]));
}

/* How far P is along CD, of A B P C D. */
static double travel_of(const TrVec3 *at)
{
  return tr_dot(tr_unit(tr_flat(tr_sub(at[4], at[3]))), tr_sub(at[2], at[3]));
}

static void unroll(const TrVec3 *at, const double *values, double radius, TrLinearisation *out)
{
  const TrVec3 line = tr_flat(tr_sub(at[4], at[3]));
  TrVec3 *gradient = out->gradient[0];
  out->tallies[0] = unwrap(heading_of(at) - tr_heading(line), values[FIRST_TURN]);
  out->residual[0] = travel_of(at) - radius * out->tallies[0] - values[PHASE];
  gradient[1] = tr_scale(tr_turning(tr_sub(at[1], at[0])), -radius);
  gradient[0] = tr_neg(gradient[1]);
  gradient[2] = tr_unit(line);
  gradient[4] = tr_scale(tr_turning(line), tr_height_above(at + 3, at[2]) + radius);
  gradient[3] = tr_neg(tr_add(gradient[2], gradient[4]));
}

static void rack(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  unroll(at, values, values[FACTOR], out);
}

/* A pinion whose own centre is P, and stays a radius from the line. */
static void rolling(const TrVec3 *at, const double *values, TrLinearisation *out)
{
  const double height = values[SIDE] * values[FACTOR];
  unroll(at, values, -height, out);
  tr_line_offset(at[2], at[3], at[4], &out->residual[1], out->gradient[1] + 2);
  out->residual[1] -= height;
  out->gradient[1][0] = out->gradient[1][1] = tr_vec(0, 0, 0);
  out->tallies[1] = values[SIDE];
}

static const TrRelation in_scene = {4, 4, 1, TR_QUANTITY_ANGLE, gearing_in_scene, 2};
static const TrRelation on_carrier = {4, 4, 1, TR_QUANTITY_ANGLE, gearing_on_carrier, 2};
static const TrRelation on_rack = {5, 3, 1, TR_QUANTITY_POSITION, rack, 1};
static const TrRelation on_road = {5, 4, 2, TR_QUANTITY_POSITION, rolling, 2};

/* The first arm's angle, with the whole turns that the record has counted. */
static double with_turns(const TrRecord *record, double angle)
{
  return unwrap(angle, 2 * G_PI * tr_record_number(record, TR_WHEEL_TURNS));
}

void tr_build_gearing(TrBuilder *builder, gboolean carried)
{
  const TrRecord *record = builder->record;
  TrVec3 at[4];
  for (guint i = 0; i < G_N_ELEMENTS(at); i++)
    at[i] = tr_builder_drawn(builder, builder->points[i]);
  const double ratio = tr_record_number(record, TR_WHEEL_MAIN);
  const double phase = tr_record_number(record, TR_WHEEL_PHASE) * TR_DEGREE;
  const double first = with_turns(record, heading_of(at) - carrier_heading(at, carried));
  const double second =
      unwrap(heading_of(at + 2) - carrier_heading(at, carried), ratio * first + phase);
  tr_build(builder, carried ? &on_carrier : &in_scene, builder->points,
           (double[]){ratio, phase, first, second});
}

double tr_gearing_phase(const TrRecord *record, const TrVec3 *points, gboolean carried)
{
  const double carrier = carrier_heading(points, carried);
  const double first = with_turns(record, heading_of(points) - carrier);
  return tr_wrap(heading_of(points + 2) - carrier -
                 tr_record_number(record, TR_WHEEL_MAIN) * first) /
         TR_DEGREE;
}

static double in_turns(double angle)
{
  return round(100 * tr_wrap(angle) / (2 * G_PI)) / 100 + 0.0;
}

double tr_gearing_turns(const TrVec3 *points, gboolean carried)
{
  return in_turns(heading_of(points) - carrier_heading(points, carried));
}

double tr_gearing_tally(const TrRecord *record, double turns)
{
  const double ratio = tr_record_number(record, TR_WHEEL_MAIN);
  for (guint cycle = 1; cycle <= MIN(LONGEST_CYCLE, fabs(turns)); cycle++)
    if (fabs(remainder(cycle * ratio, 1)) < 4e-16 * cycle * fabs(ratio))
      return fmod(turns, cycle);
  return turns;
}

static void build_on_line(TrBuilder *builder, const TrRelation *relation, const guint *anchors)
{
  const TrRecord *record = builder->record;
  TrVec3 at[5];
  for (guint i = 0; i < G_N_ELEMENTS(at); i++)
    at[i] = tr_builder_drawn(builder, anchors[i]);
  tr_build(builder, relation, anchors,
           (double[]){tr_record_number(record, TR_WHEEL_MAIN),
                      tr_record_number(record, TR_WHEEL_PHASE),
                      with_turns(record, heading_of(at) - heading_of(at + 3)),
                      tr_height_above(at + 3, at[0]) < 0 ? -1 : 1});
}

void tr_build_rack(TrBuilder *builder)
{
  build_on_line(builder, &on_rack, builder->points);
}

void tr_build_rolling(TrBuilder *builder)
{
  const guint *p = builder->points;
  build_on_line(builder, &on_road, (guint[]){p[0], p[1], p[0], p[2], p[3]});
}

double tr_rack_phase(const TrRecord *record, const TrVec3 *points, double radius)
{
  return travel_of(points) -
         radius * with_turns(record, heading_of(points) - heading_of(points + 3));
}

double tr_turns_between(const TrVec3 *line, const TrVec3 *arm)
{
  return in_turns(heading_of(arm) - heading_of(line));
}

gboolean tr_point_is_grounded(const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_fix && record->operands[0] == point &&
        tr_record_mode(record) == TR_MODE_ON)
      return TRUE;
  return FALSE;
}

/* A centre is grounded, or else rides on more links than a rim does. */
static guint likeness_to_centre(const TrDocument *document, TrId point)
{
  guint n_links = 0;
  TR_FOREACH_RECORD (record, document)
    if (tr_kind_fills(record->kind, TR_SLOT_BODY))
      n_links += tr_indices_contain((TrIndices){record->operands, record->n_operands}, point) != 0;
  return MIN(n_links, 2) + (tr_point_is_grounded(document, point) ? 3 : 0);
}

void tr_wheel_centre_first(const TrDocument *document, TrId *arm)
{
  const TrId first = arm[0];
  if (likeness_to_centre(document, arm[1]) > likeness_to_centre(document, first)) {
    arm[0] = arm[1];
    arm[1] = first;
  }
}

gboolean tr_gearing_order(const TrDocument *document, TrRecord *record)
{
  TrId *p = record->operands;
  tr_wheel_centre_first(document, p);
  tr_wheel_centre_first(document, p + 2);
  return !tr_indices_contain((TrIndices){p, 2}, p[2]) &&
         !tr_indices_contain((TrIndices){p, 2}, p[3]);
}

void tr_gearing_set_ratio(TrRecord *record, double ratio)
{
  const double size = fmin(fmax(fabs(ratio), 1.0 / LARGEST_TERM), LARGEST_TERM);
  guint below = 1;
  while (fabs(round(size * below) / below - size) > 0.03 * size)
    below++;
  const double above = copysign(round(size * below), ratio);
  tr_record_set_number(record, TR_WHEEL_MAIN, above / below);
  if (below > 1)
    record->values[TR_WHEEL_MAIN].text = g_strdup_printf("%d/%u", (int)above, below);
}
