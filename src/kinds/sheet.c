#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "width",
     .label = N_("Width"),
     .help = N_("Of the stock that parts are cut from"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE | TR_FIELD_OPTIONAL | TR_FIELD_STILL},
};

const TrKind tr_kind_sheet = {
    .keyword = "sheet",
    .operands = "",
    .label = N_("Cutting Sheet"),
    .help = N_("How the links are made into parts to cut"),
    .single = TRUE,
    TR_FIELDS(fields),
    .icon = "M1.5 2.5 L14.5 2.5 L14.5 13.5 L1.5 13.5 Z M4.5 6 L11.5 6 M4.5 10 L8.5 10",
};
