/* Fields that name another record. They are typed as names and kept as ids. */
#pragma once

#include "src/model/document.h"

/* Looks up any names that the record's links were given. */
gboolean tr_document_resolve_links(TrDocument *document, TrId id, GError **error);
/* The text that tr_record_parse_field() would read back, for a field of any type. */
char *tr_document_format_field(const TrDocument *document, const TrRecord *record, guint field);
/* For a record that goes to another document. `new_id` is by old id. */
void tr_record_renumber(TrRecord *record, const guint *new_id);
/* A copy without the links and the optional operands that are no longer in the document, or NULL if
 * it has none. It may be left with no operands at all. */
TrRecord *tr_record_without_the_gone(const TrDocument *document, const TrRecord *record);
