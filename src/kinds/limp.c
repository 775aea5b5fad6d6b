#include "src/kinds/common.h"

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_indices_add(builder->loading->limp, record->operands[0]);
}

const TrKind tr_kind_limp = {
    .keyword = "limp",
    .operands = "BONE",
    .label = N_("Limp"),
    .help = N_("Keys, captures and goals let go of this bone and those below it, and their masses "
               "move them"),
    TR_FIELDS(tr_switch_only),
    .build = build,
    .slots = {TR_SLOT_BONE},
    .name_stem = "limp",
    .glyph = TR_GLYPH_BADGE,
    .is_dynamic = TRUE,
    .icon = "O4 4 2 M5.5 5.5 C11 5 6 12 13 13",
    .tool = TR_TOOL_OFFER,
};
