/* The steps of fitting, in their order. Those that take `progress` return FALSE if cancelled. */
#pragma once

#include "src/capture/fit-solve.h"
#include "src/model/progress.h"

enum { TR_MOST_SAMPLES = 56 };

/* The frames that a person's shape is found from. The first has the most markers. */
typedef struct {
  guint n;
  guint frames[TR_MOST_SAMPLES];
  TrAttempt attempts[TR_MOST_SAMPLES];
} TrSamples;

/* Pins the landmarks, chooses frames, and estimates `metre`. FALSE if too little is ever seen. */
gboolean tr_fit_begin(TrPerson *person, GArray *landmarks, TrSamples *samples);
/* Finds the shape, the noise and the samples' postures together. */
gboolean tr_fit_shape(TrPerson *person, TrSamples *samples, TrProgress *progress);
/* Takes out the pins whose markers do not stay near them. Returns whether there were any. */
gboolean tr_fit_drop_strays(TrPerson *person, const TrSamples *samples);
/* Pins the other markers that ride on a segment. Those that there is no room for go in `riders`, an
 * array of TrLandmark whose offsets are final. Returns whether any was pinned. */
gboolean tr_fit_attach(TrPerson *person, const TrSamples *samples, GArray *riders);
/* A posture for every frame, outward from the first sample. */
gboolean tr_fit_track(const TrPerson *person, const TrSamples *samples, TrPosture *postures,
                      TrProgress *progress);
/* Smooths over the frames at which markers come or go. */
void tr_fit_close_seams(const TrPerson *person, TrPosture *postures);
/* For each joint, the turn in its own axes that leaves the head level and the feet flat. */
void tr_fit_level(const TrPerson *person, const TrPosture *postures, TrQuat *corrections);

/* How far a marker may be from its pin before something is wrong. */
static inline double tr_fit_tolerance(const TrPerson *person)
{
  return 0.03 + 3 * person->noise;
}
