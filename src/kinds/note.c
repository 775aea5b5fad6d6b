#include "src/kinds/common.h"

static const TrField fields[] = {
    TR_COORDINATE_FIELD("x", N_("X"), N_("Its left edge"), TR_FIELD_REQUIRED),
    TR_COORDINATE_FIELD("y", N_("Y"), N_("Its top edge"), TR_FIELD_REQUIRED),
    {.keyword = "text",
     .label = N_("Text"),
     .help = N_("What it says"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_BARE | TR_FIELD_REQUIRED},
};

const TrKind tr_kind_note = {
    .keyword = "note",
    .operands = "X Y TEXT",
    .label = N_("Note"),
    .help = N_("Text on the canvas"),
    .prompt = N_("Click where the note goes"),
    TR_FIELDS(fields),
    .site = tr_record_site_position,
    .glyph = TR_GLYPH_TEXT,
    .icon = "M3 5 L3 3 L13 3 L13 5 M8 3 L8 13 M6 13 L10 13",
    .tool = TR_TOOL_PLACE,
    .key = 'n',
};
