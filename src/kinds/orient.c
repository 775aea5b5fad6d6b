#include "src/kinds/common.h"
#include "src/kinds/skeleton.h"

enum { WEIGHT = 2 };

static const TrField fields[] = {
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("How far from rest the bone is to be turned about z, in the scene"),
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_POSE},
    {.keyword = "turn",
     .label = N_("Turn"),
     .help = N_("How it is to be turned besides: an axis as long as the angle"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_POSE | TR_FIELD_OPTIONAL},
    TR_WEIGHT_FIELD,
    TR_SWITCH_FIELD,
};

static void build(const TrRecord *record, TrBuilder *builder)
{
  tr_build_goal(builder, (TrGoal){.type = TR_GOAL_ORIENT,
                                  .base = builder->points[0],
                                  .anchor = builder->points[1],
                                  .target = TR_NONE,
                                  .pole = TR_NONE,
                                  .turn = tr_record_rotation(record, tr_axis(2)),
                                  .weight = tr_record_number(record, WEIGHT)});
}

/* It starts by asking for the turn that the bone has. */
static void adopt(TrDocument *document, TrId id)
{
  TrRecord *record = tr_record_copy(tr_document_get(document, id));
  g_autoptr(GArray) bones = tr_skeleton_new(document);
  g_autofree TrQuat *turns = tr_skeleton_turns(bones);
  for (guint i = 0; i < bones->len; i++)
    if (g_array_index(bones, TrBone, i).owner == record->operands[0])
      tr_record_set_rotation(record, tr_axis(2), turns[i], TRUE);
  tr_document_replace(document, record);
}

const TrKind tr_kind_orient = {
    .keyword = "orient",
    .operands = "BONE",
    .label = N_("Orient"),
    .help = N_("Keeps a bone turned one way in the scene, as nearly as it can, like a flat foot"),
    .slots = {TR_SLOT_BONE},
    TR_FIELDS(fields),
    .build = build,
    .adopt = adopt,
    .glyph = TR_GLYPH_BADGE,
    .icon = "M3 13 L3 3 M1 5.5 L3 2.5 L5 5.5 M3 13 L13 13 M10.5 11 L13.5 13 L10.5 15 M3 13 L9 7",
    .tool = TR_TOOL_OFFER,
};
