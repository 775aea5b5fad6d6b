#include "src/editor/gesture.h"

#include "src/draw/grid.h"
#include "src/editor/reshape.h"
#include "src/editor/selection.h"
#include "src/editor/stroke.h"
#include "src/editor/timing.h"
#include "src/editor/tool-part.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"
#include "src/model/formula.h"

TrGesture *tr_gesture_new(void)
{
  TrGesture *gesture = g_new0(TrGesture, 1);
  gesture->spots = g_array_new(FALSE, FALSE, sizeof(TrSpot));
  gesture->typed = g_string_new(NULL);
  return gesture;
}

void tr_gesture_free(TrGesture *gesture)
{
  g_clear_pointer(&gesture->reshape, tr_reshape_free);
  g_clear_pointer(&gesture->stroke, tr_stroke_free);
  g_clear_pointer(&gesture->marked, tr_targets_free);
  g_free(gesture->grabbed);
  g_array_unref(gesture->spots);
  g_string_free(gesture->typed, TRUE);
  g_free(gesture);
}

static const TrToolHandlers *handlers(const TrEditor *self)
{
  if (self->gesture->is_on_gizmo && self->gesture->stage != TR_GESTURE_NONE)
    return &tr_tool_gizmo;
  if (self->gesture->is_on_readout && self->gesture->stage != TR_GESTURE_NONE)
    return &tr_tool_readout;
  if (self->skin_tool)
    return &self->skin_tool->handlers;
  if (self->placed_part)
    return &tr_tool_part;
  if (self->designing.marking != TR_MARK_NOTHING)
    return self->designing.marking == TR_MARK_SKETCH ? &tr_tool_sketch : &tr_tool_mark;
  if (!self->tool)
    return &tr_tool_select;
  if (self->tool->tool == TR_TOOL_ATTACH)
    return &tr_tool_attach;
  return self->tool->tool == TR_TOOL_STAMP ? &tr_tool_stamp : &tr_tool_draw;
}

/* Two solvers side by side show the same figure twice, and either can be pointed at. */
static void track(TrEditor *self, TrVec3 pixel, TrHeld held)
{
  TrGesture *gesture = self->gesture;
  const gboolean pressed = gesture->stage != TR_GESTURE_NONE;
  if (!pressed)
    gesture->pane = self->camera.width < self->canvas_width && pixel.x >= self->camera.width;
  gesture->pointer = tr_vec(pixel.x - gesture->pane * self->camera.width, pixel.y, 0);
  gesture->has_pointer = TRUE;
  gesture->held = held;
}

