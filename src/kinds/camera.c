#include "src/kinds/common.h"

static const TrField fields[] = {
    {.keyword = "at",
     .label = N_("Looks at"),
     .help = N_("The place in the middle of the picture"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "height",
     .label = N_("Height"),
     .help = N_("How much of the scene the picture shows there, from top to bottom"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSITIVE,
     .fallback = 200},
    {.keyword = "yaw",
     .label = N_("Yaw"),
     .help = N_("How far round y it has gone from the front"),
     .unit = TR_UNIT_ANGLE},
    {.keyword = "pitch",
     .label = N_("Pitch"),
     .help = N_("How far it looks down, from −90 to 90"),
     .unit = TR_UNIT_ANGLE},
};

const TrKind tr_kind_camera = {
    .keyword = "camera",
    .operands = "",
    .label = N_("Camera"),
    .help = N_("What films show. It always stays upright"),
    .single = TRUE,
    .name_stem = "camera",
    TR_FIELDS(fields),
    .icon = "M1.5 4.5 L10.5 4.5 L10.5 11.5 L1.5 11.5 Z M10.5 7 L14.5 4.5 L14.5 11.5 L10.5 9",
};
