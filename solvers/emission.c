#include "solvers/emission.h"

#include <gsl/gsl_cdf.h>

typedef enum { DRAW_SLANT, DRAW_ROUND, DRAW_RADIUS, DRAW_SECTOR, DRAW_SPEED, DRAW_LIFE } Draw;

/* The output function of SplitMix64 (Steele, Lea and Flood, 2014). */
static guint64 mix(guint64 bits)
{
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return bits ^ bits >> 31;
}

/* Strictly between 0 and 1. */
static double uniform(const TrNozzle *nozzle, guint32 number, Draw draw)
{
  const guint64 counter = ((guint64)draw << 32 | number) + 1;
  return ((double)(mix(mix(nozzle->seed) + counter * 0x9E3779B97F4A7C15U) >> 12) + 0.5) * 0x1p-52;
}

static double vary(const TrNozzle *nozzle, TrSpread value, guint32 number, Draw draw)
{
  if (value.spread == 0)
    return value.mean;
  const double u = uniform(nozzle, number, draw);
  const double deviate = nozzle->is_normal ? gsl_cdf_ugaussian_Pinv(u) : 2 * u - 1;
  return fmax(value.mean + value.spread * deviate, 0);
}

/* Any unit vector square to the axis, or in the plane either of the two. */
static TrVec3 sideways(const TrNozzle *nozzle, guint32 number, Draw draw)
{
  const double u = uniform(nozzle, number, draw);
  if (nozzle->is_planar)
    return tr_scale(tr_left(nozzle->axis), u < 0.5 ? -1 : 1);
  const TrVec3 first = tr_square_to(nozzle->axis);
  const TrVec3 round = tr_polar(1, 2 * G_PI * u);
  return tr_add_scaled(tr_scale(first, round.x), tr_cross(nozzle->axis, first), round.y);
}

/* The area of a sphere's cap goes as the square of the sine of half its angle. */
static TrVec3 direction(const TrNozzle *nozzle, guint32 number)
{
  const double u = uniform(nozzle, number, DRAW_SLANT);
  const double slant =
      nozzle->is_planar ? u * nozzle->cone : 2 * asin(sqrt(u) * sin(nozzle->cone / 2));
  return tr_add_scaled(tr_scale(nozzle->axis, cos(slant)), sideways(nozzle, number, DRAW_ROUND),
                       sin(slant));
}

static TrVec3 place(const TrNozzle *nozzle, guint32 number)
{
  if (nozzle->radius == 0)
    return nozzle->at;
  const double u = uniform(nozzle, number, DRAW_RADIUS);
  return tr_add_scaled(nozzle->at, sideways(nozzle, number, DRAW_SECTOR),
                       nozzle->radius * (nozzle->is_planar ? u : sqrt(u)));
}

TrNozzle tr_nozzle_between(const TrNozzle *before, const TrNozzle *after, double fraction)
{
  TrNozzle nozzle = *before;
  nozzle.at = tr_lerp(before->at, after->at, fraction);
  nozzle.axis = tr_unit(tr_lerp(before->axis, after->axis, fraction));
  nozzle.speed.mean += fraction * (after->speed.mean - before->speed.mean);
  return nozzle;
}

TrParticle tr_nozzle_emit(const TrNozzle *nozzle, guint32 number, double now)
{
  const double speed = vary(nozzle, nozzle->speed, number, DRAW_SPEED);
  return (TrParticle){.at = place(nozzle, number),
                      .velocity = tr_scale(direction(nozzle, number), speed),
                      .born = now,
                      .life = (float)vary(nozzle, nozzle->life, number, DRAW_LIFE),
                      .number = number};
}
