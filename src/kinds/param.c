#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "value",
     .label = N_("Value"),
     .help = N_("A number or a formula"),
     .flags = TR_FIELD_BARE | TR_FIELD_REQUIRED},
};

const TrKind tr_kind_param = {
    .keyword = "param",
    .operands = "VALUE",
    .label = N_("Parameter"),
    .help = N_("A named number for formulas to use"),
    .provides = TR_SLOT_NUMBER,
    .name_stem = "size",
    TR_FIELDS(fields),
    .icon = "M1 8 L7 8 M13 8 L15 8 O10 8 3",
};
