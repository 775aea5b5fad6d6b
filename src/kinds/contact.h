/* What slots and cams share: a point that keeps its distance from the spline of a path. */
#pragma once

#include "solvers/spline.h"
#include "src/kinds/builder.h"

enum { TR_MOST_CURVE_POINTS = TR_MAX_ANCHORS - 1 };

/* Keeps the record's first point `distance` from its path, and between the ends of an open one. It
 * stays outside a closed path, and on the side of an open one that it is drawn on. */
void tr_build_contact(TrBuilder *builder, double distance);
/* Whether the path of each record of the kind is a spline, and of few enough points. */
gboolean tr_contact_check_all(const TrDocument *document, const TrKind *kind, TrId *culprit,
                              GError **error);
gboolean tr_contact_propose(const TrDocument *document, TrRecord *record);
/* Makes the record's path a spline. */
void tr_contact_shape_path(TrDocument *document, const TrRecord *record, gboolean closed);
