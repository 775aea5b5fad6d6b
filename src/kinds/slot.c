#include "src/kinds/common.h"
#include "src/kinds/contact.h"

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  return tr_contact_check_all(document, &tr_kind_slot, culprit, error);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_contact(builder, 0);
}

static void adopt(TrDocument *document, TrId id)
{
  tr_contact_shape_path(document, tr_document_get(document, id), FALSE);
}

const TrKind tr_kind_slot = {
    .keyword = "slot",
    .operands = "P PATH",
    .label = N_("Slot"),
    .help = N_("Lets a pin slide along a curve, as far as its ends"),
    .slots = {TR_SLOT_POINT, TR_SLOT_PATH},
    TR_FIELDS(tr_switch_only),
    .check_all = check_all,
    .build = build,
    .propose = tr_contact_propose,
    .adopt = adopt,
    .glyph = TR_GLYPH_SLOT,
    .icon =
        "M1.5 13 C1.5 6 6 1.5 13 1.5 C15.5 1.5 15.5 6 13 6 C9 6 6 9 6 13 C6 15.5 1.5 15.5 1.5 13 "
        "D6.5 6.5 1.5",
    .tool = TR_TOOL_OFFER,
};
