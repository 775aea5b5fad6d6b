#include "src/editor/transport.h"

#include "src/editor/commands.h"
#include "src/editor/selection.h"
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

void tr_editor_set_playing(TrEditor *self, gboolean playing)
{
  if (self->watch)
    tr_watch_set_playing(self->watch, playing);
  else if (playing && !has_speed(self))
    tr_editor_say(self, self->gangs->len > 0 ? _("Give a driver a speed to play")
                                             : _("Add a motor to play: press M and click a bar"));
  else
    self->playing = playing;
  tr_editor_notify(self, TR_CHANGED_PLAY | TR_CHANGED_WATCH | TR_CHANGED_POSE);
}

gboolean tr_editor_is_playing(const TrEditor *self)
{
  return self->watch ? self->watch->playing : self->playing;
}

gboolean tr_editor_wants_ticks(const TrEditor *self)
{
  if (tr_editor_is_dragging(self))
    return self->gesture->lags;
  return tr_editor_is_playing(self) || self->pending.text || !isnan(self->scrub_goal);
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
  if (index >= self->gangs->len || !self->travel || self->travel->spans->len != self->gangs->len)
    return (TrScrubber){0};
  const TrGang *gang = &g_array_index(self->gangs, TrGang, index);
  return (TrScrubber){tr_document_get(self->document, tr_gang_lead(gang)->record),
                      g_array_index(self->travel->spans, TrSpan, index),
                      tr_gang_position(gang, self->assembly->state)};
}

static void scrub_toward_goal(TrEditor *self)
{
  const gint64 start = tr_editor_start_clock(self, FRAME_MILLISECONDS);
  TrGang *gang = &g_array_index(self->gangs, TrGang, scrubbed_gang(self));
  if (tr_gang_move_to(gang, self->assembly->state, self->scrub_goal).outcome != TR_MOVE_INTERRUPTED)
    self->scrub_goal = NAN;
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE | TR_CHANGED_PLAY);
}

void tr_editor_scrub(TrEditor *self, double fraction)
{
  const TrScrubber scrubber = tr_editor_scrubber(self);
  if (!scrubber.driver || tr_editor_is_dragging(self))
    return;
  self->playing = FALSE;
  self->scrub_goal = tr_span_position(&scrubber.span, fraction, scrubber.position);
  scrub_toward_goal(self);
}

static void run_drivers(TrEditor *self, double seconds)
{
  const gint64 start = tr_editor_start_clock(self, FRAME_MILLISECONDS);
  for (guint i = 0; i < self->gangs->len; i++)
    tr_gang_play(&g_array_index(self->gangs, TrGang, i), self->assembly->state, seconds);
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE);
}

void tr_editor_step(TrEditor *self, int frames)
{
  if (tr_editor_is_dragging(self))
    return;
  self->playing = FALSE;
  if (self->watch)
    tr_editor_seek_iteration(self, floor(self->watch->position) + frames);
  else
    run_drivers(self, frames / tr_scene_fps(self->document));
}

void tr_editor_tick(TrEditor *self, double seconds)
{
  if (tr_editor_is_dragging(self)) {
    tr_tool_select.move(self);
  } else if (self->pending.text) {
    tr_editor_continue_edit(self);
  } else if (!isnan(self->scrub_goal)) {
    scrub_toward_goal(self);
  } else if (self->watch) {
    tr_watch_play(self->watch, seconds * self->pace);
    tr_editor_notify(self, TR_CHANGED_WATCH | TR_CHANGED_PLAY);
  } else if (self->playing) {
    run_drivers(self, seconds * self->speed);
  }
}
