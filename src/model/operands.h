/* A record's operands, and what can be measured from them. */
#pragma once

#include "src/model/document.h"

/* Replaces the array's contents by the ids of the record's points, in order. A round operand gives
 * its centre and a point on its rim, a bone its head and tail, a path all of its own, and a point
 * gives itself. A skin has none. */
void tr_record_points(const TrDocument *document, const TrRecord *record, GArray *ids);
/* Where the document has those points, as a new array. */
TrVec3 *tr_record_drawing(const TrDocument *document, const TrRecord *record);

gboolean tr_record_check_operands(const TrDocument *document, const TrRecord *record,
                                  GError **error);

/* Whether the field is a dimension of the drawing, and so taken from it when it is left out. */
gboolean tr_record_measures(const TrRecord *record, guint field);
/* Whether a field is left out that the drawing can fill. */
gboolean tr_record_wants_measuring(const TrRecord *record);
/* Fills those fields. */
gboolean tr_record_measure(const TrDocument *document, TrRecord *record, GError **error);

/* The point that a record with no operands is shown at, or TR_NONE. */
TrId tr_record_spot(const TrRecord *record);
