#include "src/editor/transport.h"

#include "src/editor/commands.h"
#include "src/editor/dressing.h"
#include "src/editor/selection.h"
#include "src/editor/simulating.h"
#include "src/editor/timing.h"
#include "src/editor/tools.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"

#include <glib/gi18n-lib.h>

enum { FRAME_MILLISECONDS = 25 };

static gboolean has_speed(const TrEditor *self)
{
  for (guint i = 0; i < self->gangs->len; i++)
    if (!g_array_index(self->gangs, TrGang, i).idle)
      return TRUE;
  return FALSE;
}

static gboolean is_locked(const TrEditor *self)
{
  for (guint i = 0; self->diagnosis && i < self->travel->spans->len; i++) {
    const TrSpan *span = &g_array_index(self->travel->spans, TrSpan, i);
    if (span->greatest - span->least > 1e-4 * fmax(fabs(span->greatest), 1))
      return FALSE;
  }
  return self->diagnosis != NULL;
}

void tr_editor_set_playing(TrEditor *self, gboolean playing)
{
  if (playing && !self->watch && self->mode == TR_EDITOR_BUILD && tr_editor_is_timed(self))
    tr_editor_set_mode(self, TR_EDITOR_POSE);
  if (playing && !self->watch && self->gangs->len == 0 && !tr_editor_shows_clip(self) &&
      !self->timing.shown)
    tr_editor_show_clip(self, 0);
  const gboolean drives = playing && !tr_editor_shows_clip(self) && !self->timing.shown;
  self->timing.frame = floor(self->timing.frame);
  if (self->watch)
    tr_watch_set_playing(self->watch, playing);
  else if (drives && !has_speed(self))
    tr_editor_say(self, self->gangs->len > 0 ? _("Give a driver a speed to play")
                                             : _("Add a motor to play: press M and click a bar"));
  else if (drives && is_locked(self))
    tr_editor_say(self, _("The driver is locked: the other constraints leave it no freedom"));
  else
    self->playing = playing;
  tr_editor_notify(self, TR_CHANGED_PLAY | TR_CHANGED_WATCH | TR_CHANGED_POSE);
}

gboolean tr_editor_is_playing(const TrEditor *self)
{
  return self->watch ? self->watch->playing : self->playing;
}

static gboolean runs_frames(const TrEditor *self)
{
  return self->timing.shown && !tr_editor_shows_clip(self);
}

gboolean tr_editor_wants_ticks(const TrEditor *self)
{
  if (tr_editor_is_dragging(self))
    return self->gesture->lags || self->gesture->stage == TR_GESTURE_GRAB;
  return tr_editor_is_playing(self) || (runs_frames(self) && tr_editor_frames_want_ticks(self)) ||
         self->pending.text || !isnan(self->scrub_goal);
}

static guint scrubbed_gang(const TrEditor *self)
{
  const TrRecord *selected = tr_editor_sole_selected(self);
  const TrDriver *driver = selected ? tr_assembly_driver(self->assembly, selected->id) : NULL;
  for (guint i = 0; driver && i < self->gangs->len; i++)
    if (g_array_index(self->gangs, TrGang, i).island ==
        self->assembly->state->system->constraint_island[driver->constraint])
      return i;
  return 0;
}

TrScrubber tr_editor_scrubber(const TrEditor *self)
{
  const guint index = scrubbed_gang(self);
  if (self->timing.shown || index >= self->gangs->len || !self->travel ||
      self->travel->spans->len != self->gangs->len)
    return (TrScrubber){0};
  const TrGang *gang = &g_array_index(self->gangs, TrGang, index);
  return (TrScrubber){tr_document_get(self->document, tr_gang_lead(gang)->record),
                      g_array_index(self->travel->spans, TrSpan, index),
                      tr_gang_position(gang, self->assembly->state)};
}

static void scrub_toward_goal(TrEditor *self)
{
  const gint64 start = tr_editor_start_clock(self, FRAME_MILLISECONDS);
  TrGang *gang = &g_array_index(self->gangs, TrGang, self->scrub_gang);
  if (tr_gang_move_to(gang, self->assembly->state, self->scrub_goal).outcome != TR_MOVE_INTERRUPTED)
    self->scrub_goal = NAN;
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE | TR_CHANGED_PLAY);
}

