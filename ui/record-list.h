/* The records of a document as a list model. Items are made only when a row asks for one, so a
 * scene of any size lists at once. */
#pragma once

#include "src/editor/editor.h"

#define TR_TYPE_RECORD_LIST (tr_record_list_get_type())
G_DECLARE_FINAL_TYPE(TrRecordList, tr_record_list, TR, RECORD_LIST, GObject)

/* Lists the records whose name, kind or operands contain the text. Returns whether that changed. */
gboolean tr_record_list_update(TrRecordList *self, const TrDocument *document, const char *search);
TrIndices tr_record_list_ids(const TrRecordList *self);
