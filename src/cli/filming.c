#include "src/cli/filming.h"

#include "src/cli/meter.h"
#include "src/formats/scene.h"
#include "src/kinds/timing.h"
#include "src/skin/clip.h"

#include <signal.h>

TrExit tr_subject_find_clip(const TrSubject *subject, const char *name, guint *clip)
{
  const TrAsset *asset = subject->stage->asset;
  *clip = TR_NONE;
  if (name)
    *clip = tr_clip_find(asset, name);
  else if (asset->clips->len > 0 && !tr_scene_is_timed(subject->document))
    *clip = 0;
  if (*clip != TR_NONE || !name || g_str_equal(name, "none"))
    return TR_EXIT_DONE;
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < asset->clips->len; i++) {
    g_autofree char *title = tr_clip_title(asset, i);
    g_string_append_printf(known, "%s, ", title);
  }
  return tr_usage_error(_("%s has no clip “%s”. Use one of: %snone."), subject->path, name,
                        known->str);
}

/* The `cancelled` of the work under way, which a signal sets to its own number. */
static gint *interruption;

static void on_signal(int number)
{
  g_atomic_int_set(interruption, number);
}

TrExit tr_save_movie(TrMovie *movie, const TrMovieOrder *order, char **trouble)
{
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction before[G_N_ELEMENTS(signals)];
  TrMeter *meter = tr_meter_new(_("Rendering…"));
  interruption = &meter->progress.cancelled;
  for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
    if (sigaction(signals[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
      sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART},
                NULL);
  g_autoptr(GError) error = NULL;
  const gboolean is_saved = tr_movie_save(movie, order, &meter->progress, trouble, &error);
  for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
    sigaction(signals[i], &before[i], NULL);
  const int caught = g_atomic_int_get(interruption);
  tr_meter_free(meter);
  if (caught)
    (void)raise(caught);
  if (error)
    return tr_file_error(error);
  return is_saved ? TR_EXIT_DONE : TR_EXIT_FILE;
}

TrExit tr_subject_report_motion(const TrSubject *subject, const char *trouble)
{
  const TrExit own =
      tr_scene_is_timed(subject->document) ? TR_EXIT_DONE : tr_subject_report(subject);
  if (own != TR_EXIT_DONE || !trouble)
    return own;
  tr_complain("%s: %s", subject->path, trouble);
  return TR_EXIT_CANNOT_HOLD;
}

TrExit tr_subject_save_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                             const char *path)
{
  const gboolean plays = frame > 0 || tr_scene_is_timed(subject->document);
  g_autoptr(TrPlayer) player = plays ? tr_player_new(subject->assembly) : NULL;
  g_autoptr(TrFrame) played = player ? tr_player_frame(player, frame) : NULL;
  g_autoptr(TrStage) stage = played ? tr_frame_stage(played, subject->wardrobe) : NULL;
  still.stage = stage ? stage : subject->stage;
  still.cue = &(TrCue){clip, frame / tr_scene_setting(subject->document, TR_SCENE_FPS)};
  still.particles = played ? played->particles : NULL;
  still.trails = played ? played->trails : NULL;
  still.shows_rig = still.shows_rig && clip == TR_NONE;
  g_autoptr(GError) error = NULL;
  if (!tr_scene_may_replace(subject->document, path, &error) ||
      !tr_still_save(&still, played ? played->assembly : subject->assembly, path, &error))
    return tr_file_error(error);
  g_autofree char *trouble = played && played->trouble
                                 ? g_strdup_printf(_("At frame %u: %s"), frame, played->trouble)
                                 : NULL;
  return tr_subject_report_motion(subject, trouble);
}
