/* A performance is a capture made ready to play: trimmed, resampled, smoothed, mirrored, and in the
 * scene's axes. It keeps the file's units. */
#pragma once

#include "src/capture/actor.h"

typedef struct {
  TrBearing bearing;
  double first, last; /* the capture's frames; `last` is not before `first` */
  double rate;        /* frames a second, to be made */
  double smoothing;   /* seconds: the deviation of a Gaussian filter */
  gboolean is_mirrored;
} TrTreatment;

guint tr_treatment_n_frames(const TrTreatment *treatment, const TrCapture *capture);
/* One channel in x, with its gaps bridged; NULL if it is all gap. */
TrVec3 *tr_treat_channel(const TrTreatment *treatment, const TrCapture *capture, guint channel);
/* Likewise a marker's place. */
TrVec3 *tr_treat_marker(const TrTreatment *treatment, const TrCapture *capture, guint marker);

typedef struct {
  TrSticks sticks; /* the actor's, or their mirror image */
  TrBody body;
  guint n_frames;
  double rate;
  TrPlace *places; /* frame after frame: in the world, and turned from how the sticks stand */
} TrPerformance;

TrPerformance *tr_performance_new(const TrActor *actor, const TrTreatment *treatment);
void tr_performance_free(TrPerformance *performance);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrPerformance, tr_performance_free)

static inline TrPlace *tr_performance_pose(const TrPerformance *performance, guint frame)
{
  return performance->places + (gsize)frame * performance->sticks.n;
}

/* A value for each frame. */
TrVec3 *tr_performance_path(const TrPerformance *performance, TrSite site);
