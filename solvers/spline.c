/* The second derivatives M at the points solve M[i-1] + 4 M[i] + M[i+1] = 6 D[i], where D is the
 * points' second difference. The inverse of that is a filter whose taps shrink by sqrt(3) - 2 with
 * each point, so no system is solved, and the same taps give the gradients. */
#include "solvers/spline.h"

#define ROOT_3 1.7320508075688772

/* Taps beyond this are lost in rounding. */
enum { REACH = 28, N_TAPS = 2 * REACH + 1 };
enum { MOST_FOOT_STEPS = 60, SAMPLES_IN_A_SPAN = 8 };

typedef struct {
  guint before, at, after;
  double weight;
} Tap;

/* The second differences repeat round a closed curve, and are mirrored in the ends of an open one.
 */
static guint list_taps(const TrSpline *spline, guint knot, Tap *taps)
{
  const guint n = spline->n;
  const guint period = spline->is_closed ? n : 2 * (n - 1);
  guint n_taps = 0;
  double weight = ROOT_3;
  for (guint away = 0; away <= REACH; away++) {
    for (guint side = away == 0; side < 2; side++) {
      const guint i = (side ? knot + away : knot + REACH * period - away) % period;
      if (spline->is_closed)
        taps[n_taps++] = (Tap){i > 0 ? i - 1 : n - 1, i, i + 1 < n ? i + 1 : 0, weight};
      else if (i > n - 1)
        taps[n_taps++] = (Tap){period - i - 1, period - i, period - i + 1, -weight};
      else if (i > 0 && i < n - 1)
        taps[n_taps++] = (Tap){i - 1, i, i + 1, weight};
    }
    weight *= ROOT_3 - 2;
  }
  return n_taps;
}

static TrVec3 bend_at(const TrSpline *spline, guint knot)
{
  const TrVec3 *p = spline->points;
  Tap taps[N_TAPS];
  const guint n_taps = list_taps(spline, knot, taps);
  TrVec3 bend = tr_vec(0, 0, 0);
  for (const Tap *tap = taps; tap < taps + n_taps; tap++)
    bend = tr_add_scaled(
        bend, tr_add(tr_sub(p[tap->before], p[tap->at]), tr_sub(p[tap->after], p[tap->at])),
        tap->weight);
  return bend;
}

static void chain_bend(const TrSpline *spline, guint knot, TrVec3 by_bend, TrVec3 *gradient)
{
  Tap taps[N_TAPS];
  const guint n_taps = list_taps(spline, knot, taps);
  for (const Tap *tap = taps; tap < taps + n_taps; tap++) {
    gradient[tap->before] = tr_add_scaled(gradient[tap->before], by_bend, tap->weight);
    gradient[tap->at] = tr_add_scaled(gradient[tap->at], by_bend, -2 * tap->weight);
    gradient[tap->after] = tr_add_scaled(gradient[tap->after], by_bend, tap->weight);
  }
}

/* One end of a span, and its part in a place: the point counts by `share`, and its second
 * derivative by `sag`. A slope is by the parameter. */
typedef struct {
  guint knot;
  double share, share_slope;
  double sag, sag_slope, sag_bend;
} End;

static void find_ends(const TrSpline *spline, double u, End *ends)
{
  const double n = spline->n;
  const double start = spline->is_closed ? floor(u) : fmin(fmax(floor(u), 0), n - 2);
  const guint first = (guint)fmin(fmax(start - n * floor(start / n), 0), n - 1);
  for (guint i = 0; i < 2; i++) {
    const double sense = i == 0 ? -1 : 1;
    const double share = i == 0 ? 1 - (u - start) : u - start;
    const double within = CLAMP(share, 0, 1);
    const double slope = (3 * within * within - 1) / 6;
    ends[i] = (End){.knot = (first + i) % spline->n,
                    .share = share,
                    .share_slope = sense,
                    .sag = within * (within * within - 1) / 6 + slope * (share - within),
                    .sag_slope = sense * slope,
                    .sag_bend = within};
  }
}

TrSplinePoint tr_spline_at(const TrSpline *spline, double u)
{
  End ends[2];
  find_ends(spline, u, ends);
  const TrVec3 from = spline->points[ends[0].knot];
  const TrVec3 to = spline->points[ends[1].knot];
  TrSplinePoint point = {.place = tr_lerp(from, to, ends[1].share), .velocity = tr_sub(to, from)};
  for (const End *end = ends; end < ends + 2; end++) {
    const TrVec3 bend = bend_at(spline, end->knot);
    point.place = tr_add_scaled(point.place, bend, end->sag);
    point.velocity = tr_add_scaled(point.velocity, bend, end->sag_slope);
    point.bend = tr_add_scaled(point.bend, bend, end->sag_bend);
  }
  return point;
}

void tr_spline_chain(const TrSpline *spline, double u, TrVec3 by_place, TrVec3 by_velocity,
                     TrVec3 *gradient)
{
  End ends[2];
  find_ends(spline, u, ends);
  for (guint i = 0; i < spline->n; i++)
    gradient[i] = tr_vec(0, 0, 0);
  for (const End *end = ends; end < ends + 2; end++) {
    gradient[end->knot] = tr_add_scaled(tr_add_scaled(gradient[end->knot], by_place, end->share),
                                        by_velocity, end->share_slope);
    chain_bend(spline, end->knot,
               tr_add_scaled(tr_scale(by_place, end->sag), by_velocity, end->sag_slope), gradient);
  }
}

/* Newton's method on the square of the distance, in steps of half a span at most. */
double tr_spline_foot(const TrSpline *spline, TrVec3 at, double u)
{
  for (guint i = 0; i < MOST_FOOT_STEPS; i++) {
    const TrSplinePoint point = tr_spline_at(spline, u);
    const TrVec3 gap = tr_flat(tr_sub(at, point.place));
    const double speed2 = tr_dot(tr_flat(point.velocity), point.velocity);
    const double stiffness = fmax(speed2 - tr_dot(gap, point.bend), 1e-2 * speed2);
    const double step = tr_dot(gap, point.velocity) / stiffness;
    if (!isfinite(step))
      break;
    u += CLAMP(step, -0.5, 0.5);
    if (fabs(step) < 1e-8)
      break;
  }
  return u;
}

static double distance_at(const TrSpline *spline, TrVec3 at, double u)
{
  return tr_length(tr_flat(tr_sub(at, tr_spline_at(spline, u).place)));
}

double tr_spline_find_foot(const TrSpline *spline, TrVec3 at, double distance)
{
  const guint n_samples = SAMPLES_IN_A_SPAN * (spline->n - !spline->is_closed);
  double best = 0;
  double least = INFINITY;
  double last = INFINITY;
  double here = distance_at(spline, at, 0);
  for (guint i = 0; i <= n_samples; i++) {
    const double u = (double)i / SAMPLES_IN_A_SPAN;
    const double next =
        i < n_samples ? distance_at(spline, at, u + 1.0 / SAMPLES_IN_A_SPAN) : INFINITY;
    if (here <= last && here < next) {
      const double foot = tr_spline_foot(spline, at, u);
      /* Beyond an end, the distance is to that end. */
      const double on_curve = spline->is_closed ? foot : CLAMP(foot, 0, spline->n - 1);
      const double miss = fabs(distance_at(spline, at, on_curve) - distance);
      best = miss < least ? foot : best;
      least = fmin(least, miss);
    }
    last = here;
    here = next;
  }
  return best;
}
