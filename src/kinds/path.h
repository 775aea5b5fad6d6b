/* The curve through a path's points. */
#pragma once

#include "src/model/document.h"

/* As an array of TrVec3, close enough together to be joined by lines. */
GArray *tr_path_trace(const TrRecord *path, const TrVec3 *points);
/* The place at a fraction of its length, with its points where the document has them. A closed path
 * goes round again, and an open one stops at its ends. */
TrVec3 tr_path_place(const TrDocument *document, const TrRecord *path, double fraction);
