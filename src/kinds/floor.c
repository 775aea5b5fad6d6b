#include "src/kinds/common.h"

enum { Y, FINISH };

static const TrField fields[] = {
    {.keyword = "y", .label = N_("Height"), .help = N_("Where it is"), .unit = TR_UNIT_LENGTH},
    TR_FINISH_FIELDS,
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  TrWorld *world = &builder->loading->world;
  world->has_floor = TRUE;
  world->floor = tr_record_number(record, Y);
  world->floor_finish = tr_record_finish(record, FINISH);
}

/* Under everything. */
static void adopt(TrDocument *document, TrId id)
{
  double lowest = INFINITY;
  TR_FOREACH_RECORD (point, document)
    if (point->kind->provides == TR_SLOT_POINT)
      lowest = fmin(lowest, tr_record_position(point).y);
  TrRecord *own = tr_record_copy(tr_document_get(document, id));
  tr_record_set_number(own, Y, lowest < 0 ? floor(lowest) : 0);
  tr_document_replace(document, own);
}

const TrKind tr_kind_floor = {
    .keyword = "floor",
    .operands = "",
    .label = N_("Floor"),
    .help = N_("Whatever moves by force stays above it"),
    TR_FIELDS(fields),
    .build = build,
    .adopt = adopt,
    .single = TRUE,
    .glyph = TR_GLYPH_FLOOR,
    .icon = "M1 10 L15 10 M4 10 L2 13.5 M8 10 L6 13.5 M12 10 L10 13.5 O8 6.5 2.7",
};
