#include "src/editor/timing.h"

#include "src/draw/shot.h"
#include "src/editor/drawers.h"
#include "src/editor/dressing.h"
#include "src/editor/echoes.h"
#include "src/editor/gesture.h"
#include "src/editor/selection.h"
#include "src/kinds/kinds.h"

/* An edit waits longer for its frame, since the figure would be seen to run up to it again. */
enum { SEEK_MILLISECONDS = 40, EDIT_MILLISECONDS = 400, IDLE_MILLISECONDS = 8 };

static gint64 in_milliseconds(guint milliseconds)
{
  return g_get_monotonic_time() + milliseconds * G_TIME_SPAN_MILLISECOND;
}

static void drop_shown(TrEditor *self)
{
  g_clear_pointer(&self->timing.unposed, tr_document_free);
  g_clear_pointer(&self->timing.shown, tr_frame_free);
  self->assembly = self->base;
}

void tr_editor_drop_frames(TrEditor *self)
{
  drop_shown(self);
  tr_editor_forget_echoes(self);
  g_clear_pointer(&self->timing.player, tr_player_free);
}

static void load_frame(TrEditor *self, gint64 deadline)
{
  TrTiming *timing = &self->timing;
  drop_shown(self);
  timing->shown = tr_player_frame(
      timing->player, tr_player_approach(timing->player, floor(timing->frame), deadline));
  self->assembly = timing->shown->assembly;
}

gboolean tr_editor_is_timed(const TrEditor *self)
{
  return tr_scene_is_timed(self->document) ||
         tr_moves_by_force(self->base->state, &self->base->compiled->loading);
}

gboolean tr_editor_only_simulates(const TrEditor *self)
{
  return self->timing.shown && !self->timing.is_open && !tr_scene_is_timed(self->document);
}

static gboolean wants_frames(const TrEditor *self)
{
  return self->mode != TR_EDITOR_BUILD && !self->watch && !self->is_solving &&
         (self->timing.is_open || tr_editor_is_timed(self));
}

void tr_editor_load_frames(TrEditor *self)
{
  tr_editor_drop_frames(self);
  if (!wants_frames(self))
    return;
  self->timing.player = tr_player_new(self->base);
  load_frame(self, in_milliseconds(EDIT_MILLISECONDS));
}

static void show(TrEditor *self)
{
  g_clear_pointer(&self->figure, tr_figure_free);
  self->figure = tr_figure_new(self->assembly);
  tr_editor_restage(self);
  tr_editor_notify(self, TR_CHANGED_POSE | TR_CHANGED_TIMING);
}

void tr_editor_retime(TrEditor *self)
{
  if (!self->timing.shown && !wants_frames(self))
    return;
  tr_editor_load_frames(self);
  show(self);
  tr_editor_notify(self, TR_CHANGED_PLAY);
}

void tr_editor_show_base(TrEditor *self)
{
  if (!self->timing.shown)
    return;
  tr_editor_drop_frames(self);
  show(self);
}

void tr_editor_show_playhead(TrEditor *self)
{
  load_frame(self, in_milliseconds(SEEK_MILLISECONDS));
  if (self->timing.follows_camera && tr_camera_take_shot(&self->camera, self->assembly->document))
    self->keeps_fitted = FALSE;
  show(self);
}

static void leave_build(TrEditor *self)
{
  if (self->mode == TR_EDITOR_BUILD)
    tr_editor_set_mode(self, TR_EDITOR_POSE);
}

void tr_editor_open_timeline(TrEditor *self, gboolean is_open)
{
  tr_editor_cancel_gesture(self);
  tr_editor_finish_edit(self);
  if (is_open)
    tr_editor_close_other_drawers(self, TR_DRAWER_TIMELINE);
  self->timing.is_open = is_open;
  self->playing = FALSE;
  if (is_open)
    leave_build(self);
  tr_editor_retime(self);
  tr_editor_notify(self,
                   TR_CHANGED_TIMING | TR_CHANGED_TOOL | TR_CHANGED_PLAY | TR_CHANGED_CAPTURE);
}

void tr_editor_set_auto_keys(TrEditor *self, gboolean auto_keys)
{
  self->timing.auto_keys = auto_keys;
  tr_editor_notify(self, TR_CHANGED_TIMING | TR_CHANGED_TOOL);
}

