#include "src/kinds/drawing.h"

static const TrField fields[] = {TR_STROKES_FIELD};

static gboolean has_terminal(const TrDocument *document, TrId point)
{
  TR_FOREACH_RECORD (record, document)
    if (record->kind == &tr_kind_terminal && record->operands[0] == point)
      return TRUE;
  return FALSE;
}

/* Only between terminals, or it would crowd the offers for every pair of points. */
static gboolean propose(const TrDocument *document, TrRecord *record)
{
  return has_terminal(document, record->operands[0]) &&
         has_terminal(document, record->operands[1]) &&
         tr_record_parse_field(record, 0, "M0 5 L16 5 L16 11 L0 11 Z", NULL);
}

const TrKind tr_kind_symbol = {
    .keyword = "symbol",
    .operands = "P Q \"STROKES\"",
    .label = N_("Symbol"),
    .help = N_("A drawing between two points, with a lead to each"),
    .slots = {TR_SLOT_SEGMENT},
    .provides = TR_SLOT_SEGMENT,
    TR_FIELDS(fields),
    .check = tr_drawing_check,
    .propose = propose,
    .glyph = TR_GLYPH_SYMBOL,
    .icon = "M1 8 L4 8 M4 5.5 L12 5.5 L12 10.5 L4 10.5 Z M12 8 L15 8",
    .tool = TR_TOOL_OFFER,
};
