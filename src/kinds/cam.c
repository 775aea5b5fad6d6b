#include "src/kinds/common.h"
#include "src/kinds/contact.h"
#include "src/kinds/path.h"
#include "src/model/number.h"
#include "src/model/operands.h"

enum { RADIUS };

static const TrField fields[] = {
    {.keyword = "radius",
     .label = N_("Roller"),
     .help = N_("The radius of the roller, or 0 for a knife edge"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_NOT_NEGATIVE},
    TR_SWITCH_FIELD,
};

static gboolean check_all(const TrDocument *document, TrId *culprit, GError **error)
{
  return tr_contact_check_all(document, &tr_kind_cam, culprit, error);
}

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_contact(builder, tr_record_number(record, RADIUS));
}

/* A curve that comes most of the way round is closed, and the roller fills the gap as drawn. */
static void adopt(TrDocument *document, TrId id)
{
  TrRecord *cam = tr_record_copy(tr_document_get(document, id));
  g_autofree TrVec3 *at = tr_record_drawing(document, cam);
  const guint n = tr_document_get(document, cam->operands[1])->n_operands;
  double length = 0;
  for (guint i = 1; i < n; i++)
    length += tr_distance(at[i], at[i + 1]);
  tr_contact_shape_path(document, cam, tr_distance(at[1], at[n]) < length / 2);

  const TrSpline curve = {at + 1, n,
                          tr_path_is_closed(tr_document_get(document, cam->operands[1]))};
  const TrVec3 foot = tr_spline_at(&curve, tr_spline_find_foot(&curve, at[0], 0)).place;
  const double gap = tr_length(tr_flat(tr_sub(at[0], foot)));
  if (gap > length / 100)
    tr_record_parse_field(cam, RADIUS, tr_number_rounded(gap, 2).text, NULL);
  tr_document_replace(document, cam);
}

const TrKind tr_kind_cam = {
    .keyword = "cam",
    .operands = "P PATH",
    .label = N_("Cam"),
    .help = N_("Keeps a roller or a knife edge against a curve"),
    .slots = {TR_SLOT_POINT, TR_SLOT_PATH},
    TR_FIELDS(fields),
    .check_all = check_all,
    .build = build,
    .propose = tr_contact_propose,
    .adopt = adopt,
    .glyph = TR_GLYPH_CAM,
    .icon = "M2 11 C2 5 8 6 14 7.5 C15 12 9 15 6 15 C3.5 15 2 13 2 11 D6 11 1.2 O8 3.7 2.5",
    .tool = TR_TOOL_OFFER,
};
