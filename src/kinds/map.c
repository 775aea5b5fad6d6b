#include "src/kinds/capture.h"
#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "joint",
     .label = N_("Joint"),
     .help = N_("The capture’s joint that it follows; left out, it follows none"),
     .type = TR_FIELD_TEXT,
     .flags = TR_FIELD_OPTIONAL},
};

const TrKind tr_kind_map = {
    .keyword = "map",
    .operands = "CAPTURE BONE",
    .label = N_("Map"),
    .help = N_("Overrules which of a capture’s joints a bone follows"),
    .slots = {TR_SLOT_CAPTURE, TR_SLOT_BONE},
    TR_FIELDS(fields),
    .icon = "D3 4 1.6 D13 12 1.6 M3 4 C10 4 6 12 13 12",
};
