/* The maths of each reading. */
#include "solvers/residual.h"
#include "src/design/gauge.h"
#include "src/design/pin.h"

/* A part slower than this, against its island's size and its driver's speed, is at a standstill. */
#define STANDSTILL 1e-11

static TrVec3 span_of(const TrGauge *self, const TrVec3 *at)
{
  return tr_sub(at[self->anchors[1]], at[self->anchors[0]]);
}

static TrVec3 difference(const TrGauge *self, const TrInstant *instant,
                         TrVec3 (*of)(const TrInstant *, guint))
{
  return tr_sub(of(instant, self->anchors[1]), of(instant, self->anchors[0]));
}

/* Radians: r x v / r^2, seen from the front. */
static double turning(const TrGauge *self, const TrInstant *instant, TrVec3 relative)
{
  const TrVec3 arm = tr_flat(span_of(self, instant->state->at));
  return tr_cross_z(arm, relative) / tr_dot(arm, arm);
}

/* The derivative of that, which has a second term where the arm stretches. */
static double speeding_up(const TrGauge *self, const TrInstant *instant)
{
  const TrVec3 arm = tr_flat(span_of(self, instant->state->at));
  const TrVec3 velocity = difference(self, instant, tr_instant_velocity);
  return turning(self, instant, difference(self, instant, tr_instant_acceleration)) -
         2 * turning(self, instant, velocity) * tr_dot(arm, velocity) / tr_dot(arm, arm);
}

/* A slider counts as an endless link, square to its rail. */
static double transmission(const TrGauge *self, const TrVec3 *at)
{
  const guint *anchors = self->anchors;
  const TrVec3 other = self->n_anchors == 3 ? tr_sub(at[anchors[2]], at[anchors[0]])
                                            : tr_left(tr_sub(at[anchors[3]], at[anchors[2]]));
  return tr_angle_between(span_of(self, at), other);
}

/* Power in is power out, so it is the driver's speed over the part's. */
static double advantage(const TrGauge *self, const TrInstant *instant)
{
  const TrSystem *system = instant->state->system;
  const double metres = instant->loading.metres;
  const double size =
      instant->state->islands[system->constraint_island[self->constraint]].size * metres;
  const gboolean turns =
      system->constraints[self->constraint].relation->quantity == TR_QUANTITY_ANGLE;
  const double in = fabs(instant->paces[self->constraint].speed) * (turns ? 1 : metres);
  const double out = self->n_anchors == 1
                         ? tr_length(tr_instant_rate(instant, self->anchors[0])) * metres
                         : fabs(turning(self, instant, difference(self, instant, tr_instant_rate)));
  const double usual = in * (turns ? size : 1) / (self->n_anchors == 1 ? 1 : size);
  return out > STANDSTILL * usual ? in / out : NAN;
}

static double tension(const TrGauge *self, const TrInstant *instant)
{
  if (self->force == TR_NONE)
    return -tr_statics_multiplier(&instant->statics, instant->state, self->constraint);
  TrVec3 on[2];
  tr_instant_exert(instant, &g_array_index(instant->loading.forces, TrForce, self->force), on);
  return tr_dot(on[0], tr_unit(span_of(self, instant->state->at)));
}

/* The force across the first point of a constraint such as a slider, or the torque on its first
 * link. */
static double reaction(const TrGauge *self, const TrInstant *instant)
{
  const TrState *state = instant->state;
  TrLinearisation linear;
  tr_constraint_linearise(state, state->at, self->constraint, &linear);
  const double multiplier = tr_statics_multiplier(&instant->statics, state, self->constraint);
  const TrConstraint *constraint = &state->system->constraints[self->constraint];
  if (constraint->relation->quantity != TR_QUANTITY_ANGLE)
    return multiplier * tr_length(linear.gradient[0][0]);
  const TrVec3 arm = tr_sub(state->at[constraint->anchors[1]], state->at[constraint->anchors[0]]);
  return multiplier * tr_cross_z(arm, linear.gradient[0][1]) * instant->loading.metres;
}

static double read_vector(TrVec3 vector, TrReadingType reading, TrReadingType size)
{
  return reading == size ? tr_length(vector) : tr_component(vector, reading - size - 1);
}

static double read_point(const TrGauge *self, const TrInstant *instant)
{
  const guint anchor = self->anchors[0];
  if (self->reading <= TR_READING_Z)
    return tr_component(instant->state->at[anchor], self->reading - TR_READING_X);
  if (self->reading <= TR_READING_VZ)
    return read_vector(tr_instant_velocity(instant, anchor), self->reading, TR_READING_SPEED);
  if (self->reading <= TR_READING_AZ)
    return read_vector(tr_instant_acceleration(instant, anchor), self->reading,
                       TR_READING_ACCELERATION);
  if (self->reading == TR_READING_FORCE)
    return tr_pin_force(self->shares, instant, anchor);
  return tr_component(tr_pin_reaction(self->shares, instant, anchor),
                      self->reading - TR_READING_RX);
}

double tr_gauge_read(const TrGauge *self, const TrInstant *instant)
{
  const TrVec3 *at = instant->state->at;
  switch (self->reading) {
  case TR_READING_ANGLE:
    return tr_heading(span_of(self, at)) / TR_DEGREE;
  case TR_READING_OMEGA:
    return turning(self, instant, difference(self, instant, tr_instant_velocity)) / TR_DEGREE;
  case TR_READING_ALPHA:
    return speeding_up(self, instant) / TR_DEGREE;
  case TR_READING_LENGTH:
    return tr_length(span_of(self, at));
  case TR_READING_TRANSMISSION:
    return transmission(self, at) / TR_DEGREE;
  case TR_READING_ADVANTAGE:
    return advantage(self, instant);
  case TR_READING_EFFORT:
    return instant->efforts[self->constraint];
  case TR_READING_TENSION:
    return tension(self, instant);
  case TR_READING_REACTION:
    return reaction(self, instant);
  default:
    return read_point(self, instant);
  }
}
