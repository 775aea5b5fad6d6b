/* What symbols and emblems share. They hold nothing, and draw the things of a user's own world. */
#pragma once

#include "src/kinds/common.h"
#include "src/model/strokes.h"

#define TR_STROKES_FIELD                                                                           \
  {                                                                                                \
    .keyword = "strokes", .label = N_("Strokes"),                                                  \
    .help = N_("Its drawing in a box of 16 by 16, as in M0 8 L8 2 L16 8"), .type = TR_FIELD_TEXT,  \
    .flags = TR_FIELD_BARE | TR_FIELD_OPTIONAL                                                     \
  }

static inline gboolean tr_drawing_check(const TrRecord *record, const TrRecord *operand,
                                        GError **error)
{
  return !record->values[0].text || tr_strokes_check(record->values[0].text, error);
}
