/* A signal is whatever of a capture has a name and can be followed. */
#pragma once

#include "src/capture/performance.h"

typedef enum {
  TR_SIGNAL_NONE,
  TR_SIGNAL_CHANNEL, /* as the file has it: "LeftLeg.Xrotation" */
  TR_SIGNAL_BEND,    /* the degrees between a joint's bone and the one before: "LeftLeg.bend" */
  TR_SIGNAL_MARKER,
  TR_SIGNAL_JOINT,
} TrSignalType;

typedef struct {
  TrSignalType type;
  guint index;
  /* Of a marker or a joint in the scene, as in "LeftHand.y"; or TR_NONE for all of it. */
  guint axis;
} TrSignal;

/* The letter case only matters between two that differ by nothing else. */
TrSignal tr_signal_find(const TrCapture *capture, const char *name);
/* The markers and joints, and then the numbers. */
GPtrArray *tr_signal_names(const TrCapture *capture);

static inline gboolean tr_signal_is_whole(TrSignal signal)
{
  return signal.type >= TR_SIGNAL_MARKER && signal.axis == TR_NONE;
}

/* A value for each frame: a number is in x, and a place is in the file's units. NULL if it is all
 * gap. The performance is of the same capture and treatment. */
TrVec3 *tr_signal_series(TrSignal signal, const TrCapture *capture, const TrTreatment *treatment,
                         const TrPerformance *performance);
