#include "src/kinds/sheet.h"

#include "src/kinds/common.h"

#define SIZE_FIELD(name, size_label, text, sign)                                                   \
  {                                                                                                \
    .keyword = (name), .label = (size_label), .help = (text), .unit = TR_UNIT_LENGTH,              \
    .flags = (sign) | TR_FIELD_OPTIONAL | TR_FIELD_STILL                                           \
  }

static const TrField fields[TR_SHEET_N_FIELDS] = {
    SIZE_FIELD("width", N_("Sheet width"),
               N_("Of the stock that parts are cut from. Left out, it suits the parts"),
               TR_FIELD_POSITIVE),
    SIZE_FIELD("height", N_("Sheet height"),
               N_("Of the stock. Left out, it is as much as the parts need"), TR_FIELD_POSITIVE),
    SIZE_FIELD("link", N_("Link width"), N_("Across a bar. Left out, it is three holes wide"),
               TR_FIELD_POSITIVE),
    SIZE_FIELD("hole", N_("Hole"),
               N_("The diameter of holes and the width of slots. Left out, it suits the links"),
               TR_FIELD_POSITIVE),
    SIZE_FIELD("gap", N_("Gap"),
               N_("Between parts, and round the edge of the sheet. Left out, it is 2 mm or 0.1 in"),
               TR_FIELD_NOT_NEGATIVE),
    SIZE_FIELD("kerf", N_("Kerf"),
               N_("The width that the cutter takes away. Left out, nothing is allowed for it"),
               TR_FIELD_NOT_NEGATIVE),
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
