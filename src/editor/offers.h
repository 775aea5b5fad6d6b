/* The constraints that fit the selection. */
#pragma once

#include "src/editor/editor.h"

/* Whether any selection could fit it. */
gboolean tr_kind_is_offered(const TrKind *kind);
gboolean tr_editor_offers(const TrEditor *self, const TrKind *kind);
/* Adds the kind on the selection, if it fits. */
void tr_editor_constrain(TrEditor *self, const TrKind *kind);

/* A record of the kind on these operands, in any order, or NULL. */
const TrRecord *tr_editor_find_twin(const TrEditor *self, const TrKind *kind, TrIndices operands);
/* Whether a point is grounded. */
gboolean tr_editor_is_pinned(const TrEditor *self, TrId point);
