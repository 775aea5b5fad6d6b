#include "src/headless/filming.h"

#include "src/formats/scene.h"
#include "src/headless/verdict.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"

#include <glib/gi18n-lib.h>

/* A scene held at one frame, to be drawn. */
typedef struct {
  TrStill still;
  TrCue cue;
  const TrAssembly *assembly;
  TrFrame *played; /* these three may be NULL */
  TrStage *stage;
  char *trouble;
} Sitting;

static void sitting_clear(Sitting *sitting)
{
  g_clear_pointer(&sitting->stage, tr_stage_free);
  g_clear_pointer(&sitting->played, tr_frame_free);
  g_free(sitting->trouble);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sitting, sitting_clear)

static void sit(Sitting *sitting, const TrSubject *subject, guint frame, guint clip)
{
  TrStill *still = &sitting->still;
  sitting->cue = (TrCue){clip, frame / tr_scene_fps(subject->document)};
  sitting->assembly = subject->assembly;
  still->cue = &sitting->cue;
  still->stage = subject->stage;
  still->shows_rig = still->shows_rig && clip == TR_NONE;
  if (frame == 0 && !tr_scene_is_timed(subject->document))
    return;
  g_autoptr(TrPlayer) player = tr_player_new(subject->assembly);
  const TrFrame *played = sitting->played = tr_player_frame(player, frame);
  sitting->assembly = played->assembly;
  still->stage = sitting->stage = tr_frame_stage(played, subject->wardrobe);
  still->particles = played->particles;
  still->trails = played->trails;
  if (played->trouble)
    sitting->trouble = g_strdup_printf(_("At frame %u: %s"), frame, played->trouble);
}

gboolean tr_subject_paint_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                                cairo_t *cr, GError **error)
{
  g_auto(Sitting) sitting = {.still = still};
  sit(&sitting, subject, frame, clip);
  tr_still_paint(&sitting.still, sitting.assembly, cr);
  return tr_subject_held_in_motion(subject, sitting.trouble, error);
}

gboolean tr_subject_save_still(const TrSubject *subject, TrStill still, guint frame, guint clip,
                               const char *path, GError **error)
{
  g_auto(Sitting) sitting = {.still = still};
  sit(&sitting, subject, frame, clip);
  return tr_scene_may_replace(subject->document, path, error) &&
         tr_still_save(&sitting.still, sitting.assembly, path, error) &&
         tr_subject_held_in_motion(subject, sitting.trouble, error);
}

gboolean tr_subject_save_movie(const TrSubject *subject, TrMovie *movie, const TrMovieOrder *order,
                               GError **error)
{
  g_autofree char *trouble = NULL;
  TrProgress *progress = tr_subject_begin(subject, _("Rendering…"), TR_WORK_WITH_DRAFTS);
  const gboolean is_saved = tr_movie_save(movie, order, progress, &trouble, error);
  tr_subject_end(subject, progress);
  return is_saved && tr_subject_held_in_motion(subject, trouble, error);
}
