/* Reads the frames of an AMC file, onto the skeleton that lies beside it. */
#include "src/formats/acclaim.h"
#include "src/formats/decimal.h"
#include "src/formats/paths.h"
#include "src/formats/text.h"
#include "src/model/error.h"

#include <glib/gi18n-lib.h>

typedef struct {
  TrIntake *intake;
  TrStatements *statements;
  const TrAcclaimSkeleton *skeleton;
  gboolean has_radians;
  gboolean is_full; /* it says that every frame has every bone */
  gboolean has_jumped, is_stretched, is_cut;
  double *row; /* the present frame's, or NULL before the first */
  double frame;
  guint frame_line;
  guint n_bones, n_bones_before; /* in this frame and the last */
} Reader;

/* How well a skeleton's name fits: most if it is the motion's, then if it is that up to a "_". */
static gsize fit_of(const char *skeleton, const char *motion)
{
  const gsize length = strlen(skeleton) - strlen(".asf");
  return g_ascii_strncasecmp(skeleton, motion, length) == 0 &&
                 (motion[length] == '_' || motion + length == strrchr(motion, '.'))
             ? 2 * length + (strncmp(skeleton, motion, length) == 0)
             : 0;
}

static char *find_skeleton(TrSource *source)
{
  g_autofree char *folder = g_path_get_dirname(source->path);
  g_autofree char *motion = g_path_get_basename(source->path);
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  g_autofree char *best = NULL;
  guint n = 0;
  for (const char *name = NULL; files && (name = g_dir_read_name(files));) {
    if (*name == '.' || !tr_path_ends_in(name, ".asf"))
      continue;
    n++;
    if (!best || fit_of(name, motion) > fit_of(best, motion) ||
        (fit_of(name, motion) == fit_of(best, motion) && strcmp(name, best) > 0)) {
      g_free(best);
      best = g_strdup(name);
    }
  }
  if (n == 1 || (best && fit_of(best, motion) > 0))
    return g_steal_pointer(&best);
  g_autofree char *stem = tr_path_stem(source->path);
  if (n == 0)
    tr_source_fail(source, _("It needs its skeleton. Put “%s.asf” beside it."), stem);
  else
    tr_source_fail(source, _("Several skeletons lie beside it. Name its own “%s.asf”."), stem);
  return NULL;
}

/* A bone that a frame leaves out stays as it was. */
static void start_frame(Reader *reader, double frame)
{
  TrIntake *intake = reader->intake;
  const guint n = intake->capture->channels->len;
  if (reader->row && frame != reader->frame + 1 && !reader->has_jumped) {
    reader->has_jumped = TRUE;
    tr_intake_warn_of_jump(intake);
  }
  const gboolean is_first = !reader->row;
  reader->row = is_first ? tr_intake_add_rest(intake) : tr_intake_add_row(intake);
  if (reader->row && !is_first)
    memcpy(reader->row, reader->row - n, n * sizeof *reader->row);
  reader->frame = frame;
  reader->frame_line = intake->source->line;
  reader->n_bones_before = reader->n_bones;
  reader->n_bones = 0;
}

static void store(Reader *reader, const TrAcclaimBone *bone, const double *numbers)
{
  const TrCaptureJoint *joint = tr_capture_joint(reader->intake->capture, bone->joint);
  double by_dof[TR_ACCLAIM_MOST_DOFS] = {0};
  for (guint i = 0; i < bone->n_dofs; i++)
    by_dof[bone->dofs[i]] = numbers[i];
  reader->is_stretched |= by_dof[TR_ACCLAIM_STRETCH] != 0;
  TrVec3 shift = tr_vec(by_dof[TR_SHIFT_X], by_dof[TR_SHIFT_Y], by_dof[TR_SHIFT_Z]);
  if (bone->parent != TR_NONE)
    shift = tr_rotate(joint->axes, shift);
  for (guint i = 0; i < joint->n_dofs; i++) {
    const TrDof dof = joint->dofs[i];
    reader->row[joint->channel + i] = dof < TR_TURN_X
                                          ? tr_component(shift, dof)
                                          : by_dof[dof] / (reader->has_radians ? TR_DEGREE : 1);
  }
}

