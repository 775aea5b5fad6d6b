/* Lets a take's masses move by force. Only takes and players use this. */
#pragma once

#include "src/motion/take.h"
#include "src/motion/travel.h"

/* A hand's place at each frame from its first. */
typedef struct {
  TrId point;
  double frame;
  GArray *places; /* TrVec3 */
} TrHand;

/* An array of TrHand, from the scene's grabs, in the scene's frames. */
GArray *tr_hands_new(const TrDocument *scene, const TrDirector *director);

/* What a take was before it moved to the next frame as if there were no forces. */
typedef struct {
  double frame;
  guint n_anchors, n_values;
  TrVec3 *at; /* NULL where nothing can ever move by force */
  double *values;
} TrOutset;

TrOutset tr_outset_make(const TrTake *take);
void tr_outset_clear(TrOutset *outset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TrOutset, tr_outset_clear)

/* Returns what went wrong, or NULL. */
char *tr_take_simulate(TrTake *take, const TrOutset *outset, const TrLoading *loading,
                       const gboolean *is_animated);

/* Where the traced points have lately been, in place of a driver's travel; or NULL. */
TrTravel *tr_take_trails(const TrTake *take);
