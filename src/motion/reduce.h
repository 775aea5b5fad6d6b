/* Turns a strip, or values for each frame, into as few keys as will play like it. */
#pragma once

#include "src/motion/reel.h"

/* Degrees. */
#define TR_USUAL_TOLERANCE 1.5

/* No angle strays by more than `tolerance` degrees at a frame, and no length by more than that arc
 * at a fifth of the scene's size. The strip's reel is loaded. `added` gets the keys' ids. Returns
 * FALSE, with none added, if there would be too many. */
gboolean tr_strip_add_keys(TrDocument *document, const TrStrip *strip, double tolerance,
                           GArray *added);

enum { TR_MOST_SAMPLES = 500000 };

/* A field's value at each frame from `first`. */
typedef struct {
  TrId target;
  guint field;
  TrValueType type;
  double first;
  TrVec3 *values;
  guint n;
} TrSamples;

/* `size` is the scene's. */
void tr_samples_add_keys(TrDocument *document, const TrSamples *samples, double tolerance,
                         double size, GArray *added);
double tr_scene_size(const TrDocument *document);