void tr_editor_press(TrEditor *self, TrVec3 pixel, guint clicks, TrHeld held)
{
  tr_editor_cancel_drag(self);
  /* A skin tool holds on to parts of the stage, which the edit would replace. */
  if (self->skin_tool)
    tr_editor_finish_edit(self);
  track(self, pixel, held);
  self->gesture->pressed = self->gesture->pointer;
  self->gesture->is_on_gizmo =
      tr_editor_shows_gizmo(self) && tr_gizmo_contains(&self->camera, self->gesture->pointer);
  if (!self->gesture->is_on_gizmo)
    tr_editor_show_clip(self, TR_NONE);
  self->gesture->is_on_readout = tr_editor_is_on_readout(self);
  self->gesture->stage = TR_GESTURE_PRESSED;
  handlers(self)->press(self, clicks);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_move(TrEditor *self, TrVec3 pixel, TrHeld held)
{
  track(self, pixel, held);
  handlers(self)->move(self);
}

void tr_editor_release(TrEditor *self, TrVec3 pixel, TrHeld held)
{
  if (self->gesture->stage == TR_GESTURE_NONE)
    return;
  tr_editor_move(self, pixel, held);
  if (handlers(self)->release)
    handlers(self)->release(self);
  self->gesture->stage = TR_GESTURE_NONE;
  tr_editor_notify(self, TR_CHANGED_TOOL | TR_CHANGED_PLAY);
}

void tr_editor_leave(TrEditor *self)
{
  self->gesture->has_pointer = FALSE;
  tr_editor_hover(self, TR_NONE);
  tr_editor_notify(self, TR_CHANGED_VIEW);
}

gboolean tr_editor_has_tool(const TrEditor *self)
{
  return self->tool || self->skin_tool || self->placed_part ||
         self->designing.marking != TR_MARK_NOTHING;
}

gboolean tr_editor_is_dragging(const TrEditor *self)
{
  const TrGestureStage stage = self->gesture->stage;
  return stage == TR_GESTURE_POSE || stage == TR_GESTURE_GROUND || stage == TR_GESTURE_RESHAPE ||
         stage == TR_GESTURE_GRAB || stage == TR_GESTURE_TURN || stage == TR_GESTURE_SLIDE ||
         stage == TR_GESTURE_STROKE;
}

void tr_editor_cancel_drag(TrEditor *self)
{
  if (!tr_editor_is_dragging(self))
    return;
  self->gesture->stage = TR_GESTURE_NONE;
  self->gesture->lags = FALSE;
  g_clear_pointer(&self->gesture->reshape, tr_reshape_free);
  g_clear_pointer(&self->gesture->stroke, tr_stroke_free);
  tr_editor_roll_back(self);
}

void tr_editor_cancel_gesture(TrEditor *self)
{
  tr_editor_cancel_drag(self);
  if (self->gesture->stage == TR_GESTURE_UNSETTLE)
    tr_tool_select.release(self);
  self->gesture->stage = TR_GESTURE_NONE;
  g_clear_pointer(&self->gesture->marked, tr_targets_free);
  g_array_set_size(self->gesture->spots, 0);
  g_string_truncate(self->gesture->typed, 0);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

/* Each press backs out of one thing. */
static void escape(TrEditor *self)
{
  if (self->gesture->stage != TR_GESTURE_NONE || self->gesture->spots->len > 0)
    tr_editor_cancel_gesture(self);
  else if (tr_editor_has_tool(self))
    tr_editor_set_tool(self, NULL);
  else
    tr_editor_select_one(self, TR_NONE);
}

gboolean tr_editor_key(TrEditor *self, TrKey key)
{
  GString *typed = self->gesture->typed;
  if (key == TR_KEY_ESCAPE)
    escape(self);
  else if (key == TR_KEY_BACKSPACE && typed->len > 0)
    g_string_truncate(typed, (gsize)(g_utf8_prev_char(typed->str + typed->len) - typed->str));
  else if (key == TR_KEY_ENTER && tr_editor_type_variable(self))
    return TRUE;
  else if (key != TR_KEY_ENTER || !handlers(self)->enter || !handlers(self)->enter(self))
    return key == TR_KEY_BACKSPACE && self->gesture->spots->len > 0;
  tr_editor_notify(self, TR_CHANGED_TOOL);
  return TRUE;
}

gboolean tr_editor_type(TrEditor *self, gunichar character)
{
  GString *typed = self->gesture->typed;
  /* Letters choose tools, so a length starts with a digit, or with = for a formula. */
  const gboolean starts =
      g_unichar_isdigit(character) || character == '.' || character == '=' || character == '(';
  if (!self->tool || self->gesture->spots->len == 0 || !g_unichar_isprint(character) ||
      !(starts || typed->len > 0))
    return FALSE;
  if (typed->len < TR_LONGEST_FORMULA)
    g_string_append_unichar(typed, character);
  tr_editor_notify(self, TR_CHANGED_TOOL);
  return TRUE;
}

void tr_editor_set_tool(TrEditor *self, const TrKind *kind)
{
  tr_editor_cancel_gesture(self);
  tr_editor_show_clip(self, TR_NONE);
  self->key_pointer.has_clicked = FALSE;
  self->tool = kind;
  self->skin_tool = NULL;
  g_clear_pointer(&self->placed_part, tr_placed_part_free);
  self->designing.marking = TR_MARK_NOTHING;
  if (kind) {
    if (kind->tool != TR_TOOL_STAMP || self->mode == TR_EDITOR_SKIN)
      self->mode = TR_EDITOR_BUILD;
    self->hides_rig = FALSE;
    tr_editor_select_one(self, TR_NONE);
  }
  if ((self->mode == TR_EDITOR_BUILD) == (self->timing.shown != NULL))
    tr_editor_retime(self);
  tr_editor_restyle(self);
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

void tr_editor_set_mode(TrEditor *self, TrEditorMode mode)
{
  self->mode = mode;
  tr_editor_set_tool(self, mode == TR_EDITOR_BUILD ? self->tool : NULL);
}
