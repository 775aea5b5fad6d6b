#include "src/kinds/common.h"

static const TrField fields[] = {
    TR_COORDINATE_FIELD("x", N_("X"), N_("To the right"), TR_FIELD_REQUIRED | TR_FIELD_POSE),
    TR_COORDINATE_FIELD("y", N_("Y"), N_("Up"), TR_FIELD_REQUIRED | TR_FIELD_POSE),
    TR_COORDINATE_FIELD("z", N_("Z"),
                        N_("Toward the viewer; without it the point stays in the plane"),
                        TR_FIELD_OPTIONAL | TR_FIELD_POSE),
};

const TrKind tr_kind_point = {
    .keyword = "point",
    .operands = "X Y [Z]",
    .label = N_("Point"),
    .help = N_("A joint, a corner or any other place"),
    .prompt = N_("Click where the point goes"),
    .provides = TR_SLOT_POINT,
    .name_stem = "",
    TR_FIELDS(fields),
    .site = tr_record_site_position,
    .glyph = TR_GLYPH_JOINT,
    .icon = "O8 8 3",
    .tool = TR_TOOL_PLACE,
    .key = 'p',
};
