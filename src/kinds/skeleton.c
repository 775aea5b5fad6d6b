#include "src/kinds/skeleton.h"

#include "solvers/looseness.h"
#include "src/model/error.h"
#include "src/model/names.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

typedef enum { UNSEEN, ON_PATH, DONE } Progress;

/* By id, for bones. */
static TrId *find_parents(const TrDocument *document)
{
  const guint n_ids = tr_document_n_ids(document);
  g_autofree TrId *ending_at = tr_index_map_new(n_ids);
  TrId *parents = tr_index_map_new(n_ids);
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_bone(record))
      ending_at[record->operands[1]] = MIN(ending_at[record->operands[1]], record->id);
  TR_FOREACH_RECORD (record, document)
    if (tr_record_is_bone(record))
      parents[record->id] = record->values[TR_BONE_PARENT].is_set
                                ? tr_record_link(record, TR_BONE_PARENT)
                                : ending_at[record->operands[0]];
  return parents;
}

/* Makes a root of the ring's first bone whose parent is not named. Fails if there is none. */
static gboolean open_ring(const TrDocument *document, TrId *parents, TrId member)
{
  TrId first = TR_NONE;
  TrId id = member;
  do {
    if (!tr_document_get(document, id)->values[TR_BONE_PARENT].is_set)
      first = MIN(first, id);
    id = parents[id];
  } while (id != member);
  parents[first == TR_NONE ? member : first] = TR_NONE;
  return first != TR_NONE;
}

/* Returns a bone of a ring of named parents, or TR_NONE. */
static TrId open_rings(const TrDocument *document, TrId *parents)
{
  g_autofree guint8 *progress = g_new0(guint8, tr_document_n_ids(document) + 1);
  TrId culprit = TR_NONE;
  for (TrId start = 0; start < tr_document_n_ids(document); start++) {
    TrId id = start;
    for (; id != TR_NONE && progress[id] == UNSEEN; id = parents[id])
      progress[id] = ON_PATH;
    const TrId member = id != TR_NONE && progress[id] == ON_PATH ? id : TR_NONE;
    for (id = start; id != TR_NONE && progress[id] == ON_PATH; id = parents[id])
      progress[id] = DONE;
    if (member != TR_NONE && !open_ring(document, parents, member))
      culprit = member;
  }
  return culprit;
}

gboolean tr_skeleton_check(const TrDocument *document, TrId *culprit, GError **error)
{
  g_autofree TrId *parents = find_parents(document);
  const TrId member = open_rings(document, parents);
  if (member == TR_NONE)
    return TRUE;
  *culprit = member;
  const TrRecord *record = tr_document_get(document, member);
  g_autofree char *title = tr_record_title(document, record);
  return tr_fail(error,
                 _("These bones go round in a cycle: by parent=%s, “%s” is its own ancestor. Leave "
                   "one parent out, and close the loop with a join."),
                 tr_document_get(document, tr_record_link(record, TR_BONE_PARENT))->name, title);
}

static TrVec3 rest_of(const TrDocument *document, TrId bone, guint end)
{
  return tr_record_shape_point(tr_document_get(document, bone), TR_BONE_REST, end);
}

