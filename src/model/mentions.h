/* An equation has no operands, but cannot do without the records that its text names. */
#pragma once

#include "src/model/document.h"

/* Adds the ids of the records that it names, unless they are there. Other records name none. */
void tr_equation_list_subjects(const TrDocument *document, const TrRecord *record, GArray *ids);
gboolean tr_document_has_equation_on(const TrDocument *document, TrId id);

/* Adds to `ids` the equations that name any of those, or anything that would go with them. */
void tr_document_add_equations_on(const TrDocument *document, GArray *ids);

/* For a copy of the records that `chosen` marks by id. Adds to `ids` what belongs with them and is
 * not chosen: what is shown at those points, their terminals, and the equations that name nothing
 * else but parameters and hidden variables. Choose those and all that they name, and ask again. */
void tr_document_list_companions(const TrDocument *document, const gboolean *chosen, GArray *ids);
