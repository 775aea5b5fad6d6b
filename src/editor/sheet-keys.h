/* Changes to keys and strips, which a drag makes to its draft and a command to the document. */
#pragma once

#include "src/editor/timing.h"

typedef enum { TR_TIMED_KEYS = 1 << 0, TR_TIMED_STRIPS = 1 << 1, TR_TIMED_ALL = 3 } TrTimed;

/* An array of TrId. Keys that are part of a clip are left out. */
GArray *tr_sheet_selected(const TrEditor *editor, TrTimed sorts);

/* Of a key, or of the start of a strip. */
double tr_timed_frame(const TrRecord *record);
/* Leaves out the digits that only a pointer would give. */
void tr_timed_set_frame(TrRecord *record, double frame);
/* From the first of those frames to the last. With none it ends before it starts. */
TrLoop tr_timed_span(const TrDocument *document, TrIndices ids);

/* Makes a key's handles this many times as long in time. */
void tr_key_stretch_handles(TrRecord *key, double factor);
/* Leaves the key with this slot alone, and gives its others to a new key. */
void tr_key_isolate(TrDocument *document, TrId id, guint slot);
/* Where these keys set a field at the same frame as others do, the others give way. */
void tr_keys_prevail(TrDocument *document, TrIndices ids);

/* Leaves the field out if the number is its default. */
void tr_record_set_plainly(TrRecord *record, guint field, double number);
/* Adds the scene's record if need be, and keeps its start from passing its end. */
void tr_scene_set_setting(TrDocument *document, TrSceneField field, double number);
