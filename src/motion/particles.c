#include "src/motion/particles.h"

#include "solvers/flight.h"
#include "src/assembly/compile.h"
#include "src/kinds/kinds.h"
#include "src/skin/parallel.h"

enum { PARTICLES_TO_A_CHORE = 4096 };

static gboolean is_alive(const TrParticle *particle, double now)
{
  return now - particle->born < particle->life;
}

static void keep_living(TrSpray *spray, const TrSpray *before, double now)
{
  guint n = 0;
  for (guint i = 0; i < before->n; i++)
    if (is_alive(&before->particles[i], now))
      spray->particles[n++] = before->particles[i];
  spray->n = n;
}

/* Each is born at its own time within the lapse, so that a jet is even and not a row of puffs.
 * Those that there is room for are spread over the times of all that are due. */
static void give_birth(TrSpray *spray, const TrSpray *before, const TrLapse *lapse, double n_due,
                       guint n)
{
  const TrEmitter *emitter = &before->emitter;
  const TrVec3 inherited = tr_scale(tr_sub(spray->emitter.nozzle.at, emitter->nozzle.at),
                                    emitter->inherit / lapse->seconds);
  for (guint i = 0; i < n; i++) {
    const double delay = (before->wait + i * n_due / n) / emitter->rate;
    const TrNozzle nozzle =
        tr_nozzle_between(&emitter->nozzle, &spray->emitter.nozzle, delay / lapse->seconds);
    TrParticle particle = tr_nozzle_emit(&nozzle, spray->n_made++, lapse->start + delay);
    particle.velocity = tr_add(particle.velocity, inherited);
    if (is_alive(&particle, lapse->start + lapse->seconds))
      spray->particles[spray->n++] = particle;
  }
}

/* `room` is for more than there were before, in the whole scene. */
static void renew(TrSpray *spray, const TrSpray *before, const TrLapse *lapse, guint room)
{
  const TrEmitter *emitter = &before->emitter;
  const double owed = emitter->rate * lapse->seconds - before->wait;
  /* Rounding must not bring on a birth that is due at the very end. */
  const double n_due = fmax(ceil(owed - 1e-9), 0);
  const guint most = MAX(before->n, MIN(emitter->pool, before->n + room));
  spray->wait = fmax(n_due - owed, 0);
  spray->n_made = before->n_made;
  spray->particles = g_new(TrParticle, (gsize)fmin(before->n + n_due, most) + 1);
  keep_living(spray, before, lapse->start + lapse->seconds);
  if (emitter->flock.sight >= TR_SMALLEST_POSITIVE)
    tr_flock_steer(&emitter->flock, emitter->nozzle.is_planar, lapse->seconds, spray->particles,
                   spray->n);
  give_birth(spray, before, lapse, n_due, (guint)fmin(n_due, most - spray->n));
}

typedef struct {
  const TrFlight *flight;
  const TrSpray *spray;
} Carrying;

static void carry_some(guint index, gpointer data)
{
  const Carrying *carrying = data;
  const TrSpray *spray = carrying->spray;
  const guint first = index * PARTICLES_TO_A_CHORE;
  tr_flight_carry(carrying->flight, spray->emitter.nozzle.is_planar, spray->particles + first,
                  MIN(spray->n - first, PARTICLES_TO_A_CHORE));
}

static guint count(const TrParticles *particles)
{
  guint n = 0;
  for (guint i = 0; i < particles->sprays->len; i++)
    n += tr_particles_spray(particles, i)->n;
  return n;
}

static gint compare_sprays(gconstpointer a, gconstpointer b)
{
  return (gint)((const TrSpray *)a)->emitter.id - (gint)((const TrSpray *)b)->emitter.id;
}

static void follow_on(TrParticles *particles, const TrParticles *before, const TrWorld *world)
{
  const TrLapse lapse = {world,
                         before->n_anchors == particles->n_anchors ? before->pose : particles->pose,
                         particles->pose, before->seconds, particles->seconds - before->seconds};
  g_auto(TrFlight) flight = {0};
  tr_flight_init(&flight, &lapse, particles->n_anchors);
  guint n = count(before);
  for (guint i = 0; i < particles->sprays->len; i++) {
    TrSpray *spray = &g_array_index(particles->sprays, TrSpray, i);
    guint index = 0;
    if (!g_array_binary_search(before->sprays, spray, compare_sprays, &index))
      continue;
    const TrSpray *earlier = tr_particles_spray(before, index);
    renew(spray, earlier, &lapse, TR_MOST_PARTICLES - n);
    n += spray->n - earlier->n;
    tr_in_parallel((spray->n + PARTICLES_TO_A_CHORE - 1) / PARTICLES_TO_A_CHORE, carry_some,
                   &(Carrying){&flight, spray});
  }
}

/* It goes along with its actor, and emits only while that is on stage. */
static TrEmitter as_seen(TrEmitter emitter, const TrBlocking *blocking)
{
  const TrPresence presence = tr_blocking_presence(blocking, emitter.id);
  emitter.rate *= presence.is_seen;
  emitter.nozzle.at = tr_presence_show(presence, emitter.nozzle.at);
  emitter.nozzle.axis = tr_rotate(presence.turn, emitter.nozzle.axis);
  emitter.nozzle.radius *= presence.scale;
  emitter.nozzle.is_planar &= !(blocking && blocking->is_spatial);
  return emitter;
}

TrParticles *tr_particles_after(const TrParticles *before, const TrDocument *document,
                                const TrVec3 *pose, const TrBlocking *blocking, double seconds)
{
  if (!tr_document_first_of(document, &tr_kind_emitter))
    return NULL;
  g_autoptr(TrCompiled) compiled = tr_compile(document, NULL);
  const guint n_anchors = compiled->point_of->len;
  TrParticles *particles = g_atomic_rc_box_new(TrParticles);
  *particles = (TrParticles){seconds, g_array_new(FALSE, FALSE, sizeof(TrSpray)),
                             g_memdup2(pose, n_anchors * sizeof *pose), n_anchors};
  for (guint i = 0; blocking && i < n_anchors; i++)
    particles->pose[i] = tr_presence_show(tr_blocking_of_anchor(blocking, compiled, i), pose[i]);
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_emitter) {
      const TrSpray spray = {
          .emitter =
              as_seen(tr_emitter_read(document, record, compiled->anchor_of, pose), blocking)};
      g_array_append_val(particles->sprays, spray);
    }
  g_auto(TrWorld) world = tr_blocking_world(blocking, compiled, &compiled->loading.world);
  if (before)
    follow_on(particles, before, &world);
  return particles;
}

TrParticles *tr_particles_ref(TrParticles *particles)
{
  return particles ? g_atomic_rc_box_acquire(particles) : NULL;
}

static void clear_particles(TrParticles *particles)
{
  for (guint i = 0; i < particles->sprays->len; i++)
    g_free(tr_particles_spray(particles, i)->particles);
  g_array_unref(particles->sprays);
  g_free(particles->pose);
}

void tr_particles_unref(TrParticles *particles)
{
  if (particles)
    g_atomic_rc_box_release_full(particles, (GDestroyNotify)clear_particles);
}

gsize tr_particles_n_bytes(const TrParticles *particles)
{
  return particles ? count(particles) * sizeof(TrParticle) + particles->n_anchors * sizeof(TrVec3) +
                         particles->sprays->len * sizeof(TrSpray)
                   : 0;
}
