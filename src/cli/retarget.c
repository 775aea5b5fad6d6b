#include "src/cli/motion-file.h"
#include "src/formats/bone-map.h"
#include "src/formats/scene-capture.h"
#include "src/formats/scene.h"
#include "src/formats/text.h"
#include "src/kinds/kinds.h"
#include "src/model/error.h"
#include "src/model/evaluate.h"
#include "src/model/links.h"
#include "src/model/number.h"
#include "src/motion/keys.h"
#include "src/motion/reduce.h"

typedef struct {
  TrSubject subject;
  const char *motion;
  char *output, *map, *saved_map, *fps, *keys;
  GStrv settings;
  gboolean plants_feet;
  double rate, tolerance; /* NAN if not given */
  TrId capture;
} Retarget;

static void retarget_clear(Retarget *retarget)
{
  tr_subject_clear(&retarget->subject);
  g_free(retarget->output);
  g_free(retarget->map);
  g_free(retarget->saved_map);
  g_free(retarget->fps);
  g_free(retarget->keys);
  g_strfreev(retarget->settings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Retarget, retarget_clear)

/* So that it is stood up, but not turned to face the viewer. */
static void keep_heading(TrDocument *document, TrId id)
{
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, id), NULL);
  if (!feed || feed->record->values[TR_CAPTURE_FACING].is_set)
    return;
  TrRecord *record = tr_record_copy(feed->record);
  tr_record_set_number(record, TR_CAPTURE_FACING,
                       tr_capture_choice_of_axis(tr_plain_facing(feed->treatment.bearing.up)));
  tr_document_replace(document, record);
}

/* The motion takes the place of its strips and its range. Its keys stay on top. */
static void clear_stage(TrDocument *document)
{
  g_autoptr(GArray) strips = tr_indices_new();
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *record = tr_document_get(document, id);
    if (record && record->kind == &tr_kind_strip)
      tr_indices_add(strips, id);
    else if (tr_record_is_capture(record))
      keep_heading(document, id);
  }
  tr_document_remove(document, tr_indices_of(strips));
}

static void set_rate(TrDocument *document, double rate)
{
  const double stretch = rate / tr_scene_fps(document);
  tr_scene_set_setting(document, TR_SCENE_FPS, rate);
  for (TrId id = 0; id < tr_document_n_ids(document); id++) {
    const TrRecord *old = tr_document_get(document, id);
    if (!old || (old->kind != &tr_kind_key && old->kind != &tr_kind_scene))
      continue;
    TrRecord *record = tr_record_copy(old);
    for (guint field = TR_SCENE_START; old->kind == &tr_kind_scene && field <= TR_SCENE_HOLD;
         field++)
      tr_record_unset(record, field);
    if (old->kind == &tr_kind_key && stretch != 1) {
      tr_record_set_number(record, TR_KEY_FRAME, tr_record_number(old, TR_KEY_FRAME) * stretch);
      tr_key_stretch_handles(record, stretch);
    }
    tr_document_replace(document, record);
  }
}

static gboolean apply_setting(TrDocument *document, TrId id, const char *setting, GError **error)
{
  g_auto(GStrv) words = g_strsplit(setting, "=", 2);
  if (g_strv_length(words) != 2)
    return tr_fail(error, _("Write it as FIELD=VALUE, such as mirror=on."));
  const guint field = tr_kind_require_field(&tr_kind_capture, g_strstrip(words[0]), error);
  g_autoptr(TrRecord) record = tr_record_copy(tr_document_get(document, id));
  if (field == TR_CAPTURE_FILE)
    return tr_fail(error, _("The file is the second argument."));
  if (field == TR_NONE || !tr_record_parse_field(record, field, g_strstrip(words[1]), error))
    return FALSE;
  tr_document_replace(document, g_steal_pointer(&record));
  TrId culprit = TR_NONE;
  return tr_document_resolve_links(document, id, error) &&
         tr_document_evaluate(document, &culprit, error);
}

static TrExit add_motion(Retarget *retarget)
{
  TrDocument *document = retarget->subject.document;
  g_autoptr(TrAsset) asset = tr_load_motion(retarget->motion, TRUE);
  if (!asset)
    return TR_EXIT_FILE;
  clear_stage(document);
  const TrId id = retarget->capture = tr_scene_add_capture(document, retarget->motion, asset);
  tr_scene_add_namesake_tracks(document, id);
  tr_scene_switch_capture(document, id, TR_CAPTURE_FOOT_LOCK, retarget->plants_feet);
  g_autoptr(GError) error = NULL;
  for (GStrv setting = retarget->settings; setting && *setting; setting++)
    if (!apply_setting(document, id, *setting, &error))
      return tr_usage_error("--set %s: %s", *setting, error->message);
  keep_heading(document, id);
  tr_scene_attach_feet(document, id);
  if (tr_scene_free_feet(document, id))
    tr_complain(_("%s: Foot lock takes the place of the pins on its feet."),
                retarget->subject.path);
  g_autoptr(TrFeed) feed = tr_feed_new(document, tr_document_get(document, id), &error);
  g_prefix_error(&error, "%s: ", retarget->motion);
  if (!feed)
    return tr_file_error(error);
  set_rate(document, isnan(retarget->rate) ? feed->capture->rate : retarget->rate);
  return !retarget->map || tr_bone_map_load(document, id, retarget->map, &error)
             ? TR_EXIT_DONE
             : tr_file_error(error);
}

