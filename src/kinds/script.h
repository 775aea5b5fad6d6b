/* Actors and their actions, as records. Times are in frames. */
#pragma once

#include "src/model/document.h"

typedef enum { TR_ACTOR_BIRTH, TR_ACTOR_LIFE, TR_ACTOR_PIVOT } TrActorField;

typedef enum {
  TR_ACTION_VERB,
  TR_ACTION_LIST,
  TR_ACTION_START,
  TR_ACTION_FRAMES,
  TR_ACTION_BY,
  TR_ACTION_ANGLE,
  TR_ACTION_AXIS,
  TR_ACTION_FACTOR,
  TR_ACTION_ABOUT,
  TR_ACTION_TARGET,
  TR_ACTION_WEIGHT,
  TR_ACTION_CLIP,
  TR_ACTION_CYCLE, /* a TrCycle, less 1 */
  TR_ACTION_CURVE, /* 0 for linear, 1 to ease */
} TrActionField;

typedef enum {
  TR_VERB_MOVE,
  TR_VERB_TURN,
  TR_VERB_SCALE,
  TR_VERB_MORPH,
  TR_VERB_PLAY,
  TR_VERB_HOLD,
  TR_VERB_VANISH,
  TR_N_VERBS
} TrVerb;

static inline TrVerb tr_action_verb(const TrRecord *action)
{
  return (TrVerb)tr_record_number(action, TR_ACTION_VERB);
}
