/* Takes over from the select tool for a press on a variable: a drag changes its value, in any mode,
 * and a double click asks for one. */
#include "src/draw/readout.h"
#include "src/editor/commands.h"
#include "src/editor/keying.h"
#include "src/editor/selection.h"
#include "src/editor/timing.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/model/equation.h"
#include "src/model/number.h"

#include <glib/gi18n-lib.h>

enum { DRAG_MILLISECONDS = 40, DIGITS = 10 };

gboolean tr_editor_is_on_readout(const TrEditor *self)
{
  return !tr_editor_has_tool(self) && !(self->gesture->held & TR_HOLD_EXTEND) &&
         tr_record_is_variable(tr_document_get(self->document, tr_editor_pick(self, TR_SLOT_NONE)));
}

static const TrRecord *source_of(const TrEditor *self)
{
  return tr_variable_source(self->document, tr_document_get(self->document, self->gesture->target));
}

static TrReadout readout_of(const TrEditor *self)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  TrBrush brush = {.picture = &picture, .width = tr_picture_link_width(&picture)};
  for (guint i = 0; !brush.mark || brush.mark->id != self->gesture->target; i++)
    brush.mark = tr_figure_mark(picture.figure, i);
  return tr_readout_of(&brush);
}

static void press(TrEditor *self, guint clicks)
{
  TrGesture *gesture = self->gesture;
  gesture->target = tr_editor_pick(self, TR_SLOT_NONE);
  gesture->is_double_click = clicks == 2;
  gesture->has_handle = FALSE;
  tr_editor_select_one(self, gesture->target);
}

static void begin_drag(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrRecord *source = source_of(self);
  gesture->start_value = readout_of(self).value;
  if (self->watch) {
    tr_watch_hold(self->watch, gesture->pane);
    gesture->stage = TR_GESTURE_UNSETTLE;
  } else if (tr_record_has_formula(source, 0) ||
             tr_editor_keyedness(self, source->id, 0) != TR_KEYED_NEVER) {
    tr_editor_say(self, _("A formula or keys set this value. Double-click to type another"));
    gesture->stage = TR_GESTURE_NONE;
  } else {
    tr_editor_begin(self);
    gesture->stage = TR_GESTURE_SLIDE;
  }
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

/* A parameter may have values that some formula cannot take. */
static void slide(TrEditor *self, double value)
{
  const TrNumberText text = tr_number_rounded(value, DIGITS);
  TrEdit edit = {.record = source_of(self)->id, .text = text.text, .at_limit = TR_AT_LIMIT_STOP};
  g_autoptr(GError) error = NULL;
  tr_editor_drop_frames(self);
  const gint64 start = tr_editor_start_clock(self, DRAG_MILLISECONDS);
  const gboolean is_valid = tr_assembly_edit(self->base, &edit, &error);
  tr_editor_stop_clock(self, start);
  self->gesture->lags = edit.outcome == TR_MOVE_INTERRUPTED;
  if (is_valid) {
    tr_editor_refresh(self);
  } else {
    tr_editor_cancel_drag(self);
    tr_editor_say(self, error->message);
  }
}

static void unsettle(TrEditor *self, double value)
{
  const guint anchor = tr_assembly_variable(self->assembly, self->gesture->target);
  const double unit = tr_anchor_unit(self->watch->start->system->anchors[anchor]);
  tr_watch_place(self->watch, anchor, tr_vec(value / unit, 0, 0));
  tr_editor_notify(self, TR_CHANGED_WATCH);
}

static void move(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  if (gesture->stage == TR_GESTURE_PRESSED &&
      tr_distance(gesture->pointer, gesture->pressed) > TR_DRAG_THRESHOLD)
    begin_drag(self);
  if (gesture->stage != TR_GESTURE_SLIDE && gesture->stage != TR_GESTURE_UNSETTLE)
    return;
  TrReadout readout = readout_of(self);
  readout.value = gesture->start_value;
  (gesture->stage == TR_GESTURE_SLIDE ? slide : unsettle)(
      self, tr_readout_dragged(&readout, gesture->pressed, gesture->pointer));
}

gboolean tr_editor_type_variable(TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  if (!tr_record_is_variable(record))
    return FALSE;
  g_signal_emit_by_name(self, "wants-text", tr_variable_source(self->document, record)->id, 0);
  return TRUE;
}

static void release(TrEditor *self)
{
  if (self->gesture->stage == TR_GESTURE_SLIDE || self->gesture->stage == TR_GESTURE_UNSETTLE)
    tr_tool_select.release(self);
  else if (self->gesture->stage == TR_GESTURE_PRESSED && self->gesture->is_double_click)
    tr_editor_type_variable(self);
}

const TrToolHandlers tr_tool_readout = {press, move, release, NULL};