GArray *tr_skeleton_new(const TrDocument *document)
{
  const guint n_ids = tr_document_n_ids(document);
  g_autofree TrId *parents = find_parents(document);
  open_rings(document, parents);
  g_autoptr(GArray) entries = tr_entries_new();
  for (TrId id = n_ids; id-- > 0;)
    if (tr_record_is_bone(tr_document_get(document, id)))
      tr_entries_add(entries, MIN(parents[id], n_ids), id);
  TrLists children;
  tr_lists_init(&children, n_ids + 1, entries);

  GArray *bones = g_array_sized_new(FALSE, FALSE, sizeof(TrBone), entries->len);
  g_autofree guint *index_of = tr_index_map_new(n_ids);
  g_autoptr(GArray) stack = tr_indices_new();
  for (TrId id = n_ids;;) {
    const TrIndices next = tr_lists_get(&children, id);
    g_array_append_vals(stack, next.items, next.n);
    if (stack->len == 0)
      break;
    id = g_array_index(stack, TrId, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    TrBone bone = tr_bone_of_record(document, tr_document_get(document, id));
    if (parents[id] != TR_NONE) {
      bone.parent = index_of[parents[id]];
      bone.seat = tr_sub(rest_of(document, id, 0), rest_of(document, parents[id], 1));
    }
    index_of[id] = bones->len;
    g_array_append_val(bones, bone);
  }
  tr_lists_clear(&children);
  return bones;
}

/* A rod; and in space some girth, without which nothing would resist its twist. */
static void add_mass(const TrBuilder *builder, guint index, gboolean is_limp)
{
  static const double limp_density = 10; /* kilograms a metre, where it has no mass of its own */
  static const double girth = 0.1;       /* its radius of gyration, over its length */
  const TrBone *bone = &g_array_index(builder->problem->bones, TrBone, index);
  const double kilograms = tr_record_number_or(
      tr_document_get(builder->document, bone->owner), TR_BONE_KG,
      is_limp ? limp_density * tr_length(bone->span) * builder->loading->metres : 0);
  tr_loading_add_rod(builder->loading, bone->head, bone->tail, kilograms, index);
  const TrMass twist = {.anchors = {bone->tripod.anchors[2], bone->head},
                        .shares = {1, -1},
                        .kilograms = girth * girth * kilograms,
                        .bone = index};
  if (kilograms > 0 && tr_bone_turns(bone) && !bone->is_planar)
    g_array_append_val(builder->loading->masses, twist);
}

void tr_skeleton_build(TrBuilder *builder)
{
  g_autoptr(GArray) bones = tr_skeleton_new(builder->document);
  for (guint i = 0; i < bones->len; i++) {
    TrBone *bone = &g_array_index(bones, TrBone, i);
    bone->head = builder->anchor_of[bone->head];
    bone->tail = builder->anchor_of[bone->tail];
    builder->bone_of[bone->owner] = i;
  }
  tr_problem_add_bones(builder->problem, (const TrBone *)(gconstpointer)bones->data, bones->len);
  g_autofree gboolean *is_limp =
      tr_limp_bones((const TrBone *)(gconstpointer)bones->data, bones->len, builder->loading);
  for (guint i = 0; i < bones->len; i++)
    add_mass(builder, i, is_limp[i]);
  for (guint i = 0; i < builder->problem->goals->len; i++) {
    TrGoal *goal = &g_array_index(builder->problem->goals, TrGoal, i);
    if (goal->type == TR_GOAL_ORIENT)
      goal->bone = builder->bone_of[tr_document_get(builder->document, goal->owner)->operands[0]];
  }
}

TrQuat *tr_skeleton_turns(const GArray *bones)
{
  TrQuat *turns = g_new(TrQuat, bones->len + 1);
  for (guint i = 0; i < bones->len; i++) {
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    turns[i] =
        tr_quat_times(bone->parent == TR_NONE ? TR_NO_TURN : turns[bone->parent], bone->drawn.turn);
  }
  return turns;
}

static TrVec3 drawn_at(const TrDocument *document, TrId point)
{
  return tr_record_position(tr_document_get(document, point));
}

/* A slanted axis that is square to its bone, as an elbow's is, was meant to be so. */
static void carry_axis(TrDocument *document, const TrBone *bone, TrVec3 span)
{
  const TrVec3 axis = bone->axis;
  const gboolean is_slanted = (axis.x != 0) + (axis.y != 0) + (axis.z != 0) > 1;
  if (bone->joint != TR_JOINT_HINGE || bone->drawn.amount != 0 || !is_slanted ||
      fabs(tr_dot(axis, tr_unit(bone->span))) > 0.2 || tr_angle_between(bone->span, span) < 1e-6)
    return;
  TrRecord *record = tr_record_copy(tr_document_get(document, bone->owner));
  tr_record_set_vector(record, TR_BONE_AXIS,
                       tr_vector_tidy(tr_rotate(tr_quat_between(bone->span, span), axis), 1e4));
  tr_document_replace(document, record);
}

static void set_rest(TrDocument *document, const TrBone *bone, TrVec3 head, TrVec3 tail)
{
  const double scale = tr_length(head) + tr_length(tail);
  if (tr_distance(head, rest_of(document, bone->owner, 0)) +
          tr_distance(tail, rest_of(document, bone->owner, 1)) <=
      1e-9 * tr_distance(head, tail) + 1e-13 * scale)
    return;
  TrRecord *record = tr_record_copy(tr_document_get(document, bone->owner));
  tr_record_set_shape(record, TR_BONE_REST,
                      (TrVec3[]){tr_vector_tidy(head, scale), tr_vector_tidy(tail, scale)}, 2);
  tr_document_replace(document, record);
}

void tr_skeleton_fit_rest(TrDocument *document)
{
  g_autoptr(GArray) bones = tr_skeleton_new(document);
  g_autofree TrQuat *turns = tr_skeleton_turns(bones);
  gboolean is_posed = FALSE;
  for (guint i = 0; i < bones->len; i++)
    is_posed |= tr_length(turns[i].v) > 0;
  for (guint i = 0; i < bones->len; i++) {
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    TrVec3 head = drawn_at(document, bone->head);
    const TrVec3 reach = tr_unrotate(turns[i], tr_sub(drawn_at(document, bone->tail), head));
    if (bone->parent != TR_NONE) {
      const TrBone *parent = &g_array_index(bones, TrBone, bone->parent);
      head =
          tr_add(rest_of(document, parent->owner, 1),
                 tr_unrotate(turns[bone->parent], tr_sub(head, drawn_at(document, parent->tail))));
    } else if (is_posed) {
      head = rest_of(document, bone->owner, 0);
    }
    const TrVec3 slid = tr_sub(tr_bone_reach(bone, bone->drawn), bone->span);
    carry_axis(document, bone, reach);
    set_rest(document, bone, head, tr_add(head, tr_sub(reach, slid)));
  }
}

TrQuat tr_record_rotation(const TrRecord *record, TrVec3 axis)
{
  const TrVec3 turn = tr_record_vector(record, TR_BONE_TURN, tr_vec(0, 0, 0));
  return tr_quat_times(tr_quat_from_vector(tr_scale(turn, TR_DEGREE)),
                       tr_quat_about(axis, tr_record_number(record, TR_BONE_ANGLE) * TR_DEGREE));
}

gboolean tr_record_set_rotation(TrRecord *record, TrVec3 axis, TrQuat rotation,
                                gboolean prefer_angle)
{
  if (tr_length(tr_quat_against(rotation, tr_record_rotation(record, axis)).v) < TR_ANGLE_NOISE / 2)
    return FALSE;
  tr_record_unset(record, TR_BONE_TURN);
  if (prefer_angle && tr_length(tr_reject(rotation.v, axis)) < 1e-12) {
    tr_record_set_number(record, TR_BONE_ANGLE,
                         tr_number_tidy(tr_quat_twist(rotation, axis) / TR_DEGREE, 100));
    return TRUE;
  }
  const TrVec3 turn = tr_rotation_between(tr_record_rotation(record, axis), rotation);
  if (tr_length(turn) > 1e-13)
    tr_record_set_vector(record, TR_BONE_TURN, tr_vector_tidy(tr_scale(turn, 1 / TR_DEGREE), 10));
  return TRUE;
}

static void count_from_pose(TrRecord *record, const TrBone *bone, TrQuat parent_turn)
{
  const double amount = bone->drawn.amount / (bone->joint == TR_JOINT_HINGE ? TR_DEGREE : 1);
  for (guint field = TR_BONE_MIN; field <= TR_BONE_MAX && amount != 0; field++)
    if (record->values[field].is_set)
      tr_record_set_number(record, field,
                           tr_number_tidy(tr_record_number(record, field) - amount, 1e9));
  const TrVec3 axis = tr_vector_tidy(tr_rotate(parent_turn, bone->axis), 1e4);
  if (bone->joint == TR_JOINT_BALL && record->values[TR_BONE_CONE].is_set)
    tr_record_set_vector(record, TR_BONE_TOWARD, axis);
  else if (bone->joint != TR_JOINT_BALL && tr_distance(axis, bone->axis) > 1e-8)
    tr_record_set_vector(record, TR_BONE_AXIS, axis);
  tr_record_unset(record, TR_BONE_ANGLE);
  tr_record_unset(record, TR_BONE_TURN);
  tr_record_unset(record, TR_BONE_TRAVEL);
  tr_record_unset(record, TR_BONE_BEND);
}

void tr_skeleton_take_rest(TrDocument *document)
{
  g_autoptr(GArray) bones = tr_skeleton_new(document);
  g_autofree TrQuat *turns = tr_skeleton_turns(bones);
  for (guint i = 0; i < bones->len; i++) {
    const TrBone *bone = &g_array_index(bones, TrBone, i);
    if (tr_length(turns[i].v) + tr_length(bone->drawn.turn.v) > 0 || bone->drawn.amount != 0) {
      TrRecord *record = tr_record_copy(tr_document_get(document, bone->owner));
      count_from_pose(record, bone, bone->parent == TR_NONE ? TR_NO_TURN : turns[bone->parent]);
      tr_document_replace(document, record);
    }
    set_rest(document, bone, drawn_at(document, bone->head), drawn_at(document, bone->tail));
  }
}
