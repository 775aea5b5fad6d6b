#include "src/cli/filming.h"
#include "src/cli/moments.h"
#include "src/cli/sample-capture.h"
#include "src/formats/assets.h"
#include "src/formats/captures.h"
#include "src/kinds/kinds.h"
#include "src/kinds/skeleton.h"
#include "src/model/names.h"
#include "src/model/number.h"
#include "src/motion/player.h"
#include "src/skin/clip.h"
#include "src/skin/stage-pose.h"

enum { FLUSH_BYTES = 1 << 16 };

typedef struct {
  TrSubject subject;
  TrCue cue;
  TrQuat stood_up; /* is taken back, so that a file keeps its own axes */
  TrPlayer *player;
  TrFrame *frame;
  TrStage *stage;       /* of the frame */
  gboolean has_trouble; /* some frame has had */
  double moment;        /* the frame or the time, as it is printed */
  GString *text;
} Sample;

static void sample_clear(Sample *sample)
{
  g_clear_pointer(&sample->stage, tr_stage_free);
  g_clear_pointer(&sample->frame, tr_frame_free);
  g_clear_pointer(&sample->player, tr_player_free);
  g_string_free(sample->text, TRUE);
  tr_subject_clear(&sample->subject);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* Its cells are empty while the record's actor is not seen. */
static void add_row(const Sample *sample, TrId id, const char *name, TrVec3 at)
{
  if (!tr_blocking_presence(sample->frame->assembly->blocking, id).is_seen)
    at.x = NAN;
  if (tr_length(sample->stood_up.v) > 0)
    at = tr_unrotate(sample->stood_up, at);
  tr_add_sample(sample->text, sample->moment, name, at);
}

static void add_anchor(const Sample *sample, const TrRecord *record, guint anchor)
{
  const TrSubject *subject = &(TrSubject){.assembly = sample->frame->assembly};
  g_autofree char *name = tr_record_reference(record);
  const TrVec3 solved =
      tr_vec(tr_subject_coordinate(subject, anchor, 0), tr_subject_coordinate(subject, anchor, 1),
             tr_subject_coordinate(subject, anchor, 2));
  const TrPresence presence = tr_blocking_presence(subject->assembly->blocking, record->id);
  const TrVec3 at = tr_presence_show(presence, solved);
  /* A quarter turn leaves rounding errors where there should be zeros. */
  add_row(sample, record->id, name,
          presence.turn.w == 1 ? at
                               : tr_vector_tidy(at, tr_length(at) + tr_length(presence.shift)));
}

static gboolean print_points(const Sample *sample)
{
  TR_FOREACH_RECORD (record, sample->subject.document)
    if (record->kind->provides == TR_SLOT_POINT)
      add_anchor(sample, record, tr_assembly_anchor(sample->subject.assembly, record->id));
  return TRUE;
}

static gboolean print_joints(const Sample *sample)
{
  const TrSubject *subject = &sample->subject;
  TR_FOREACH_RECORD (record, subject->document) {
    if (!tr_record_is_bone(record))
      continue;
    if (sample->cue.clip == TR_NONE && sample->frame->accents->len == 0) {
      add_anchor(sample, record, tr_assembly_anchor(subject->assembly, record->operands[0]));
      continue;
    }
    g_autofree char *name = tr_record_reference(record);
    /* The bones are the first carriers, in the same order. */
    add_row(sample, record->id, name,
            tr_stage_head(sample->stage, tr_assembly_bone(subject->assembly, record->id)));
  }
  return TRUE;
}

/* Of the first skin that has weights, or else of the first skin. */
static const TrPiece *first_piece(const TrStage *stage)
{
  const TrPiece *first = NULL;
  for (guint i = 0; i < stage->pieces->len; i++) {
    const TrPiece *piece = tr_stage_piece(stage, i);
    const gboolean is_skinned = tr_asset_node(stage->asset, piece->node)->armature != TR_NONE;
    const gboolean first_is =
        first && tr_asset_node(stage->asset, first->node)->armature != TR_NONE;
    if (!first || is_skinned > first_is || (is_skinned == first_is && piece->skin < first->skin))
      first = piece;
  }
  return first;
}

static gboolean print_vertices(const Sample *sample)
{
  tr_stage_deform(sample->stage);
  const TrPiece *piece = first_piece(sample->stage);
  for (guint v = 0; v < piece->surface->n_listed; v++) {
    char name[16];
    g_snprintf(name, sizeof name, "%u", v);
    add_row(sample, piece->skin, name, tr_widen(piece->positions[v]));
    if (sample->text->len > FLUSH_BYTES && !tr_print(sample->text))
      return FALSE;
  }
  return TRUE;
}

static gboolean print_particles(const Sample *sample)
{
  const TrParticles *particles = sample->frame->particles;
  for (guint i = 0; particles && i < particles->sprays->len; i++) {
    const TrSpray *spray = tr_particles_spray(particles, i);
    g_autofree char *emitter =
        tr_record_reference(tr_document_get(sample->frame->assembly->document, spray->emitter.id));
    for (guint k = 0; k < spray->n; k++) {
      g_autofree char *name = g_strdup_printf("%s.%u", emitter, spray->particles[k].number);
      add_row(sample, TR_NONE, name, spray->particles[k].at);
      if (sample->text->len > FLUSH_BYTES && !tr_print(sample->text))
        return FALSE;
    }
  }
  return TRUE;
}

typedef gboolean (*Printer)(const Sample *sample);

static Printer printer_for(const char *what)
{
  static const struct {
    const char *keyword;
    Printer print;
  } printers[] = {{"points", print_points},
                  {"joints", print_joints},
                  {"vertices", print_vertices},
                  {"particles", print_particles}};
  for (guint i = 0; what && i < G_N_ELEMENTS(printers); i++)
    if (g_ascii_strcasecmp(what, printers[i].keyword) == 0)
      return printers[i].print;
  return NULL;
}

static void go_to(Sample *sample, double seconds, gboolean needs_stage)
{
  const TrSubject *subject = &sample->subject;
  g_clear_pointer(&sample->stage, tr_stage_free);
  g_clear_pointer(&sample->frame, tr_frame_free);
  sample->frame = tr_player_frame(sample->player, seconds * tr_scene_fps(subject->document));
  if (sample->frame->trouble && !sample->has_trouble)
    tr_complain(_("%s: At frame %g: %s"), subject->path, sample->frame->frame,
                sample->frame->trouble);
  sample->has_trouble |= sample->frame->trouble != NULL;
  if (!needs_stage)
    return;
  sample->stage = tr_frame_stage(sample->frame, subject->wardrobe);
  sample->cue.seconds = seconds;
  if (sample->cue.clip != TR_NONE)
    tr_stage_pose(sample->stage, sample->frame->assembly->state, sample->cue);
}

static TrExit print_all(Sample *sample, Printer print, TrWhen when)
{
  const TrSubject *subject = &sample->subject;
  const double fps = tr_scene_fps(subject->document);
  sample->player = tr_player_new(subject->assembly);
  const double length =
      sample->cue.clip == TR_NONE
          ? tr_player_last_frame(sample->player) / fps
          : tr_clip_seconds(tr_asset_clip(subject->stage->asset, sample->cue.clip));
  g_autoptr(GArray) moments = g_array_new(FALSE, FALSE, sizeof(double));
  const TrExit status = tr_begin_samples(when, ceil(length * fps - 1e-3), moments, sample->text);
  if (status != TR_EXIT_DONE)
    return status;
  for (guint i = 0; i < moments->len; i++) {
    sample->moment = g_array_index(moments, double, i);
    go_to(sample, when.frames ? sample->moment / fps : sample->moment, print != print_points);
    if (!print(sample) || !tr_print(sample->text))
      return TR_EXIT_FILE;
  }
  const TrExit own =
      tr_scene_is_timed(subject->document) ? TR_EXIT_DONE : tr_subject_report(subject);
  return sample->has_trouble ? TR_EXIT_CANNOT_HOLD : own;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Sample) sample = {.cue = TR_NO_CUE, .text = g_string_new(NULL)};
  g_autofree char *what = NULL;
  g_autofree char *frames = NULL;
  g_autofree char *times = NULL;
  g_autofree char *clip = NULL;
  const GOptionEntry options[] = {
      {"what", 0, 0, G_OPTION_ARG_STRING, &what,
       N_("points, joints, markers, vertices or particles"), N_("WHAT")},
      {"frames", 0, 0, G_OPTION_ARG_STRING, &frames, N_("Such as 0,5,10 or 0-99 or all"),
       N_("LIST")},
      {"times", 0, 0, G_OPTION_ARG_STRING, &times, N_("In seconds, instead of frames"), N_("LIST")},
      {"clip", 0, 0, G_OPTION_ARG_STRING, &clip,
       N_("A name, an index, or none for the scene’s pose; the first by default"), N_("NAME")},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  TrExit status = tr_subject_parse(&sample.subject, context, arguments);
  if (status != TR_EXIT_DONE)
    return status;
  const Printer print = printer_for(what);
  const gboolean wants_markers = what && g_ascii_strcasecmp(what, "markers") == 0;
  if (!print && !wants_markers)
    return tr_usage_error(
        _("Say what to print with --what: points, joints, markers, vertices or particles."));
  if (!frames == !times)
    return tr_usage_error(_("Say when with either --frames or --times."));
  const TrWhen when = {frames, times};
  const gboolean is_capture = tr_capture_can_read(sample.subject.path);
  if (wants_markers || (is_capture && print == print_joints))
    return tr_sample_capture(sample.subject.path, wants_markers, when);
  status = tr_subject_load(&sample.subject);
  if (status != TR_EXIT_DONE)
    return status;
  tr_assembly_solve(sample.subject.assembly);
  tr_subject_dress(&sample.subject);
  if (tr_asset_can_read(sample.subject.path) && !is_capture)
    sample.stood_up =
        tr_record_asset(tr_document_first_of(sample.subject.document, &tr_kind_skin))->stood_up;
  if (print == print_vertices && !first_piece(sample.subject.stage)) {
    tr_complain(_("%s: It has no mesh, so there are no vertices to print."), sample.subject.path);
    return TR_EXIT_FILE;
  }
  if (print == print_particles &&
      !tr_document_first_of(sample.subject.document, &tr_kind_emitter)) {
    tr_complain(_("%s: It has no emitter, so there are no particles to print."),
                sample.subject.path);
    return TR_EXIT_FILE;
  }
  status = tr_subject_find_clip(&sample.subject, clip, &sample.cue.clip);
  return status == TR_EXIT_DONE ? print_all(&sample, print, when) : status;
}

const TrCommand tr_command_sample = {
    "sample", N_("FILE"),
    N_("Print points, joints, markers, vertices or particles at some frames or times"), run};
