#include "src/draw/sprays.h"

#include "src/draw/crowd.h"

/* In pixels. A smaller dot would flicker as it crossed them. */
#define LEAST_RADIUS 0.6

/* Dots are kept small enough that a spray could cover the picture only this many times. */
enum { MOST_COATS = 200 };
enum { N_AGES = 256, DOTS_TO_A_BATCH = 256 };

typedef struct {
  guint32 colour;
  float radius; /* in the scene */
} Shade;

static guint32 channel(double share)
{
  return (guint32)lround(255 * share);
}

static void mix_shades(const TrEmitter *emitter, Shade *shades)
{
  const TrParticleLook *young = &emitter->young;
  const TrParticleLook *old = &emitter->old;
  for (guint i = 0; i < N_AGES; i++) {
    const double age = (double)i / (N_AGES - 1);
    const TrVec3 colour = tr_lerp(young->colour, old->colour, age);
    const double size = young->size + age * (old->size - young->size);
    const double opacity = size > 0 ? young->opacity + age * (old->opacity - young->opacity) : 0;
    shades[i] = (Shade){channel(opacity) << 24 | channel(colour.x) << 16 | channel(colour.y) << 8 |
                            channel(colour.z),
                        (float)(size / 2)};
  }
}

static void paint_spray(const TrSpray *spray, double now, const TrCamera *camera,
                        const TrCrowd *crowd)
{
  Shade shades[N_AGES];
  mix_shades(&spray->emitter, shades);
  const TrLens lens = tr_camera_lens(camera);
  const double greatest = sqrt(MOST_COATS * camera->width * camera->height / spray->n) / 2;
  TrDot dots[DOTS_TO_A_BATCH];
  guint n = 0;
  for (const TrParticle *each = spray->particles; each < spray->particles + spray->n; each++) {
    const TrVec3 offset = tr_sub(each->at, camera->centre);
    const double depth = 1 - tr_dot(offset, lens.back) * lens.convergence;
    const double scale = camera->scale / depth;
    const float age = (float)(now - each->born) / each->life;
    const Shade *shade = &shades[(int)(CLAMP(age, 0, 1) * (N_AGES - 1) + 0.5F)];
    const double radius = CLAMP(shade->radius * scale, LEAST_RADIUS, greatest);
    const double x = tr_dot(offset, lens.right) * scale;
    const double y = tr_dot(offset, lens.up) * scale;
    if (depth < TR_NEAREST || fabs(x) > camera->width / 2 + radius ||
        fabs(y) > camera->height / 2 + radius)
      continue;
    dots[n++] = (TrDot){(float)(camera->width / 2 + x), (float)(camera->height / 2 - y),
                        (float)radius, shade->colour};
    if (n == DOTS_TO_A_BATCH) {
      tr_crowd_dots(crowd, dots, n);
      n = 0;
    }
  }
  tr_crowd_dots(crowd, dots, n);
}

void tr_paint_particles(const TrParticles *particles, const TrCamera *camera, cairo_t *cr)
{
  const TrCrowd crowd = tr_crowd_begin(cr);
  for (guint i = 0; i < particles->sprays->len; i++)
    if (tr_particles_spray(particles, i)->n > 0)
      paint_spray(tr_particles_spray(particles, i), particles->seconds, camera, &crowd);
  tr_crowd_end(&crowd);
}

void tr_bounds_add_particles(TrBounds *bounds, const TrParticles *particles)
{
  for (guint i = 0; i < particles->sprays->len; i++) {
    const TrSpray *spray = tr_particles_spray(particles, i);
    for (guint k = 0; k < spray->n; k++)
      tr_bounds_add(bounds, spray->particles[k].at, 0);
  }
}
