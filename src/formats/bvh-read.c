/* Reads the hierarchy of a BVH file. */
#include "src/formats/bvh.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

/* Positions, rotations and scales. */
enum { MOST_CHANNELS = 9 };

static gboolean fail_at_word(TrBvhReader *reader, const char *expected)
{
  TrSource *source = reader->intake.source;
  g_autofree char *found = tr_excerpt(tr_bvh_next_word(reader));
  return *found ? tr_source_fail(source, _("Expected %s, but found “%s”."), expected, found)
                : tr_source_fail(source, _("It is cut short: expected %s."), expected);
}

/* Whether it opens a block, and is not part of a name. */
static gboolean is_opening(const char *at, const char *end)
{
  return *at == '{' && (at + 1 == end || (guchar)at[1] <= ' ' ||
                        (end - at > 6 && g_ascii_strncasecmp(at + 1, "OFFSET", 6) == 0));
}

/* It may have spaces, so it runs to the end of its line or to the brace. */
static char *read_name(TrBvhReader *reader)
{
  tr_bvh_skip_space(reader);
  const char *start = reader->at;
  while (reader->at < reader->end && *reader->at != '\n' && *reader->at != '\r' &&
         !is_opening(reader->at, reader->end))
    reader->at++;
  return g_strndup(start, (gsize)(reader->at - start));
}

/* TR_N_DOFS for a scale, and TR_NONE for any other word. */
static guint accept_channel(TrBvhReader *reader)
{
  for (TrDof dof = 0; dof < TR_N_DOFS; dof++)
    if (tr_bvh_accept(reader, tr_dof_keyword(dof)))
      return dof;
  return tr_bvh_accept(reader, "Xscale") || tr_bvh_accept(reader, "Yscale") ||
                 tr_bvh_accept(reader, "Zscale")
             ? TR_N_DOFS
             : TR_NONE;
}

static void read_channels(TrBvhReader *reader, TrCaptureJoint *joint, gboolean is_kept)
{
  TrSource *source = reader->intake.source;
  const double n = tr_bvh_number(reader);
  if (n < 0 || n > MOST_CHANNELS || n != floor(n))
    tr_source_fail(source, _("A joint must have from 0 to %d channels."), MOST_CHANNELS);
  for (guint i = 0; i < n && !source->has_stopped; i++) {
    const guint dof = accept_channel(reader);
    if (dof == TR_NONE)
      fail_at_word(reader, _("a channel, such as Xposition or Zrotation"));
    for (guint k = 0; k < joint->n_dofs; k++)
      if (joint->dofs[k] == dof)
        tr_source_fail(source, _("A joint has the channel %s twice."), tr_dof_keyword(dof));
    const gboolean is_used = is_kept && dof < TR_N_DOFS && !source->has_stopped;
    tr_indices_add(reader->columns,
                   is_used ? reader->intake.capture->channels->len + joint->n_dofs : TR_NONE);
    if (is_used)
      joint->dofs[joint->n_dofs++] = dof;
  }
  tr_intake_allows(&reader->intake, 0, reader->columns->len / 2);
}

/* The brace, and then an offset and channels in either order. */
static TrCaptureJoint read_opening(TrBvhReader *reader, gboolean is_joint)
{
  TrCaptureJoint joint = {0};
  if (!tr_bvh_accept(reader, "{"))
    fail_at_word(reader, "“{”");
  while (!reader->intake.source->has_stopped) {
    if (tr_bvh_accept(reader, "OFFSET")) {
      joint.offset.x = tr_bvh_number(reader);
      joint.offset.y = tr_bvh_number(reader);
      joint.offset.z = tr_bvh_number(reader);
    } else if (tr_bvh_accept(reader, "CHANNELS"))
      read_channels(reader, &joint, is_joint);
    else
      break;
  }
  return joint;
}

static guint read_joint(TrBvhReader *reader, guint parent)
{
  TrCapture *capture = reader->intake.capture;
  g_autofree char *name = read_name(reader);
  tr_intake_allows(&reader->intake, capture->joints->len + 1, 0);
  const TrCaptureJoint joint = read_opening(reader, TRUE);
  tr_capture_add_joint(capture, tr_intake_name(&reader->intake, name, "joint"), parent, joint.dofs,
                       joint.n_dofs)
      ->offset = joint.offset;
  return capture->joints->len - 1;
}

