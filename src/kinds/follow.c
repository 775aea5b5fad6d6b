#include "src/kinds/common.h"
#include "src/kinds/path.h"
#include "src/kinds/timing.h"

enum { ALONG };
enum { FIRST_SECONDS = 2 };

static const TrField fields[] = {
    {.keyword = "along",
     .label = N_("Along"),
     .help = N_("How much of the path’s length it has gone, from 0 to 1")},
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  const TrRecord *path = tr_document_get(builder->document, record->operands[1]);
  const TrVec3 at = tr_path_place(builder->document, path, tr_record_number(record, ALONG));
  const TrRecord *point = tr_document_get(builder->document, record->operands[0]);
  tr_build(builder, &tr_relation_pin, builder->points,
           (double[]){at.x, at.y, tr_record_is_spatial(point) ? at.z : 0});
}

/* It starts by going the whole way at an even pace. */
static void adopt(TrDocument *document, TrId id)
{
  for (guint end = 0; end < 2; end++) {
    TrRecord *key = tr_record_new(&tr_kind_key, &id, 1);
    tr_record_set_number(key, TR_KEY_FRAME,
                         end * fmin(ceil(FIRST_SECONDS * tr_scene_fps(document)), TR_LAST_FRAME));
    tr_record_set_number(key, tr_record_open_field(key, &fields[ALONG]), end);
    tr_document_add(document, key);
  }
}

const TrKind tr_kind_follow = {
    .keyword = "follow",
    .operands = "P PATH",
    .label = N_("Follow"),
    .help = N_("Holds a point on a path, as far along it as its keys say"),
    .slots = {TR_SLOT_POINT, TR_SLOT_PATH},
    .name_stem = "follow",
    TR_FIELDS(fields),
    .build = build,
    .adopt = adopt,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M1.5 13 C5 13 6 4 14 4 M11.5 1.5 L14 4 L11.5 6.5 D6 9.5 2",
    .tool = TR_TOOL_OFFER,
};
