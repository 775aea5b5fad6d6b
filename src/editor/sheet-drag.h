/* What a drag on the sheet does to a document. */
#pragma once

#include "src/editor/sheet.h"

/* Changes a document that is as it was at the press, and returns whether there was a change. */
gboolean tr_sheet_apply_drag(const TrSheet *sheet, TrDocument *document);
