#include "solvers/world.h"

/* A wall with no thickness still has this much of its length, so that what rests on it is on one
 * side. */
#define THINNEST_WALL 1e-5

/* What starts a step within this share of its approach from a surface is resting on it. */
#define RESTING 1e-4

enum { MOST_SWEEPS = 12, MOST_NEAR = 8 };

void tr_world_clear(TrWorld *world)
{
  g_array_unref(world->obstacles);
  g_array_unref(world->attractors);
}

/* Each part varies only across itself, so the eddies neither gather things nor scatter them. */
static TrVec3 air_velocity(const TrAir *air, TrVec3 at, double now)
{
  if (air->gust == 0)
    return air->wind;
  const TrVec3 p = tr_scale(tr_add_scaled(at, air->wind, -now), G_PI / air->gust_size);
  const double phase = now * air->gust / air->gust_size;
  const TrVec3 eddy = {sin(p.y + 0.7 * p.z + phase), sin(0.83 * p.x + p.z + 1.3 * phase + 2),
                       sin(1.1 * p.x + 0.9 * p.y + 0.8 * phase + 4)};
  return tr_add_scaled(air->wind, eddy, air->gust);
}

TrVec3 tr_world_acceleration(const TrWorld *world, const TrVec3 *pose, TrVec3 at, TrVec3 velocity,
                             double now, double seconds)
{
  TrVec3 sum = {0, -world->gravity, 0};
  for (guint i = 0; i < world->attractors->len; i++) {
    const TrAttractor *attractor = &g_array_index(world->attractors, TrAttractor, i);
    const TrVec3 toward = tr_scale(tr_sub(pose[attractor->anchor], at), 1 / attractor->radius);
    const double radii = fmax(tr_length(toward), 1);
    sum = tr_add_scaled(sum, toward, attractor->strength / (radii * radii * radii));
  }
  const double decay = world->air.drag * seconds;
  if (decay == 0)
    return sum;
  /* v' = a + k (w - v), with a and w steady, gives this much of its first slope. */
  const double share = decay < 1e-3 ? 1 - decay / 2 * (1 - decay / 3) : -expm1(-decay) / decay;
  return tr_scale(
      tr_add_scaled(sum, tr_sub(air_velocity(&world->air, at, now), velocity), world->air.drag),
      share);
}

static double fraction_along(TrVec3 at, TrVec3 a, TrVec3 b)
{
  const TrVec3 along = tr_flat(tr_sub(b, a));
  const double square = tr_dot(along, along);
  return square > 0 ? CLAMP(tr_dot(tr_sub(at, a), along) / square, 0, 1) : 0;
}

/* The point is taken along with the wall, to be measured against where that ends up. */
static TrContact meet_wall(const TrLapse *lapse, const TrObstacle *wall, TrVec3 at)
{
  const TrVec3 from[] = {lapse->before[wall->anchors[0]], lapse->before[wall->anchors[1]]};
  const TrVec3 to[] = {lapse->after[wall->anchors[0]], lapse->after[wall->anchors[1]]};
  const TrVec3 shift = tr_flat(tr_lerp(tr_sub(to[0], from[0]), tr_sub(to[1], from[1]),
                                       fraction_along(at, from[0], from[1])));
  const TrVec3 carried = tr_add(at, shift);
  const TrVec3 away =
      tr_flat(tr_sub(carried, tr_lerp(to[0], to[1], fraction_along(carried, to[0], to[1]))));
  const TrVec3 along = tr_sub(to[1], to[0]);
  const double skin = THINNEST_WALL * tr_length(along);
  const TrVec3 upper_side = tr_scale(tr_left(along), along.x < 0 ? -1 : 1);
  return (TrContact){.normal = tr_unit(tr_length(away) > 1e-3 * skin ? away : upper_side),
                     .shift = shift,
                     .gap = tr_length(away) - fmax(wall->radius, skin)};
}

/* Its rim moves as it turns, so that friction can carry things round. */
static TrContact meet_round(const TrLapse *lapse, const TrObstacle *round, TrVec3 at)
{
  const TrVec3 centre = lapse->before[round->anchors[0]];
  const TrVec3 spoke = tr_sub(lapse->before[round->anchors[1]], centre);
  const TrVec3 later = tr_sub(lapse->after[round->anchors[1]], lapse->after[round->anchors[0]]);
  const TrVec3 away = round->is_ball ? tr_sub(at, centre) : tr_flat(tr_sub(at, centre));
  const TrVec3 normal = tr_unit(away);
  const TrVec3 shift = tr_add_scaled(tr_sub(lapse->after[round->anchors[0]], centre),
                                     tr_left(normal), tr_cross_z(tr_unit(spoke), later));
  return (TrContact){.normal = normal, .shift = shift, .gap = tr_length(away) - tr_length(later)};
}

static guint keep_nearest(TrContact *contacts, guint n, guint most, TrContact contact)
{
  guint place = n;
  for (; place > 0 && contacts[place - 1].gap > contact.gap; place--)
    if (place < most)
      contacts[place] = contacts[place - 1];
  if (place < most)
    contacts[place] = contact;
  return MIN(n + 1, most);
}