void tr_editor_show_onion(TrEditor *self, gboolean shown)
{
  self->timing.shows_onion = shown;
  tr_editor_notify(self, TR_CHANGED_TIMING);
}

void tr_editor_follow_camera(TrEditor *self, gboolean follows)
{
  self->timing.follows_camera = follows;
  if (follows && tr_camera_take_shot(&self->camera, self->assembly->document))
    self->keeps_fitted = FALSE;
  tr_editor_notify(self, TR_CHANGED_TIMING);
}

void tr_editor_go_to_frame(TrEditor *self, double frame)
{
  if (tr_editor_is_dragging(self))
    return;
  leave_build(self);
  tr_editor_show_clip(self, TR_NONE);
  self->timing.frame = CLAMP(round(frame), 0, TR_LAST_FRAME);
  if (self->timing.shown)
    tr_editor_show_playhead(self);
  tr_editor_notify(self, TR_CHANGED_TIMING | TR_CHANGED_PLAY);
}

static gint compare_frames(gconstpointer a, gconstpointer b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

GArray *tr_editor_key_frames(const TrEditor *self, TrId target)
{
  GArray *frames = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(TrDirector) director = tr_director_new(self->document);
  TR_FOREACH_RECORD (key, self->document)
    if (key->kind == &tr_kind_key && !key->values[TR_KEY_CLIP].is_set &&
        (target == TR_NONE || key->operands[0] == target))
      g_array_append_vals(
          frames,
          &(double){tr_director_key_origin(director, key) + tr_record_number(key, TR_KEY_FRAME)},
          1);
  g_array_sort(frames, compare_frames);
  return frames;
}

void tr_editor_go_to_key(TrEditor *self, int direction)
{
  const TrRecord *selected = tr_editor_sole_selected(self);
  g_autoptr(GArray) own = tr_editor_key_frames(self, selected ? selected->id : TR_NONE);
  g_autoptr(GArray) frames = own->len > 0 ? g_array_ref(own) : tr_editor_key_frames(self, TR_NONE);
  for (guint i = 0; i < frames->len; i++) {
    const double frame =
        round(g_array_index(frames, double, direction > 0 ? i : frames->len - 1 - i));
    if (direction * (frame - floor(self->timing.frame)) > 0) {
      self->playing = FALSE;
      tr_editor_go_to_frame(self, frame);
      return;
    }
  }
}

TrLoop tr_editor_loop(const TrEditor *self)
{
  const double start = tr_scene_setting(self->document, TR_SCENE_START);
  const double end = self->timing.player ? tr_player_film_end(self->timing.player)
                                         : tr_scene_setting(self->document, TR_SCENE_END);
  return (TrLoop){start, fmax(start, end)};
}

static gboolean lags(const TrEditor *self)
{
  return self->timing.shown->frame != floor(self->timing.frame);
}

void tr_editor_stop_at_playhead(TrEditor *self)
{
  if (!self->timing.shown)
    return;
  if (self->playing) {
    self->playing = FALSE;
    self->timing.frame = self->timing.shown->frame;
    tr_editor_notify(self, TR_CHANGED_PLAY);
  } else if (lags(self)) {
    load_frame(self, G_MAXINT64);
    show(self);
  }
}

gboolean tr_editor_frames_want_ticks(const TrEditor *self)
{
  return self->playing || lags(self) || tr_editor_lacks_echoes(self);
}

void tr_editor_tick_frames(TrEditor *self, double seconds)
{
  TrTiming *timing = &self->timing;
  if (self->playing && !lags(self)) {
    const TrLoop loop = tr_editor_loop(self);
    timing->frame += seconds * tr_scene_fps(self->document);
    if (timing->frame < loop.start || timing->frame >= loop.end + 1)
      timing->frame = loop.start;
  }
  if (lags(self))
    tr_editor_show_playhead(self);
  else if (!self->playing)
    tr_editor_make_echoes(self, in_milliseconds(IDLE_MILLISECONDS));
}

const TrRecord *tr_editor_shown_record(const TrEditor *self, TrId id)
{
  const TrRecord *shown = tr_document_get(self->assembly->document, id);
  return shown ? shown : tr_document_get(self->document, id);
}
