/* A score says what every animated field is at any frame: the scene's own value, then its strips
 * layer by layer, then the clips that actors play, then its keys, and last the actors' morphs. */
#pragma once

#include "src/motion/director.h"
#include "src/motion/reel.h"

typedef struct {
  TrId target;
  guint field;
  TrValueType type;
  TrVec3 own;         /* in the scene */
  gboolean is_warped; /* both strips and keys move it, and its curve holds their difference */
} TrTrack;

typedef struct {
  GArray *tracks; /* TrTrack, by record and then field */
  GArray *curves, *reels, *strips;
  GHashTable *track_of; /* from a curve to its track's index */
  TrDirector *director;
  double fps;
  double last_key; /* or the end of the last strip or actor; 0 with none */
} TrScore;

/* `assembly` is the scene in its own pose, stored. The score keeps nothing of it. */
TrScore *tr_score_new(const TrAssembly *assembly);
void tr_score_free(TrScore *score);

static inline const TrTrack *tr_score_track(const TrScore *score, guint index)
{
  return &g_array_index(score->tracks, TrTrack, index);
}

/* TR_NONE if the field is not animated. */
guint tr_score_find(const TrScore *score, TrId target, guint field);
/* A value for each track. */
TrVec3 *tr_score_values(const TrScore *score, double frame);
/* An array of TrAccent. */
GArray *tr_score_accents(const TrScore *score, double frame);
