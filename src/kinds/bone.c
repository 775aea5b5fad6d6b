#include "src/kinds/common.h"
#include "src/kinds/skeleton.h"
#include "src/model/error.h"
#include "src/model/number.h"

/* After the first, in the order of TrJoint. */
static const TrChoice joints[] = {{"auto", N_("Automatic")}, {"hinge", N_("Hinge")},
                                  {"ball", N_("Ball")},      {"slide", N_("Sliding")},
                                  {"rigid", N_("Rigid")},    {0}};

static const TrField fields[] = {
    {.keyword = "angle",
     .label = N_("Angle"),
     .help = N_("How far it is turned from rest about its axis; drags and goals change it"),
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_POSE},
    {.keyword = "turn",
     .label = N_("Turn"),
     .help = N_("How a ball joint is turned besides: an axis as long as the angle"),
     .type = TR_FIELD_VECTOR,
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_POSE | TR_FIELD_OPTIONAL},
    {.keyword = "travel",
     .label = N_("Travel"),
     .help = N_("How far the tail of a sliding joint is from rest"),
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_POSE},
    {.keyword = "joint",
     .label = N_("Joint"),
     .help = N_("Automatic is a hinge between planar points, and otherwise a ball"),
     .type = TR_FIELD_CHOICE,
     .choices = joints},
    {.keyword = "axis",
     .label = N_("Axis"),
     .help = N_("At rest. Left out, it turns about z and slides along itself"),
     .type = TR_FIELD_VECTOR,
     .flags = TR_FIELD_OPTIONAL},
    TR_RANGE_FIELDS(TR_UNIT_ANGLE, N_("The least angle, twist of a ball, or travel of a slide"),
                    N_("The greatest angle, twist of a ball, or travel of a slide")),
    {.keyword = "cone",
     .label = N_("Cone"),
     .help = N_("How far a ball joint can swing from the middle of its cone"),
     .unit = TR_UNIT_ANGLE,
     .flags = TR_FIELD_OPTIONAL | TR_FIELD_POSITIVE},
    {.keyword = "toward",
     .label = N_("Toward"),
     .help = N_("The middle of the cone, at rest. Left out, it is along the bone"),
     .type = TR_FIELD_VECTOR,
     .flags = TR_FIELD_OPTIONAL},
    {.keyword = "stiffness",
     .label = N_("Stiffness"),
     .help = N_("A stiffer joint leaves more of a movement to the others"),
     .flags = TR_FIELD_POSITIVE,
     .fallback = 1},
    {.keyword = "parent",
     .label = N_("Parent"),
     .help = N_("The bone that carries its head. Left out, it is the one that ends there"),
     .type = TR_FIELD_LINK,
     .flags = TR_FIELD_OPTIONAL,
     .links = TR_SLOT_BONE},
    {.keyword = "bend",
     .label = N_("Bend"),
     .help = N_("While it is straight, the axis at rest that it will bend about"),
     .type = TR_FIELD_VECTOR,
     .flags = TR_FIELD_POSE | TR_FIELD_OPTIONAL},
    {.keyword = "rest",
     .label = N_("Rest"),
     .help = N_("Where its head and tail are in the rest pose"),
     .type = TR_FIELD_SHAPE,
     .unit = TR_UNIT_LENGTH,
     .flags = TR_FIELD_REST},
    TR_MASS_FIELD,
};

TrJoint tr_bone_joint(const TrDocument *document, const TrRecord *record)
{
  const guint choice = (guint)tr_record_number(record, TR_BONE_JOINT);
  if (choice > 0)
    return (TrJoint)(choice - 1);
  return tr_record_is_spatial(tr_document_get(document, record->operands[0])) ||
                 tr_record_is_spatial(tr_document_get(document, record->operands[1]))
             ? TR_JOINT_BALL
             : TR_JOINT_HINGE;
}

