#include "solvers/flight.h"

/* A hop that would be over sooner than this is not made. */
#define SHORTEST_HOP_SECONDS 0.004
/* With more drag than this in a step, a parabola is too far from the path. */
#define MOST_DECAY 0.1
/* What absurd forces would throw farther stays where it was. */
#define FARTHEST 1e30

enum { SLICES_A_SECOND = 120, MOST_HOPS = 12 };

void tr_flight_init(TrFlight *flight, const TrLapse *lapse, guint n_anchors)
{
  const double wanted = ceil(lapse->seconds * SLICES_A_SECOND - 1e-6);
  const guint n = (guint)CLAMP(wanted, 1, TR_MOST_SLICES);
  flight->whole = *lapse;
  flight->n_slices = n;
  flight->poses = g_new(TrVec3, (gsize)(n + 1) * n_anchors);
  for (guint i = 0; i <= n; i++) {
    TrVec3 *pose = flight->poses + (gsize)i * n_anchors;
    for (guint a = 0; a < n_anchors; a++)
      pose[a] = tr_lerp(lapse->before[a], lapse->after[a], (double)i / n);
    if (i < n)
      flight->slices[i] = (TrLapse){lapse->world, pose, pose + n_anchors,
                                    lapse->start + i * lapse->seconds / n, lapse->seconds / n};
  }
}

void tr_flight_clear(TrFlight *flight)
{
  g_free(flight->poses);
}

/* Taken halfway along the particle's line, which makes a parabola the leapfrog method, so that
 * orbits keep their size. */
static inline TrVec3 acceleration(const TrLapse *lapse, gboolean is_planar,
                                  const TrParticle *particle, double seconds)
{
  const TrWorld *world = lapse->world;
  if (world->attractors->len == 0 && world->air.drag == 0)
    return tr_vec(0, -world->gravity, 0);
  const TrVec3 sum = tr_world_acceleration(
      world, lapse->before, tr_add_scaled(particle->at, particle->velocity, seconds / 2),
      particle->velocity, lapse->start + lapse->seconds - seconds / 2, seconds);
  return is_planar ? tr_flat(sum) : sum;
}

static inline void follow_parabola(TrParticle *particle, TrVec3 pull, double seconds)
{
  particle->at =
      tr_add_scaled(particle->at, tr_add_scaled(particle->velocity, pull, seconds / 2), seconds);
  particle->velocity = tr_add_scaled(particle->velocity, pull, seconds);
}

/* The first root of height + rise t + pull t^2 / 2, each in the form that does not cancel. */
static double seconds_to_land(double height, double rise, double pull)
{
  const double square = rise * rise - 2 * pull * height;
  if (rise < 0 && square >= 0)
    return 2 * height / (sqrt(square) - rise);
  return pull < 0 ? (rise + sqrt(square)) / -pull : INFINITY;
}

/* The part along the floor, less as much of this speed as it has. */
static TrVec3 rubbed(TrVec3 velocity, double grip)
{
  const TrVec3 slip = {velocity.x, 0, velocity.z};
  const double speed = tr_length(slip);
  return speed > grip ? tr_scale(slip, 1 - grip / speed) : tr_vec(0, 0, 0);
}

static void slide(TrParticle *particle, TrVec3 pull, double friction, double seconds)
{
  const double grip = friction * fmax(-pull.y, 0) * seconds;
  const TrVec3 before = rubbed(particle->velocity, 0);
  particle->velocity = rubbed(tr_add_scaled(before, pull, seconds), grip);
  const double speed = tr_length(before);
  const double moving = tr_length(particle->velocity) == 0 && speed < grip ? speed / grip : 1;
  particle->at =
      tr_add_scaled(particle->at, tr_add(before, particle->velocity), moving * seconds / 2);
}

