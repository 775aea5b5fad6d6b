#include "src/cli/moments.h"
#include "src/cli/sample-capture.h"
#include "src/formats/assets.h"
#include "src/formats/captures.h"
#include "src/headless/loading.h"
#include "src/headless/sampler.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"

enum { FLUSH_BYTES = 1 << 16 };

typedef struct {
  TrSubject subject;
  TrQuat stood_up; /* is taken back, so that a file keeps its own axes */
  double moment;   /* the frame or the time, as it is printed */
  GString *text;
  gboolean cannot_print;
} Sample;

static void sample_clear(Sample *sample)
{
  g_string_free(sample->text, TRUE);
  tr_subject_clear(&sample->subject);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static void add_row(const char *name, TrVec3 at, gpointer data)
{
  Sample *sample = data;
  if (sample->cannot_print)
    return;
  if (tr_length(sample->stood_up.v) > 0)
    at = tr_unrotate(sample->stood_up, at);
  tr_add_sample(sample->text, sample->moment, name, at);
  sample->cannot_print = sample->text->len > FLUSH_BYTES && !tr_print(sample->text);
}

static TrExit print_all(Sample *sample, TrSampled what, guint clip, TrWhen when)
{
  const TrSubject *subject = &sample->subject;
  const double fps = tr_scene_fps(subject->document);
  g_autoptr(TrSampler) sampler = tr_sampler_new(subject, clip);
  g_autoptr(GArray) moments = g_array_new(FALSE, FALSE, sizeof(double));
  const TrExit status =
      tr_begin_samples(when, tr_sampler_last_frame(sampler), moments, sample->text);
  if (status != TR_EXIT_DONE)
    return status;
  for (guint i = 0; i < moments->len; i++) {
    sample->moment = g_array_index(moments, double, i);
    tr_sampler_take(sampler, what, when.frames ? sample->moment / fps : sample->moment, add_row,
                    sample);
    if (sample->cannot_print || !tr_print(sample->text))
      return TR_EXIT_FILE;
  }
  const TrExit own =
      tr_scene_is_timed(subject->document) ? TR_EXIT_DONE : tr_subject_report(subject);
  return sampler->has_trouble ? TR_EXIT_CANNOT_HOLD : own;
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Sample) sample = {.text = g_string_new(NULL)};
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
  const TrSampled sampled = tr_sampled_named(what);
  const gboolean wants_markers = what && g_ascii_strcasecmp(what, "markers") == 0;
  if (sampled == TR_N_SAMPLED && !wants_markers)
    return tr_usage_error(
        _("Say what to print with --what: points, joints, markers, vertices or particles."));
  if (!frames == !times)
    return tr_usage_error(_("Say when with either --frames or --times."));
  const TrWhen when = {frames, times};
  const gboolean is_capture = tr_capture_can_read(sample.subject.path);
  if (wants_markers || (is_capture && sampled == TR_SAMPLED_JOINTS))
    return tr_sample_capture(sample.subject.path, wants_markers, when);
  status = tr_subject_load(&sample.subject);
  if (status != TR_EXIT_DONE)
    return status;
  tr_assembly_solve(sample.subject.assembly);
  tr_subject_dress(&sample.subject);
  if (tr_asset_can_read(sample.subject.path) && !is_capture)
    sample.stood_up =
        tr_record_asset(tr_document_first_of(sample.subject.document, &tr_kind_skin))->stood_up;
  g_autoptr(GError) error = NULL;
  guint played = TR_NONE;
  return tr_subject_can_sample(&sample.subject, sampled, &error) &&
                 tr_subject_find_clip(&sample.subject, clip, &played, &error)
             ? print_all(&sample, sampled, played, when)
             : tr_exit_for(error);
}

const TrCommand tr_command_sample = {
    "sample", N_("FILE"),
    N_("Print points, joints, markers, vertices or particles at some frames or times"), run};
