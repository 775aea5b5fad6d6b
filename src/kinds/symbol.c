/* Drawings that hold nothing, for the things of a user's own world. */
#include "src/kinds/common.h"
#include "src/model/strokes.h"

static const TrField fields[] = {
    {.keyword = "strokes",
     .label = N_("Strokes"),
     .help = N_("Its drawing in a box of 16 by 16, as in M0 8 L8 2 L16 8"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_BARE | TR_FIELD_OPTIONAL},
};

static gboolean check(const TrRecord *record, const TrRecord *operand, GError **error)
{
  return !record->values[0].text || tr_strokes_check(record->values[0].text, error);
}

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
    .check = check,
    .propose = propose,
    .glyph = TR_GLYPH_SYMBOL,
    .icon = "M1 8 L4 8 M4 5.5 L12 5.5 L12 10.5 L4 10.5 Z M12 8 L15 8",
    .tool = TR_TOOL_OFFER,
};

const TrKind tr_kind_emblem = {
    .keyword = "emblem",
    .operands = "P \"STROKES\"",
    .label = N_("Emblem"),
    .help = N_("An upright drawing that hangs from a point"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .check = check,
    .glyph = TR_GLYPH_SYMBOL,
    .icon = "M8 2 L8 8 M3 8 L13 8 M5 11 L11 11 M7 14 L9 14",
};
