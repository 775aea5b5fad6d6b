#include "src/formats/scene-skeleton.h"

#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/model/operands.h"

/* A bone with nowhere to end is this much of its parent's length. */
#define TWIG 0.6

typedef struct {
  const char *name;
  guint parent, heir; /* joints; its tail is its heir's head */
  guint n_below;      /* its descendants, and itself */
  TrVec3 head, tail;
  TrId head_point, tail_point, bone;
} Joint;

typedef struct {
  TrDocument *document;
  Joint *joints;
  guint n_joints;
  TrIndices order;
  double size;
  gboolean is_spatial;
} Import;

/* The child that carries on most nearly straight, or for a root the one with most below it. */
static double claim_of(const Import *import, const Joint *child)
{
  const Joint *joint = &import->joints[child->parent];
  const TrVec3 along = tr_sub(child->head, joint->head);
  const TrVec3 before = joint->parent == TR_NONE
                            ? tr_axis(1)
                            : tr_sub(joint->head, import->joints[joint->parent].head);
  return tr_dot(tr_unit(along), tr_length(before) > 0 ? tr_unit(before) : tr_axis(1)) +
         (double)child->n_below / joint->n_below;
}

static void choose_heirs(const Import *import)
{
  for (guint i = import->n_joints; i-- > 0;) {
    const Joint *joint = &import->joints[import->order.items[i]];
    if (joint->parent != TR_NONE)
      import->joints[joint->parent].n_below += joint->n_below;
  }
  for (guint j = 0; j < import->n_joints; j++) {
    const Joint *child = &import->joints[j];
    Joint *parent = child->parent == TR_NONE ? NULL : &import->joints[child->parent];
    if (parent && tr_distance(child->head, parent->head) > 1e-5 * import->size &&
        (parent->heir == TR_NONE ||
         claim_of(import, child) > claim_of(import, &import->joints[parent->heir])))
      parent->heir = j;
  }
}

static TrVec3 tail_of(const Import *import, const Joint *joint)
{
  if (joint->heir != TR_NONE)
    return import->joints[joint->heir].head;
  if (tr_distance(joint->tail, joint->head) > 1e-5 * import->size)
    return joint->tail;
  const TrVec3 before = joint->parent == TR_NONE
                            ? tr_vec(0, 0, 0)
                            : tr_sub(joint->head, import->joints[joint->parent].head);
  const double length = CLAMP(TWIG * tr_length(before), import->size / 40, import->size / 8);
  return tr_add_scaled(
      joint->head, tr_length(before) > 1e-5 * import->size ? tr_unit(before) : tr_axis(1), length);
}

static TrId add_point(const Import *import, const Joint *joint, const char *end, TrVec3 at)
{
  const char *name = joint->name;
  g_autofree char *start =
      g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), TR_LONGEST_NAME / 2));
  g_autofree char *stem = g_strconcat(start, end, NULL);
  TrRecord *point = tr_record_new(&tr_kind_point, NULL, 0);
  point->name = tr_document_fresh_name(import->document, stem, NULL);
  if (import->is_spatial)
    tr_record_set_number(point, 2, 0);
  /* The file's numbers had seven digits. */
  tr_record_set_position(point, tr_vector_tidy(at, 1e5 * import->size));
  return tr_document_add(import->document, point);
}

static void finish_bone(const Import *import, const Joint *joint)
{
  TrRecord *bone = tr_record_copy(tr_document_get(import->document, joint->bone));
  bone->operands[0] = joint->head_point;
  bone->operands[1] = joint->tail_point;
  if (joint->parent != TR_NONE && import->joints[joint->parent].tail_point != joint->head_point)
    tr_record_set_number(bone, TR_BONE_PARENT, import->joints[joint->parent].bone);
  tr_record_measure(import->document, bone, NULL);
  tr_document_replace(import->document, bone);
}

/* The bones come first, so that they have the first claim to their names. */
static void add_bones(const Import *import)
{
  Joint *const end = import->joints + import->n_joints;
  for (Joint *joint = import->joints; joint < end; joint++) {
    TrRecord *bone = tr_record_new(&tr_kind_bone, NULL, 2);
    bone->name = tr_document_name_after(import->document, joint->name, tr_kind_bone.name_stem);
    joint->bone = tr_document_add(import->document, bone);
  }
  for (Joint *joint = import->joints; joint < end; joint++)
    joint->head_point = add_point(import, joint, "_head", joint->head);
  for (Joint *joint = import->joints; joint < end; joint++)
    joint->tail_point = joint->heir == TR_NONE
                            ? add_point(import, joint, "_tail", tail_of(import, joint))
                            : import->joints[joint->heir].head_point;
  for (const Joint *joint = import->joints; joint < end; joint++)
    finish_bone(import, joint);
}

TrId tr_scene_add_skeleton(TrDocument *document, TrSticks sticks, TrIndices order,
                           gboolean is_spatial)
{
  g_autofree Joint *joints = g_new0(Joint, sticks.n + 1);
  Import import = {document, joints, sticks.n, order, 0, is_spatial};
  for (guint j = 0; j < sticks.n; j++) {
    const TrStick *stick = &sticks.items[j];
    joints[j] =
        (Joint){stick->name, stick->parent, TR_NONE, 1, .head = stick->head, .tail = stick->tail};
    import.size = fmax(import.size, tr_distance(stick->head, sticks.items[0].head));
    import.is_spatial |= stick->head.z != 0;
  }
  import.size = import.size > 0 ? import.size : 10;
  choose_heirs(&import);
  add_bones(&import);
  return joints[0].bone;
}
