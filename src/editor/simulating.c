#include "src/editor/simulating.h"

#include "src/editor/gesture.h"
#include "src/editor/job.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/kinds/grab.h"
#include "src/kinds/kinds.h"
#include "src/kinds/timing.h"
#include "src/model/number.h"
#include "src/motion/recording.h"

#include <glib/gi18n-lib.h>

gboolean tr_editor_can_grab(TrEditor *self, guint anchor)
{
  const TrTiming *timing = &self->timing;
  if (!timing->shown || timing->unposed || anchor == TR_NONE || self->mode != TR_EDITOR_POSE ||
      !(self->playing || (timing->frame >= 1 && !timing->is_open)))
    return FALSE;
  return tr_momentum_was_loose(
      tr_player_momentum(timing->player, (guint)fmax(timing->shown->frame, 1)), anchor);
}

/* Short enough to be saved as it is, so that it plays the same from the file. */
static TrVec3 tidied(const TrEditor *self, TrVec3 at)
{
  const double step = pow(10, floor(log10(0.1 / self->camera.scale)));
  double parts[3] = {0};
  for (guint axis = 0; axis < 3; axis++)
    tr_number_parse(tr_number_rounded(step * round(tr_component(at, axis) / step), 12).text,
                    &parts[axis]);
  return tr_vec(parts[0], parts[1], parts[2]);
}

static TrId grabbed_point(const TrEditor *self)
{
  return g_array_index(self->assembly->compiled->point_of, TrId, self->gesture->anchor);
}

static const TrDirector *director_of(const TrEditor *self)
{
  return tr_player_score(self->timing.player)->director;
}

/* Forces act on the solved pose, wherever its actor has been taken. */
static TrVec3 solved_hand(const TrEditor *self)
{
  const TrDirector *director = director_of(self);
  const TrPerformer *performer = tr_director_performer_of(director, grabbed_point(self));
  return tr_presence_take_back(tr_director_presence(director, performer, floor(self->timing.frame)),
                               self->gesture->hand);
}

void tr_editor_begin_grab(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  self->timing.frame = gesture->grab_frame = self->timing.shown->frame;
  gesture->hand = gesture->start;
  tr_player_take_hold(self->timing.player, (guint)gesture->grab_frame, grabbed_point(self),
                      tidied(self, solved_hand(self)));
  self->playing = TRUE;
  tr_editor_notify(self, TR_CHANGED_PLAY);
}

void tr_editor_tick_grab(TrEditor *self, double seconds)
{
  TrTiming *timing = &self->timing;
  const TrGesture *gesture = self->gesture;
  const GArray *places = tr_player_hand(timing->player);
  const TrVec3 last = g_array_index(places, TrVec3, places->len - 1);
  timing->frame = fmin(timing->frame + seconds * tr_scene_fps(self->document), TR_LAST_FRAME);
  const guint n_new = (guint)(floor(timing->frame) - gesture->grab_frame) + 1 - places->len;
  for (guint i = 1; i <= n_new; i++)
    tr_player_move_hand(timing->player,
                        tidied(self, tr_lerp(last, solved_hand(self), (double)i / n_new)));
  if (n_new > 0)
    tr_editor_show_playhead(self);
}

/* The player has the grab already, so the frames that it has worked out stay good. */
void tr_editor_end_grab(TrEditor *self)
{
  const GArray *places = tr_player_hand(self->timing.player);
  const TrId point = grabbed_point(self);
  const double frame =
      self->gesture->grab_frame - tr_director_first_frame(director_of(self), point);
  if (places->len > 1)
    tr_document_add(self->document, tr_grab_new(point, frame, places));
  tr_editor_prune_selection(self);
  tr_editor_commit(self);
}

typedef struct {
  TrRecording *recording;
  guint revision; /* of the scene that it was made from */
  GError *error;
} Baking;

static void free_baking(Baking *baking)
{
  tr_recording_free(baking->recording);
  g_clear_error(&baking->error);
  g_free(baking);
}

static void run_baking(gpointer work, TrProgress *progress)
{
  Baking *baking = work;
  tr_recording_run(baking->recording, progress, &baking->error);
}

static void finish_baking(TrEditor *self, gpointer work)
{
  const Baking *baking = work;
  if (baking->error || tr_document_revision(self->document) != baking->revision ||
      tr_editor_is_dragging(self)) {
    tr_editor_say(
        self, baking->error
                  ? baking->error->message
                  : _("The scene was edited while it was being baked, so it is left as it is."));
    return;
  }
  tr_editor_begin(self);
  const guint n = tr_recording_apply(baking->recording, self->document);
  if (!tr_editor_conclude(self, NULL))
    return;
  tr_editor_open_timeline(self, TRUE);
  g_autofree char *message =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u key now holds what moved by force",
                                  "%u keys now hold what moved by force", n),
                      n);
  tr_editor_say(self, message);
}

gboolean tr_editor_can_bake(const TrEditor *self)
{
  return !self->baking && !self->watch && !self->open_part;
}

void tr_editor_bake(TrEditor *self)
{
  static const TrJobSteps steps = {run_baking, finish_baking, (GDestroyNotify)free_baking};
  tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  Baking *baking = g_new(Baking, 1);
  *baking = (Baking){tr_recording_new(self->base), tr_document_revision(self->document), NULL};
  tr_job_start(self, &self->baking, _("Baking…"), &steps, baking);
  tr_editor_notify(self, TR_CHANGED_SKINS);
}