/* From one landing to the next, so that it is exact under gravity however long the step. */
static void hop(const TrLapse *lapse, gboolean is_planar, TrParticle *particle, TrVec3 pull)
{
  const TrWorld *world = lapse->world;
  double left = lapse->seconds;
  particle->at.y = fmax(particle->at.y, world->floor);
  for (guint i = 0; i < MOST_HOPS; i++) {
    const double seconds =
        seconds_to_land(particle->at.y - world->floor, particle->velocity.y, pull.y);
    follow_parabola(particle, pull, MIN(seconds, left));
    if (seconds >= left) {
      particle->at.y = fmax(particle->at.y, world->floor);
      return;
    }
    left -= seconds;
    const double impact = fabs(particle->velocity.y);
    const double full = MIN(world->floor_finish.bounce, 1) * impact;
    const double rebound = 2 * full > -pull.y * SHORTEST_HOP_SECONDS ? full : 0;
    particle->at.y = world->floor;
    particle->velocity =
        rubbed(particle->velocity, world->floor_finish.friction * (impact + rebound));
    particle->velocity.y = rebound;
    pull = acceleration(lapse, is_planar, particle, left);
    if (rebound == 0 && pull.y <= 0)
      break;
  }
  slide(particle, pull, world->floor_finish.friction, left);
}

static inline gboolean nears_obstacle(const TrLapse *lapse, const TrParticle *particle, TrVec3 pull)
{
  if (lapse->world->obstacles->len == 0)
    return FALSE;
  const double h = lapse->seconds;
  TrContact contacts[2];
  const guint n = tr_lapse_contacts(lapse, TR_NONE, particle->at,
                                    TR_CONTACT_REACH * h *
                                        (tr_length(particle->velocity) + h * tr_length(pull)),
                                    G_N_ELEMENTS(contacts), contacts);
  return n > 1 || (n == 1 && contacts[0].surface != TR_NONE);
}

static inline void fly(const TrLapse *lapse, gboolean is_planar, TrParticle *particle, TrVec3 pull)
{
  const double h = lapse->seconds;
  const double height = particle->at.y - lapse->world->floor;
  if (lapse->world->has_floor &&
      (height < 0 || height + h * (particle->velocity.y + h * MIN(pull.y, 0) / 2) < 0))
    hop(lapse, is_planar, particle, pull);
  else
    follow_parabola(particle, pull, h);
}

static void cross_slice(const TrLapse *slice, gboolean is_planar, TrParticle *particle)
{
  const double h = slice->seconds;
  const TrVec3 pull = acceleration(slice, is_planar, particle, h);
  if (!nears_obstacle(slice, particle, pull)) {
    fly(slice, is_planar, particle, pull);
    return;
  }
  particle->velocity = tr_add_scaled(particle->velocity, pull, h / 2);
  tr_lapse_carry(slice, TR_NONE, &particle->at, &particle->velocity);
  particle->velocity = tr_add_scaled(particle->velocity, pull, h / 2);
  if (is_planar)
    particle->at.z = particle->velocity.z = 0;
}

/* Obstacles stand still for what is left of the slice that it is born in. */
static void cross_slices(const TrFlight *flight, gboolean is_planar, TrParticle *particle)
{
  for (const TrLapse *slice = flight->slices; slice < flight->slices + flight->n_slices; slice++) {
    const double left = slice->start + slice->seconds - particle->born;
    if (particle->born <= slice->start)
      cross_slice(slice, is_planar, particle);
    else if (left > 0)
      cross_slice(&(TrLapse){slice->world, slice->after, slice->after, particle->born, left},
                  is_planar, particle);
  }
}

/* Most cross the lapse in one step. In steady air their pull is that on one at rest, less a share
 * of their velocity. */
void tr_flight_carry(const TrFlight *flight, gboolean is_planar, TrParticle *particles, guint n)
{
  const TrLapse *whole = &flight->whole;
  const TrAir *air = &whole->world->air;
  const double h = whole->seconds;
  const gboolean is_gentle = whole->world->attractors->len == 0 && air->drag * h < MOST_DECAY;
  const TrVec3 at_rest = acceleration(whole, is_planar, &(TrParticle){0}, h);
  const double slowing = expm1(-air->drag * h) / h;
  for (TrParticle *particle = particles; particle < particles + n; particle++) {
    const TrVec3 from = particle->at;
    const TrVec3 pull = is_gentle && air->gust > 0
                            ? acceleration(whole, is_planar, particle, h)
                            : tr_add_scaled(at_rest, particle->velocity, slowing);
    if (is_gentle && particle->born <= whole->start && !nears_obstacle(whole, particle, pull))
      fly(whole, is_planar, particle, pull);
    else
      cross_slices(flight, is_planar, particle);
    if (!(tr_dot(particle->at, particle->at) + tr_dot(particle->velocity, particle->velocity) <
          FARTHEST * FARTHEST)) {
      particle->at = from;
      particle->velocity = tr_vec(0, 0, 0);
    }
  }
}
