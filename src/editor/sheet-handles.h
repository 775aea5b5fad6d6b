/* The handles of a key, on one axis of its curve. A reach is from the key to its handle: frames in
 * x, and value in y. A span that is not Bézier has the handles that would give it its shape. */
#pragma once

#include "src/motion/curve.h"

gboolean tr_handle_exists(const TrCurve *curve, guint axis, guint index, gboolean is_out);
TrVec3 tr_handle_reach(const TrCurve *curve, guint axis, guint index, gboolean is_out);
/* Makes its span Bézier, and gives the keys at both ends of that to this curve alone. */
void tr_handle_set_reach(TrDocument *document, const TrCurve *curve, guint axis, guint index,
                         gboolean is_out, TrVec3 reach);
