/* Finds which actor each record belongs to. */
#pragma once

#include "src/model/document.h"

/* By id, the index in `actors` or TR_NONE. An actor has what it names and all that is joined to
 * that. What is joined to two goes to the one that is fewer records away, or else to the first. */
GArray *tr_troupe_assign(const TrDocument *document, TrIndices actors);