static TrExit report_map(const Retarget *retarget)
{
  const TrDocument *document = retarget->subject.document;
  g_autoptr(TrFeed) feed =
      tr_feed_new(document, tr_document_get(document, retarget->capture), NULL);
  g_autofree char *map = tr_bone_map_write(feed);
  g_autofree char *complaint = tr_feed_complaint(feed, feed->record);
  g_autoptr(GError) error = NULL;
  if (retarget->saved_map && !(tr_scene_may_replace(document, retarget->saved_map, &error) &&
                               tr_file_save(retarget->saved_map, map, strlen(map), &error)))
    return tr_file_error(error);
  if (feed->puppet.sticks.n > 0)
    tr_complain("%s", g_strchomp(map));
  if (!tr_feed_is_followed(feed) && !tr_document_first_of(document, &tr_kind_bone))
    tr_complain(_("%s: It has no bones for the motion to move."), retarget->subject.path);
  else if (complaint)
    tr_complain("%s: %s", retarget->motion, complaint);
  if (tr_feed_is_overruled(feed))
    tr_complain(_("%s: Its own keys stay on top of the motion."), retarget->subject.path);
  return tr_feed_is_followed(feed) ? TR_EXIT_DONE : TR_EXIT_FILE;
}

/* Keys take the place of the capture, and of any that were on the same fields. */
static TrExit reduce(const Retarget *retarget)
{
  TrDocument *document = retarget->subject.document;
  g_autoptr(GArray) reels = tr_reels_of(document);
  g_autoptr(GArray) strips = tr_strips_of(document, reels);
  const TrStrip *strip = &g_array_index(strips, TrStrip, 0);
  g_autoptr(GArray) added = tr_indices_new();
  tr_reel_load(strip->reel, retarget->subject.assembly);
  if (!tr_strip_add_keys(document, strip, retarget->tolerance, added))
    return tr_usage_error(_("The motion would make too many keys. Lower --fps, or --set last=."));
  tr_keys_prevail(document, tr_indices_of(added));
  tr_document_remove(document, (TrIndices){(TrId[]){strip->record, retarget->capture}, 2});
  return TR_EXIT_DONE;
}

static TrExit read_arguments(Retarget *retarget, GStrv files)
{
  if (g_strv_length(files) != 2 || !retarget->output)
    return tr_usage_error(_("Name the character, the motion, and with -o the file to write."));
  retarget->subject.path = g_strdup(files[0]);
  retarget->motion = files[1];
  if (retarget->fps && !(tr_number_parse(retarget->fps, &retarget->rate) &&
                         retarget->rate >= TR_LEAST_RATE && retarget->rate <= TR_GREATEST_RATE))
    return tr_usage_error(_("--fps takes a number of frames a second, such as 30."));
  if (retarget->keys &&
      !(tr_number_parse(retarget->keys, &retarget->tolerance) && retarget->tolerance >= 0))
    return tr_usage_error(_("--keys takes a number of degrees, such as 1.5."));
  return tr_check_output(retarget->output);
}

static TrExit run(GOptionContext *context, GStrv *arguments)
{
  g_auto(Retarget) retarget = {.plants_feet = TRUE, .rate = NAN, .tolerance = NAN};
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &retarget.output,
       N_("A scene, a model, a capture or a film"), N_("OUT")},
      {"map", 0, 0, G_OPTION_ARG_FILENAME, &retarget.map,
       N_("Rows of bone,joint that overrule the automatic map"), N_("CSV")},
      {"save-map", 0, 0, G_OPTION_ARG_FILENAME, &retarget.saved_map,
       N_("Write the map that is used"), N_("CSV")},
      {"no-foot-lock", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &retarget.plants_feet,
       N_("Only copy the limbs’ directions"), NULL},
      {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &retarget.settings,
       N_("Of the capture: first, last, smooth, mirror, loop, in_place, up and so on"),
       N_("FIELD=VALUE")},
      {"fps", 0, 0, G_OPTION_ARG_STRING, &retarget.fps, N_("Resample; the motion’s own by default"),
       N_("RATE")},
      {"keys", 0, 0, G_OPTION_ARG_STRING, &retarget.keys,
       N_("Reduce it to keys that stray by no more than this"), N_("DEGREES")},
      {0}};
  g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
  GStrv files = NULL;
  TrExit status = tr_parse_options(context, arguments, &files);
  if (status == TR_EXIT_DONE)
    status = read_arguments(&retarget, files);
  if (status == TR_EXIT_DONE)
    status = tr_subject_load(&retarget.subject);
  if (status == TR_EXIT_DONE)
    status = add_motion(&retarget);
  if (status == TR_EXIT_DONE)
    status = report_map(&retarget);
  if (status == TR_EXIT_DONE && retarget.keys)
    status = reduce(&retarget);
  if (status != TR_EXIT_DONE)
    return status;
  tr_assembly_rebuild(retarget.subject.assembly);
  return tr_subject_write(&retarget.subject, retarget.output);
}

const TrCommand tr_command_retarget = {"retarget", N_("CHARACTER MOTION"),
                                       N_("Make a character move as a capture or a clip does"),
                                       run};
