/* The curve through a path's points. */
#pragma once

#include "src/model/document.h"

gboolean tr_path_is_closed(const TrRecord *path);
gboolean tr_path_is_spline(const TrRecord *path);
void tr_path_make_spline(TrRecord *path, gboolean closed);

/* As an array of TrVec3, close enough together to be joined by lines. */
GArray *tr_path_trace(const TrRecord *path, const TrVec3 *points);
/* The place at a fraction of its length, with its points where the document has them. A closed path
 * goes round again, and an open one stops at its ends. */
TrVec3 tr_path_place(const TrDocument *document, const TrRecord *path, double fraction);