static const TrField *field_as_used(const TrDocument *document, const TrRecord *record, guint field)
{
  static const TrField twists[] = {
      {"min", N_("Least twist"), N_("About the bone itself"), .unit = TR_UNIT_ANGLE},
      {"max", N_("Most twist"), N_("About the bone itself"), .unit = TR_UNIT_ANGLE}};
  static const TrField travels[] = {
      {"min", N_("Least"), N_("The start of its travel, from rest"), .unit = TR_UNIT_LENGTH},
      {"max", N_("Greatest"), N_("The end of its travel, from rest"), .unit = TR_UNIT_LENGTH}};
  enum { ALWAYS = 1 << TR_BONE_JOINT | 1 << TR_BONE_PARENT | 1 << TR_BONE_KG };
  enum { MOVING = ALWAYS | 1 << TR_BONE_MIN | 1 << TR_BONE_MAX | 1 << TR_BONE_STIFFNESS };
  static const guint used[] = {[TR_JOINT_HINGE] = MOVING | 1 << TR_BONE_ANGLE | 1 << TR_BONE_AXIS,
                               [TR_JOINT_BALL] = MOVING | 1 << TR_BONE_TURN | 1 << TR_BONE_CONE |
                                                 1 << TR_BONE_TOWARD,
                               [TR_JOINT_SLIDE] = MOVING | 1 << TR_BONE_TRAVEL | 1 << TR_BONE_AXIS,
                               [TR_JOINT_RIGID] = ALWAYS};
  const TrJoint joint = tr_bone_joint(document, record);
  if (!(used[joint] & 1U << field))
    return NULL;
  if ((field != TR_BONE_MIN && field != TR_BONE_MAX) || joint == TR_JOINT_HINGE)
    return &fields[field];
  return &(joint == TR_JOINT_BALL ? twists : travels)[field - TR_BONE_MIN];
}

static gboolean check(const TrRecord *record, const TrRecord *head, GError **error)
{
  static const guint directions[] = {TR_BONE_AXIS, TR_BONE_TOWARD};
  for (guint i = 0; i < G_N_ELEMENTS(directions); i++)
    if (tr_length(tr_record_vector(record, directions[i], tr_axis(2))) < TR_SMALLEST_POSITIVE)
      return tr_fail(error, _("%s has no direction. Write one such as (0, 0, 1)."),
                     fields[directions[i]].keyword);
  return TRUE;
}

static double limit(const TrRecord *record, guint field, double factor, double if_open)
{
  return record->values[field].is_set ? tr_record_number(record, field) * factor : if_open;
}

static TrVec3 turning_axis(const TrRecord *record)
{
  return tr_unit(tr_record_vector(record, TR_BONE_AXIS, tr_axis(2)));
}

TrBone tr_bone_of_record(const TrDocument *document, const TrRecord *record)
{
  const TrJoint joint = tr_bone_joint(document, record);
  const double factor = joint == TR_JOINT_SLIDE ? 1 : TR_DEGREE;
  TrBone bone = {.owner = record->id,
                 .parent = TR_NONE,
                 .head = record->operands[0],
                 .tail = record->operands[1],
                 .joint = joint,
                 .span = tr_sub(tr_record_shape_point(record, TR_BONE_REST, 1),
                                tr_record_shape_point(record, TR_BONE_REST, 0)),
                 .axis = turning_axis(record),
                 .least = limit(record, TR_BONE_MIN, factor, -INFINITY),
                 .greatest = limit(record, TR_BONE_MAX, factor, INFINITY),
                 .cone = limit(record, TR_BONE_CONE, TR_DEGREE, INFINITY),
                 .stiffness = tr_record_number(record, TR_BONE_STIFFNESS),
                 .drawn = {0, TR_NO_TURN},
                 .bend = tr_record_vector(record, TR_BONE_BEND, tr_vec(0, 0, 0))};
  if (joint == TR_JOINT_HINGE) {
    bone.drawn = tr_bone_pose(&bone, tr_record_number(record, TR_BONE_ANGLE) * TR_DEGREE);
  } else if (joint == TR_JOINT_BALL) {
    bone.drawn.turn = tr_record_rotation(record, bone.axis);
    bone.axis = tr_unit(tr_record_vector(record, TR_BONE_TOWARD, bone.span));
  } else if (joint == TR_JOINT_SLIDE) {
    bone.axis = tr_unit(tr_record_vector(record, TR_BONE_AXIS, bone.span));
    bone.drawn.amount = tr_record_number(record, TR_BONE_TRAVEL);
  }
  return bone;
}

