/* Writes a capture as BVH, by way of a copy that has only what every program reads alike. */
#include "src/formats/bvh.h"
#include "src/formats/captures.h"
#include "src/formats/decimal.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

enum { DIGITS = 10, DEEPEST_INDENT = 40 };

/* The joints in the order that nesting them gives. */
static guint *depth_first(const TrCapture *capture)
{
  const guint n = capture->joints->len;
  g_autofree guint *n_below = g_new0(guint, n);
  for (guint j = n; j-- > 0;)
    if (tr_capture_joint(capture, j)->parent != TR_NONE)
      n_below[tr_capture_joint(capture, j)->parent] += n_below[j] + 1;
  g_autofree guint *next_child = g_new0(guint, n);
  guint *order = g_new0(guint, n);
  for (guint j = 0, next_root = 0; j < n; j++) {
    const guint parent = tr_capture_joint(capture, j)->parent;
    guint *place = parent == TR_NONE ? &next_root : &next_child[parent];
    order[*place] = j;
    next_child[j] = *place + 1;
    *place += n_below[j] + 1;
  }
  return order;
}

/* Whether its angles can be written as they are: three, about the three axes of the world. */
static gboolean has_plain_turns(const TrCaptureJoint *joint)
{
  guint n = 0;
  guint seen = 0;
  for (guint i = 0; i < joint->n_dofs; i++)
    if (joint->dofs[i] >= TR_TURN_X) {
      n++;
      seen |= 1U << (joint->dofs[i] - TR_TURN_X);
    }
  return n == 3 && seen == 7 && tr_length(tr_quat_to_vector(joint->axes)) == 0;
}

/* Three positions if it moves or is a root, and then three rotations. */
static void add_plain_joint(TrCapture *plain, const TrCaptureJoint *joint, guint parent)
{
  TrDof dofs[] = {TR_SHIFT_X, TR_SHIFT_Y, TR_SHIFT_Z, TR_TURN_Z, TR_TURN_X, TR_TURN_Y};
  gboolean shifts = parent == TR_NONE;
  for (guint i = 0, n = 3; i < joint->n_dofs; i++)
    if (joint->dofs[i] < TR_TURN_X)
      shifts = TRUE;
    else if (has_plain_turns(joint))
      dofs[n++] = joint->dofs[i];
  TrCaptureJoint *copy =
      tr_capture_add_joint(plain, joint->name, parent, shifts ? dofs : dofs + 3, shifts ? 6 : 3);
  copy->offset = joint->offset;
  copy->tip = joint->tip;
}

static void copy_plain_values(const TrCaptureJoint *joint, const double *from, double *to,
                              gboolean shifts)
{
  for (guint axis = 0; shifts && axis < 3; axis++)
    to[axis] = tr_component(joint->offset, axis);
  for (guint i = 0, n = shifts ? 3 : 0; i < joint->n_dofs; i++)
    if (joint->dofs[i] >= TR_TURN_X)
      to[n++] = from[i];
    else
      to[joint->dofs[i]] = from[i] + (joint->adds ? to[joint->dofs[i]] : 0);
}

static void copy_motion(const TrCapture *capture, guint from, const TrCapture *plain, guint to)
{
  const TrCaptureJoint *joint = tr_capture_joint(capture, from);
  TrCaptureJoint *copy = tr_capture_joint(plain, to);
  const gboolean is_plain = has_plain_turns(joint);
  const gboolean shifts = copy->n_dofs == TR_N_DOFS;
  for (guint frame = 0; frame < capture->n_frames; frame++)
    if (is_plain)
      copy_plain_values(joint, tr_capture_row(capture, frame) + joint->channel,
                        tr_capture_row(plain, frame) + copy->channel, shifts);
    else
      tr_capture_set_local(plain, to, frame, tr_capture_local(capture, from, frame));
  /* Positions this small would be read as adding to the offset, so the offset gives way. */
  if (shifts && copy->parent != TR_NONE &&
      tr_bvh_greatest_shift(plain, copy) < 1.001 * TR_BVH_ADDING_SHARE * tr_length(copy->offset))
    copy->offset = tr_capture_local(plain, to, 0).at;
}