static void read_bone(Reader *reader, const char *name)
{
  TrSource *source = reader->intake->source;
  const guint index = tr_acclaim_find(source, reader->skeleton, name);
  if (index == TR_NONE)
    return;
  const TrAcclaimBone *bone = tr_acclaim_bone(reader->skeleton, index);
  double numbers[TR_ACCLAIM_MOST_DOFS + 1] = {0};
  if (tr_acclaim_numbers(reader->intake, reader->statements, numbers, bone->n_dofs + 1) !=
      bone->n_dofs)
    tr_source_fail(source, _("This line must have one number for each of the bone's %u freedoms."),
                   bone->n_dofs);
  store(reader, bone, numbers);
  reader->n_bones++;
}

static void read_setting(Reader *reader, const char *keyword)
{
  double rate = 0;
  if (g_str_equal(keyword, ":radians") || g_str_equal(keyword, ":degrees"))
    reader->has_radians = g_str_equal(keyword, ":radians");
  else if (g_str_equal(keyword, ":fully-specified"))
    reader->is_full = TRUE;
  else if (g_str_equal(keyword, ":samples-per-second") &&
           tr_acclaim_numbers(reader->intake, reader->statements, &rate, 1) == 1)
    tr_intake_set_rate(reader->intake, rate);
}

static void read_statement(Reader *reader, const char *keyword)
{
  TrSource *source = reader->intake->source;
  const TrStatements *statements = reader->statements;
  double frame = 0;
  if (*keyword == ':')
    read_setting(reader, keyword);
  else if (!*tr_statements_rest(reader->statements) && tr_decimal_parse(keyword, &frame))
    start_frame(reader, frame);
  else if (reader->row && *keyword != '\x1A')
    read_bone(reader, keyword);
  /* What is wrong with a last line that has no end is that it was cut. */
  if (source->error && reader->row && statements->at == statements->end &&
      !strchr("\r\n", statements->end[-1])) {
    g_clear_error(&source->error);
    source->has_stopped = FALSE;
    reader->is_cut = TRUE;
  }
}

/* A first frame has none before it to be measured against, but one that is cut has no line end. */
static gboolean lacks_bones(const Reader *reader)
{
  if (reader->intake->n_rows > 1)
    return reader->n_bones < reader->n_bones_before;
  guint n_moving = 0;
  for (guint i = 0; i < reader->skeleton->bones->len; i++)
    n_moving += tr_acclaim_bone(reader->skeleton, i)->n_dofs > 0;
  return reader->n_bones < n_moving && !strchr("\r\n", reader->statements->end[-1]);
}

static void read_frames(TrIntake *intake, const TrAcclaimSkeleton *skeleton)
{
  TrSource *source = intake->source;
  g_autoptr(GBytes) text = tr_text_narrow(source->bytes);
  g_auto(TrStatements) statements = tr_statements_of(text);
  Reader reader = {.intake = intake,
                   .statements = &statements,
                   .skeleton = skeleton,
                   .has_radians = skeleton->has_radians};
  for (const char *keyword = NULL; tr_source_report(source, tr_statements_share(&statements)) &&
                                   (keyword = tr_statements_next(&statements));) {
    source->line = statements.line;
    read_statement(&reader, keyword);
  }
  source->line = reader.frame_line;
  if (reader.row &&
      (reader.is_cut || reader.n_bones == 0 || (reader.is_full && lacks_bones(&reader)))) {
    intake->n_rows--;
    tr_intake_warn_of_cut(intake);
  }
  source->line = 0;
  if (reader.is_stretched)
    tr_source_warn(source, _("The stretching of bones is left out."));
}

void tr_amc_read(TrSource *source)
{
  g_autofree char *name = find_skeleton(source);
  if (!name)
    return;
  const char *shown = source->shown;
  g_autofree char *shown_name = g_filename_display_name(name);
  g_autofree char *shown_both = g_strdup_printf("%s: %s", shown, shown_name);
  g_autoptr(GError) error = NULL;
  g_auto(TrIntake) intake = tr_intake_new(source);
  GBytes *file = intake.capture->skeleton_file = tr_source_load_beside(source, name, &error);
  if (!file) {
    tr_source_fail(source, "%s: %s", shown_name, error->message);
    return;
  }
  source->shown = shown_both;
  g_auto(TrAcclaimSkeleton) skeleton = tr_acclaim_skeleton_read(&intake, file);
  source->shown = shown;
  read_frames(&intake, &skeleton);
  tr_intake_finish(&intake);
}
