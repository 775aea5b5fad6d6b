/* Changes to keys and strips, which a drag makes to its draft and a command to the document. */
#pragma once

#include "src/editor/timing.h"
#include "src/motion/keys.h"

typedef enum { TR_TIMED_KEYS = 1 << 0, TR_TIMED_STRIPS = 1 << 1, TR_TIMED_ALL = 3 } TrTimed;

/* An array of TrId. Keys that are part of a clip are left out. */
GArray *tr_sheet_selected(const TrEditor *editor, TrTimed sorts);

/* Of a key, which is on its actor's clock, or of the start of a strip. */
double tr_timed_frame(const TrRecord *record);
/* Leaves out the digits that only a pointer would give. */
void tr_timed_set_frame(TrRecord *record, double frame);
/* From the first of those to the last, in the scene's frames. With none it ends before it starts.
 */
TrLoop tr_timed_span(const TrDocument *document, TrIndices ids);