guint tr_lapse_contacts(const TrLapse *lapse, guint anchor, TrVec3 at, double reach, guint most,
                        TrContact *contacts)
{
  const TrWorld *world = lapse->world;
  guint n = 0;
  if (world->has_floor && at.y - world->floor <= reach)
    contacts[n++] = (TrContact){.normal = {0, 1, 0},
                                .gap = at.y - world->floor,
                                .finish = world->floor_finish,
                                .surface = TR_NONE};
  for (guint i = 0; i < world->obstacles->len; i++) {
    const TrObstacle *obstacle = &g_array_index(world->obstacles, TrObstacle, i);
    if (obstacle->anchors[0] == anchor || obstacle->anchors[1] == anchor)
      continue;
    TrContact contact = (obstacle->is_round ? meet_round : meet_wall)(lapse, obstacle, at);
    contact.finish = obstacle->finish;
    contact.surface = i;
    if (contact.gap - tr_dot(contact.normal, contact.shift) <= reach)
      n = keep_nearest(contacts, n, most, contact);
  }
  return n;
}

/* The speed is that at the surface itself, so that the height of a bounce does not depend on the
 * step. What was resting, or would be back within a few steps, does not bounce. */
double tr_contact_rebound(const TrLapse *lapse, const TrContact *contact, double approach)
{
  const double pull = lapse->world->gravity * contact->normal.y;
  const double square = approach * approach + pull * (2 * contact->gap - approach * lapse->seconds);
  const double speed = fmin(contact->finish.bounce, 1) * sqrt(fmax(square, 0));
  const gboolean was_clear = contact->gap > RESTING * approach * lapse->seconds;
  return approach > 0 && was_clear && speed > 2 * fabs(pull) * lapse->seconds ? speed : 0;
}

gboolean tr_contact_lands(const TrContact *contact, TrVec3 step)
{
  const double approach = -tr_dot(contact->normal, tr_sub(step, contact->shift));
  return approach > 0 && contact->gap < (1 + 2 * RESTING) * approach;
}

/* Adds `push` along the normal to a motion against the surface, and takes off what friction then
 * can. */
static TrVec3 pushed(const TrContact *contact, TrVec3 motion, double push)
{
  const TrVec3 slip = tr_reject(motion, contact->normal);
  const double grip = contact->finish.friction * push;
  const double share = grip < tr_length(slip) ? grip / tr_length(slip) : 1;
  return tr_add_scaled(tr_add_scaled(motion, slip, -share), contact->normal, push);
}

/* Returns whether the step is now clear of them all. A point that starts inside is only kept from
 * going deeper. */
static gboolean fit_step(const TrContact *contacts, guint n, TrVec3 *step, gboolean *is_touched)
{
  const double slack = 1e-9 * tr_length(*step);
  for (guint sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    gboolean is_clear = TRUE;
    for (guint i = 0; i < n; i++) {
      const TrVec3 motion = tr_sub(*step, contacts[i].shift);
      const double depth = -(fmax(contacts[i].gap, 0) + tr_dot(contacts[i].normal, motion));
      is_touched[i] |= tr_contact_lands(&contacts[i], *step);
      if (depth <= slack)
        continue;
      *step = tr_add(contacts[i].shift, pushed(&contacts[i], motion, depth));
      is_touched[i] = TRUE;
      is_clear = n == 1;
    }
    if (is_clear)
      return TRUE;
  }
  return FALSE;
}

gboolean tr_lapse_carry(const TrLapse *lapse, guint anchor, TrVec3 *at, TrVec3 *velocity)
{
  const double h = lapse->seconds;
  const TrVec3 wanted = tr_scale(*velocity, h);
  TrContact contacts[MOST_NEAR];
  gboolean is_touched[MOST_NEAR] = {0};
  const guint n = lapse->world->has_floor || lapse->world->obstacles->len > 0
                      ? tr_lapse_contacts(lapse, anchor, *at, TR_CONTACT_REACH * tr_length(wanted),
                                          MOST_NEAR, contacts)
                      : 0;
  /* With no room for them all, it goes no farther than those that are left out may be. */
  TrVec3 step = n == MOST_NEAR
                    ? tr_scale(tr_unit(wanted), CLAMP(contacts[n - 1].gap, 0, tr_length(wanted)))
                    : wanted;
  if (n > 0 && !fit_step(contacts, n, &step, is_touched))
    step = contacts[0].shift;
  *at = tr_add(*at, step);
  gboolean has_touched = FALSE;
  for (guint i = 0; i < n; i++) {
    const TrContact *contact = &contacts[i];
    *at = tr_add_scaled(*at, contact->normal, fmax(-contact->gap, 0));
    if (!is_touched[i])
      continue;
    if (!has_touched)
      *velocity = tr_scale(step, 1 / h);
    has_touched = TRUE;
    const TrVec3 surface = tr_scale(contact->shift, 1 / h);
    const double rebound = tr_contact_rebound(
        lapse, contact, -tr_dot(contact->normal, tr_sub(wanted, contact->shift)) / h);
    const double leaving =
        rebound > 0 ? rebound + lapse->world->gravity * contact->normal.y * h / 2 : 0;
    const TrVec3 motion = tr_sub(*velocity, surface);
    *velocity = tr_add(surface,
                       pushed(contact, motion, fmax(leaving - tr_dot(motion, contact->normal), 0)));
  }
  return has_touched;
}
