/* A sampler plays a subject, and tells where things are at any time. */
#pragma once

#include "src/headless/subject.h"
#include "src/motion/player.h"

typedef enum {
  TR_SAMPLED_POINTS,
  TR_SAMPLED_JOINTS,
  TR_SAMPLED_VERTICES,
  TR_SAMPLED_PARTICLES,
  TR_N_SAMPLED
} TrSampled;

/* In any letter case; TR_N_SAMPLED if there is no such thing, or the keyword is NULL. */
TrSampled tr_sampled_named(const char *keyword);
/* Fails for vertices without a mesh, and particles without an emitter. The subject is dressed. */
gboolean tr_subject_can_sample(const TrSubject *subject, TrSampled what, GError **error);

/* `at.x` is not a number while the thing's actor is not seen. */
typedef void (*TrSampleFunc)(const char *name, TrVec3 at, gpointer data);

typedef struct {
  const TrSubject *subject;
  guint clip;
  TrPlayer *player;
  gboolean has_trouble; /* some frame has had; the subject warns of the first */
} TrSampler;

/* The subject is solved and dressed, and must not change. `clip` is its stage's, or TR_NONE. */
TrSampler *tr_sampler_new(const TrSubject *subject, guint clip);
void tr_sampler_free(TrSampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrSampler, tr_sampler_free)

/* The end of its clip, or else of the scene. */
double tr_sampler_last_frame(const TrSampler *sampler);
void tr_sampler_take(TrSampler *sampler, TrSampled what, double seconds, TrSampleFunc tell,
                     gpointer data);