static gboolean set_amount(TrRecord *record, guint field, double amount, double scale)
{
  const double noise = TR_ANGLE_NOISE * (scale + 1e-2 * fabs(amount));
  if (fabs(amount - tr_record_number(record, field)) <= noise)
    return FALSE;
  if (fabs(amount) <= noise)
    tr_record_unset(record, field);
  else
    tr_record_set_number(record, field, tr_number_tidy(amount, scale / 10));
  return TRUE;
}

void tr_bone_store_pose(TrDocument *document, TrId id, TrJointPose pose)
{
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
  const TrBone bone = tr_bone_of_record(document, record);
  const double degrees = pose.amount / TR_DEGREE;
  gboolean changed = FALSE;
  if (bone.joint == TR_JOINT_BALL)
    changed = tr_record_set_rotation(record, turning_axis(record), pose.turn, FALSE);
  else if (bone.joint == TR_JOINT_HINGE)
    changed =
        set_amount(record, TR_BONE_ANGLE,
                   fabs(degrees) > TR_LARGEST_ANGLE ? fmod(degrees, 360) : degrees, 1 / TR_DEGREE);
  else if (bone.joint == TR_JOINT_SLIDE)
    changed =
        set_amount(record, TR_BONE_TRAVEL, pose.amount, tr_length(bone.span) + fabs(pose.amount));
  if (changed)
    tr_document_replace(document, g_steal_pointer(&record));
}

void tr_bone_store_bend(TrDocument *document, TrId id, TrVec3 axis)
{
  const TrRecord *record = tr_document_get(document, id);
  const gboolean has_axis = tr_length(axis) > 0;
  if (has_axis == record->values[TR_BONE_BEND].is_set &&
      tr_distance(tr_unit(axis), tr_unit(tr_record_vector(record, TR_BONE_BEND, axis))) < 1e-2)
    return;
  TrRecord *copy = tr_record_copy(record);
  tr_record_unset(copy, TR_BONE_BEND);
  if (has_axis)
    tr_record_set_vector(copy, TR_BONE_BEND, tr_vector_tidy(tr_unit(axis), 1e10));
  tr_document_replace(document, copy);
}

static void adopt(TrDocument *document, TrId id)
{
  tr_skeleton_fit_rest(document);
}

static void site(TrRecord *record, const TrSiting *siting)
{
  tr_record_site_plainly(record, siting);
  if (!siting->is_mirrored)
    return;
  if (tr_record_number(record, TR_BONE_JOINT) == 1 + TR_JOINT_SLIDE)
    tr_record_mirror_range(record);
  if (record->values[TR_BONE_BEND].is_set)
    tr_record_set_vector(record, TR_BONE_BEND,
                         tr_neg(tr_record_vector(record, TR_BONE_BEND, tr_axis(2))));
}

const TrKind tr_kind_bone = {
    .keyword = "bone",
    .operands = "HEAD TAIL",
    .label = N_("Bone"),
    .help = N_("A link of a skeleton, jointed to the bone that ends at its head"),
    .prompt = N_("Click where the bone starts: on a joint, to branch from it"),
    .slots = {TR_SLOT_SEGMENT},
    .provides = TR_SLOT_SEGMENT,
    .also_provides = TR_SLOT_BONE,
    .name_stem = "bone",
    TR_FIELDS(fields),
    .field_as_used = field_as_used,
    .check = check,
    .check_all = tr_skeleton_check,
    .build_all = tr_skeleton_build,
    .adopt = adopt,
    .site = site,
    .glyph = TR_GLYPH_BONE,
    .icon = "M2.5 13.5 L3.5 8 L14 2 L8 12.5 Z M3.5 8 L8 12.5",
    .tool = TR_TOOL_CHAIN,
    .key = 'o',
};