static TrCapture *make_plain(const TrCapture *capture, GError **error)
{
  const guint n = capture->joints->len;
  if (n == 0) {
    tr_fail(error, _("A BVH file needs joints, and there are none."));
    return NULL;
  }
  g_autoptr(TrCapture) plain = tr_capture_new(capture->rate);
  g_autofree guint *order = depth_first(capture);
  g_autofree guint *copy_of = tr_index_map_new(n);
  for (guint j = 0; j < n; j++) {
    const TrCaptureJoint *joint = tr_capture_joint(capture, order[j]);
    copy_of[order[j]] = j;
    add_plain_joint(plain, joint, joint->parent == TR_NONE ? TR_NONE : copy_of[joint->parent]);
  }
  if (!tr_capture_set_length(plain, capture->n_frames, error))
    return NULL;
  for (guint j = 0; j < n; j++)
    copy_motion(capture, order[j], plain, j);
  return g_steal_pointer(&plain);
}

static void start_line(GString *out, guint depth, const char *text)
{
  g_string_append_c(out, '\n');
  for (guint i = 0; i < MIN(depth, DEEPEST_INDENT); i++)
    g_string_append_c(out, '\t');
  g_string_append(out, text);
}

static void open_block(GString *out, guint depth, TrVec3 offset)
{
  start_line(out, depth, "{");
  start_line(out, depth + 1, "OFFSET");
  for (guint axis = 0; axis < 3; axis++)
    tr_decimal_append(g_string_append_c(out, ' '), tr_component(offset, axis), DIGITS);
}

static void open_joint(GString *out, guint depth, const TrCaptureJoint *joint)
{
  g_autofree char *name = tr_text_one_line(joint->name);
  g_strdelimit(g_strdelimit(name, "{", '('), "}", ')');
  start_line(out, depth, depth == 0 ? "ROOT " : "JOINT ");
  g_string_append(out, *name ? name : "joint");
  open_block(out, depth, joint->offset);
  start_line(out, depth + 1, "CHANNELS");
  g_string_append_printf(out, " %u", joint->n_dofs);
  for (guint i = 0; i < joint->n_dofs; i++)
    g_string_append_printf(out, " %s", tr_dof_keyword(joint->dofs[i]));
}

static void write_hierarchy(GString *out, const TrCapture *plain)
{
  const guint n = plain->joints->len;
  for (guint j = 0, depth = 0; j < n; j++) {
    open_joint(out, depth++, tr_capture_joint(plain, j));
    const guint next_parent = j + 1 < n ? tr_capture_joint(plain, j + 1)->parent : TR_NONE;
    if (next_parent != j) {
      start_line(out, depth, "End Site");
      open_block(out, depth, tr_capture_joint(plain, j)->tip);
      start_line(out, depth, "}");
    }
    for (guint open = j; open != next_parent; open = tr_capture_joint(plain, open)->parent)
      start_line(out, --depth, "}");
  }
}

static void write_motion(GString *out, const TrCapture *plain)
{
  /* Its last zeros tell a reader that it is not a rounding of some other time. */
  char step[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append_printf(out, "\nMOTION\nFrames: %u\nFrame Time: %s\n", plain->n_frames,
                         g_ascii_formatd(step, sizeof step, "%.14f", 1 / plain->rate));
  const guint n = plain->channels->len;
  for (guint frame = 0; frame < plain->n_frames; frame++)
    for (guint i = 0; i < n; i++) {
      tr_decimal_append(out, tr_capture_row(plain, frame)[i], DIGITS);
      g_string_append_c(out, i + 1 < n ? ' ' : '\n');
    }
}

gboolean tr_bvh_save(const TrCapture *capture, const char *path, GError **error)
{
  g_autoptr(TrCapture) plain = make_plain(tr_capture_skeleton(capture), error);
  if (!plain) {
    g_autofree char *shown = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", shown);
    return FALSE;
  }
  g_autoptr(GString) out = g_string_new("HIERARCHY");
  write_hierarchy(out, plain);
  write_motion(out, plain);
  return tr_file_save(path, out->str, out->len, error);
}