void tr_editor_scrub(TrEditor *self, double fraction)
{
  if (tr_editor_shows_clip(self)) {
    self->playing = FALSE;
    self->skins->cue.seconds = fraction * tr_editor_clip_seconds(self);
    tr_editor_notify(self, TR_CHANGED_POSE | TR_CHANGED_PLAY);
    return;
  }
  if (runs_frames(self)) {
    const TrLoop loop = tr_editor_loop(self);
    self->playing = FALSE;
    tr_editor_go_to_frame(self, loop.start + fraction * (loop.end - loop.start));
    return;
  }
  const TrScrubber scrubber = tr_editor_scrubber(self);
  if (!scrubber.driver || self->is_solving || tr_editor_is_dragging(self))
    return;
  self->playing = FALSE;
  self->scrub_gang = scrubbed_gang(self);
  self->scrub_goal = tr_span_position(&scrubber.span, fraction, scrubber.position);
  scrub_toward_goal(self);
  if (scrubber.span.has_limit && (fraction <= 0 || fraction >= 1)) {
    const double limit = tr_span_position(&scrubber.span, fraction, 0) /
                         tr_unit_factor(scrubber.driver->kind->fields[0].unit);
    g_autofree char *message = tr_describe_limit(self->document, scrubber.driver->id, 0, limit);
    tr_editor_say(self, message);
  }
}

/* A lone motor that goes round and round starts each cycle from 0 again. */
static void forget_cycles(TrEditor *self)
{
  TrState *state = self->assembly->state;
  for (guint i = 0; self->diagnosis && i < self->gangs->len; i++) {
    const TrGang *gang = &g_array_index(self->gangs, TrGang, i);
    const TrSpan *span = &g_array_index(self->travel->spans, TrSpan, i);
    double *value = &state->values[tr_driver_value(tr_gang_lead(gang), state)];
    if (span->turns && gang->drivers->len == 1)
      *value -= span->greatest * floor(*value / span->greatest);
  }
}

static void run_drivers(TrEditor *self, double seconds)
{
  if (self->is_solving)
    return;
  const gint64 start = tr_editor_start_clock(self, FRAME_MILLISECONDS);
  for (guint i = 0; i < self->gangs->len; i++)
    tr_gang_play(&g_array_index(self->gangs, TrGang, i), self->assembly->state, seconds);
  forget_cycles(self);
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE);
}

static void run(TrEditor *self, double seconds)
{
  if (!tr_editor_shows_clip(self)) {
    run_drivers(self, seconds);
    return;
  }
  const double length = tr_editor_clip_seconds(self);
  const double time = self->skins->cue.seconds + seconds;
  self->skins->cue.seconds = length > 0 ? time - length * floor(time / length) : 0;
  tr_editor_notify(self, TR_CHANGED_POSE);
}

void tr_editor_step(TrEditor *self, int frames)
{
  if (tr_editor_is_dragging(self))
    return;
  self->playing = FALSE;
  if (self->watch)
    tr_editor_seek_iteration(self, floor(self->watch->position) + frames);
  else if (runs_frames(self))
    tr_editor_go_to_frame(self, floor(self->timing.frame) + frames);
  else
    run(self, frames / tr_scene_fps(self->document));
}

void tr_editor_tick(TrEditor *self, double seconds)
{
  if (self->gesture->stage == TR_GESTURE_GRAB) {
    tr_editor_tick_grab(self, seconds * self->speed);
  } else if (self->gesture->stage == TR_GESTURE_SLIDE) {
    tr_tool_readout.move(self);
  } else if (tr_editor_is_dragging(self)) {
    if (!self->skin_tool)
      tr_tool_select.move(self);
  } else if (self->pending.text) {
    tr_editor_continue_edit(self);
  } else if (!isnan(self->scrub_goal)) {
    scrub_toward_goal(self);
  } else if (self->watch) {
    tr_watch_play(self->watch, seconds * self->pace);
    tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY);
  } else if (runs_frames(self)) {
    tr_editor_tick_frames(self, seconds * self->speed);
  } else if (self->playing) {
    run(self, seconds * self->speed);
  }
}