static void read_end_site(TrBvhReader *reader, TrCaptureJoint *joint)
{
  /* "Site", and sometimes a name. */
  g_free(read_name(reader));
  joint->tip = read_opening(reader, FALSE).offset;
  if (!tr_bvh_accept(reader, "}"))
    fail_at_word(reader, "“}”");
}

/* Comments and titles may come first. */
static void find_hierarchy(TrBvhReader *reader)
{
  enum { MOST_TITLE_LINES = 100 };
  for (guint i = 0; i < MOST_TITLE_LINES; i++) {
    const TrBvhReader before = *reader;
    tr_bvh_accept(reader, "HIERARCHY");
    const TrBvhReader at_root = *reader;
    if (tr_bvh_accept(reader, "ROOT")) {
      *reader = at_root;
      return;
    }
    *reader = before;
    g_free(read_name(reader));
  }
  reader->intake.source->line = 1;
  tr_source_fail(reader->intake.source, _("A BVH file must start with HIERARCHY and ROOT."));
}

static void read_hierarchy(TrBvhReader *reader)
{
  const TrCapture *capture = reader->intake.capture;
  find_hierarchy(reader);
  for (guint open = TR_NONE; tr_source_report(reader->intake.source, 0);) {
    if (tr_bvh_accept(reader, "ROOT") || tr_bvh_accept(reader, "JOINT"))
      open = read_joint(reader, open);
    else if (open == TR_NONE) {
      if (!tr_bvh_accept(reader, "HIERARCHY"))
        return;
    } else if (tr_bvh_accept(reader, "End") || tr_bvh_accept(reader, "EndSite"))
      read_end_site(reader, tr_capture_joint(capture, open));
    else if (tr_bvh_accept(reader, "}"))
      open = tr_capture_joint(capture, open)->parent;
    else
      fail_at_word(reader, _("JOINT, End Site or “}”"));
  }
}

double tr_bvh_greatest_shift(const TrCapture *capture, const TrCaptureJoint *joint)
{
  guint channels[TR_N_DOFS];
  guint n = 0;
  for (guint i = 0; i < joint->n_dofs; i++)
    if (joint->dofs[i] < TR_TURN_X)
      channels[n++] = joint->channel + i;
  double greatest = 0;
  for (guint frame = 0; n > 0 && frame < capture->n_frames; frame++) {
    const double *row = tr_capture_row(capture, frame);
    double square = 0;
    for (guint i = 0; i < n; i++)
      square += row[channels[i]] * row[channels[i]];
    greatest = MAX(greatest, square);
  }
  return n > 0 ? sqrt(greatest) : -1;
}

/* Most programs write where a joint is, but some write how far it is from its offset. */
static void find_adding(const TrCapture *capture)
{
  for (guint j = 0; j < capture->joints->len; j++) {
    TrCaptureJoint *joint = tr_capture_joint(capture, j);
    const double shift = joint->parent == TR_NONE ? -1 : tr_bvh_greatest_shift(capture, joint);
    joint->adds = shift >= 0 && shift < TR_BVH_ADDING_SHARE * tr_length(joint->offset);
  }
}

void tr_bvh_read(TrSource *source)
{
  g_autoptr(GBytes) file = tr_text_narrow(source->bytes);
  g_autoptr(GString) word = g_string_new(NULL);
  g_autoptr(GArray) columns = tr_indices_new();
  const gsize size = g_bytes_get_size(file);
  const char *text = size ? g_bytes_get_data(file, NULL) : "";
  TrBvhReader reader = {tr_intake_new(source), text, text, text + size, 1, word, columns};
  read_hierarchy(&reader);
  if (!tr_bvh_accept(&reader, "MOTION") && reader.at < reader.end)
    fail_at_word(&reader, "MOTION");
  if (!source->has_stopped)
    tr_bvh_read_motion(&reader);
  tr_intake_finish(&reader.intake);
  if (!source->has_stopped)
    find_adding(reader.intake.capture);
  tr_intake_clear(&reader.intake);
}
