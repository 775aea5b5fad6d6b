#include "src/kinds/common.h"

enum { FX, FY, FZ };

#define FIRST_NEWTONS 10

#define PART_FIELD(name, part_label, text)                                                         \
  {                                                                                                \
    .keyword = (name), .label = (part_label), .help = (text), .unit = TR_UNIT_FORCE                \
  }

static const TrField fields[] = {
    PART_FIELD("fx", N_("Along X"), N_("Its part to the right")),
    PART_FIELD("fy", N_("Along Y"), N_("Its part upward")),
    PART_FIELD("fz", N_("Along Z"), N_("Its part toward the front")),
    TR_SWITCH_FIELD,
};

static void push(const double *values, const TrVec3 *at, const TrVec3 *velocity, TrVec3 *force)
{
  force[0] = tr_vec(values[FX], values[FY], values[FZ]);
  force[1] = tr_vec(0, 0, 0);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_force(builder, push,
                 (double[]){tr_record_number(record, FX), tr_record_number(record, FY),
                            tr_record_number(record, FZ)});
}

/* One of no size would not show. */
static void adopt(TrDocument *document, TrId id)
{
  TrRecord *load = tr_record_copy(tr_document_get(document, id));
  tr_record_set_number(load, FY, -FIRST_NEWTONS);
  tr_document_replace(document, load);
}

static void site(TrRecord *record, const TrSiting *siting)
{
  tr_record_site_numbers(record, FX, siting, FALSE);
}

const TrKind tr_kind_load = {
    .keyword = "load",
    .operands = "P",
    .label = N_("Load"),
    .help = N_("A force on a point, in newtons"),
    .slots = {TR_SLOT_POINT},
    TR_FIELDS(fields),
    .build = build,
    .adopt = adopt,
    .site = site,
    .glyph = TR_GLYPH_LOAD,
    .icon = "M8 1.5 L8 10.5 M4.5 7 L8 10.5 L11.5 7 D8 13.7 1.5",
    .tool = TR_TOOL_OFFER,
};
