/* Makes what is selected follow a channel, a marker or a joint of the capture on show. */
#pragma once

#include "src/capture/signals.h"
#include "src/editor/editor.h"

typedef enum {
  TR_TRACKING_NONE,
  TR_TRACKING_DRIVES,  /* a number, a bone's turn, or a point that nothing else uses */
  TR_TRACKING_REACHES, /* any other point gets a goal, so that its constraints still hold */
} TrTracking;

TrTracking tr_editor_tracking(const TrEditor *self, TrSignal signal);
/* It starts from where it is. One step of undo. */
void tr_editor_track(TrEditor *self, const char *signal_name);
