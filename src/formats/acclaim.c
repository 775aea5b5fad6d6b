#include "src/formats/acclaim.h"

#include "src/formats/decimal.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

void tr_acclaim_skeleton_clear(TrAcclaimSkeleton *skeleton)
{
  for (guint i = 0; i < skeleton->bones->len; i++)
    g_free(tr_acclaim_bone(skeleton, i)->name);
  g_array_unref(skeleton->bones);
  g_hash_table_unref(skeleton->indices);
}

guint tr_acclaim_find(TrSource *source, const TrAcclaimSkeleton *skeleton, const char *name)
{
  g_autofree char *key = g_ascii_strdown(name, (gssize)strlen(name) - g_str_has_suffix(name, ","));
  const guint *index = g_hash_table_lookup(skeleton->indices, key);
  if (index)
    return *index;
  g_autofree char *excerpt = tr_excerpt(name);
  tr_source_fail(source, _("The skeleton has no bone called “%s”."), excerpt);
  return TR_NONE;
}

/* The format counts brackets and commas as spaces. But on a line with no decimal point, a comma
 * that is the only one within a word is a decimal one. */
static void blank_punctuation(char *text)
{
  const char *blanks = strchr(text, '.') ? "()," : "()";
  for (char *word = g_strdelimit(text, blanks, ' '); *(word += strspn(word, " \t"));) {
    char *end = word + strcspn(word, " \t");
    guint n_inner = 0;
    for (const char *at = word; at + 1 < end; at++)
      n_inner += *at == ',';
    for (; word < end; word++)
      if (*word == ',' && (n_inner > 1 || word + 1 == end))
        *word = ' ';
  }
}

guint tr_acclaim_numbers(TrIntake *intake, TrStatements *statements, double *numbers, guint n)
{
  blank_punctuation(statements->cursor);
  guint count = 0;
  for (const char *word = NULL; count < n && (word = tr_statements_word(statements)); count++)
    if (!tr_decimal_parse(word, &numbers[count]) || fabs(numbers[count]) > TR_GREATEST_CAPTURED) {
      tr_intake_refuse(intake, word);
      break;
    }
  return count;
}

static TrQuat axes_of(const TrAcclaimSkeleton *skeleton, const TrAcclaimBone *bone)
{
  TrQuat axes = TR_NO_TURN;
  for (guint i = 0; i < 3; i++) {
    const double angle = tr_component(bone->angles, bone->order[i]);
    axes = tr_quat_times(
        tr_quat_about(tr_axis(bone->order[i]), skeleton->has_radians ? angle : angle * TR_DEGREE),
        axes);
  }
  return axes;
}

/* Acclaim's turns are about axes that stay still, which is a joint's in the opposite order. A bone
 * shifts along its own axes, so one shift needs all three channels. */
static guint joint_dofs(const TrAcclaimBone *bone, TrDof *dofs)
{
  guint n = 0;
  for (guint i = 0; i < bone->n_dofs; i++)
    for (; bone->dofs[i] < TR_TURN_X && n < 3; n++)
      dofs[n] = TR_SHIFT_X + n;
  for (guint i = bone->n_dofs; i-- > 0;)
    if (bone->dofs[i] >= TR_TURN_X && bone->dofs[i] < TR_N_DOFS)
      dofs[n++] = bone->dofs[i];
  return n;
}

static void add_joint(TrIntake *intake, const TrAcclaimSkeleton *skeleton, TrAcclaimBone *bone)
{
  TrCapture *capture = intake->capture;
  const guint parent =
      bone->parent == TR_NONE ? TR_NONE : tr_acclaim_bone(skeleton, bone->parent)->joint;
  TrDof dofs[TR_N_DOFS] = {0};
  const guint n_dofs = joint_dofs(bone, dofs);
  bone->joint = capture->joints->len;
  TrCaptureJoint *joint = tr_capture_add_joint(capture, tr_intake_name(intake, bone->name, "bone"),
                                               parent, dofs, n_dofs);
  joint->axes = axes_of(skeleton, bone);
  joint->adds = TRUE;
  joint->offset = parent == TR_NONE ? bone->direction : tr_capture_joint(capture, parent)->tip;
  if (parent != TR_NONE && tr_length(bone->direction) > 0)
    joint->tip = tr_scale(tr_unit(bone->direction), bone->length);
}

/* Adds those of its ancestors that have no joint yet, from the top, and then it. */
static void add_lineage(TrIntake *intake, const TrAcclaimSkeleton *skeleton, guint index)
{
  g_autoptr(GArray) lineage = tr_indices_new();
  for (guint i = index; i != TR_NONE && tr_acclaim_bone(skeleton, i)->joint == TR_NONE;
       i = tr_acclaim_bone(skeleton, i)->parent) {
    const TrAcclaimBone *bone = tr_acclaim_bone(skeleton, i);
    if ((i > 0 && bone->parent == TR_NONE) || lineage->len == skeleton->bones->len) {
      g_autofree char *excerpt = tr_excerpt(bone->name);
      intake->source->line = bone->line;
      tr_source_fail(intake->source, _("The hierarchy does not join the bone “%s” to the root."),
                     excerpt);
      return;
    }
    tr_indices_add(lineage, i);
  }
  for (guint i = lineage->len; i-- > 0;)
    add_joint(intake, skeleton, tr_acclaim_bone(skeleton, g_array_index(lineage, guint, i)));
}

void tr_acclaim_add_joints(TrIntake *intake, const TrAcclaimSkeleton *skeleton)
{
  for (guint i = 0; i < skeleton->bones->len && !intake->source->has_stopped; i++)
    add_lineage(intake, skeleton, i);
}
