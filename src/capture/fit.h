/* Scales a person's skeleton to the markers of a capture, and poses it in every frame. */
#pragma once

#include "src/model/capture.h"
#include "src/model/progress.h"

/* Sets `fitted` and each marker's joint and errors, or else `misfit`. Returns FALSE if it is
 * cancelled. */
gboolean tr_capture_fit(TrCapture *capture, TrProgress *progress);
