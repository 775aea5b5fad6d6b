/* Click to select, drag a box, or drag things. */
#include "solvers/drag.h"
#include "src/draw/pick.h"
#include "src/editor/offers.h"
#include "src/editor/reshape.h"
#include "src/editor/selection.h"
#include "src/editor/tools.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/model/operands.h"

enum { DRAG_MILLISECONDS = 25 };

/* The field that a double click edits: a note's text, or else the main number. */
static guint field_to_type(const TrRecord *record)
{
  for (guint i = 0; i < record->kind->n_fields; i++)
    if (record->kind->fields[i].type == TR_FIELD_TEXT)
      return i;
  const gboolean has_main = record->kind->n_fields > 0 && record->n_operands > 1 &&
                            record->kind->fields[0].type == TR_FIELD_NUMBER;
  return has_main ? 0 : TR_NONE;
}

static gboolean enter(TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  if (!record || field_to_type(record) == TR_NONE)
    return FALSE;
  g_signal_emit_by_name(self, "wants-text", record->id, field_to_type(record));
  return TRUE;
}

static void press(TrEditor *self, guint clicks)
{
  TrGesture *gesture = self->gesture;
  gesture->target = tr_editor_pick(self, TR_SLOT_NONE);
  if (gesture->held & TR_HOLD_EXTEND) {
    if (gesture->target != TR_NONE)
      tr_editor_toggle_selected(self, gesture->target);
  } else if (gesture->target == TR_NONE || !tr_editor_is_selected(self, gesture->target)) {
    tr_editor_select_one(self, gesture->target);
  }
  gesture->is_double_click = clicks == 2;
}

/* The target's point that is nearest the press, and by preference one that is not grounded. */
static guint choose_anchor(const TrEditor *self)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  g_autoptr(GArray) points = tr_indices_new();
  tr_record_points(self->document, tr_document_get(self->document, self->gesture->target), points);
  guint best = TR_NONE;
  double least = INFINITY;
  for (guint i = 0; i < points->len; i++) {
    const TrId point = g_array_index(points, TrId, i);
    const guint anchor = tr_assembly_anchor(self->assembly, point);
    const double cost = tr_distance(tr_picture_anchor(&picture, anchor), self->gesture->pressed) +
                        (tr_editor_is_pinned(self, point) ? 1e9 : 0);
    if (cost < least) {
      least = cost;
      best = anchor;
    }
  }
  self->gesture->start =
      best != TR_NONE ? picture.state->at[best]
                      : tr_record_position(tr_document_get(self->document, self->gesture->target));
  return best;
}

static TrGestureStage choose_drag(const TrEditor *self, guint anchor)
{
  const TrState *state = self->assembly->state;
  if (anchor == TR_NONE)
    return TR_GESTURE_RESHAPE;
  if (self->watch)
    return TR_GESTURE_UNSETTLE;
  if (self->mode == TR_EDITOR_BUILD)
    return TR_GESTURE_RESHAPE;
  return state->system->anchor_pin[anchor] == TR_NONE ? TR_GESTURE_POSE : TR_GESTURE_GROUND;
}

static void begin_drag(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  if (!tr_document_get(self->document, gesture->target) ||
      !tr_editor_is_selected(self, gesture->target)) {
    gesture->stage = TR_GESTURE_BOX;
    return;
  }
  gesture->anchor = choose_anchor(self);
  const TrGestureStage stage = choose_drag(self, gesture->anchor);
  if (stage == TR_GESTURE_UNSETTLE)
    tr_watch_hold(self->watch, gesture->pane);
  else
    tr_editor_begin(self);
  if (stage == TR_GESTURE_RESHAPE)
    gesture->reshape = tr_reshape_new(self->assembly, tr_indices_of(self->selection));
  gesture->stage = stage;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

static void drag_pose(TrEditor *self, TrVec3 goal)
{
  const gint64 start = tr_editor_start_clock(self, DRAG_MILLISECONDS);
  self->gesture->lags = !tr_drag(self->assembly->state, self->gesture->anchor, goal);
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE | (self->gesture->lags ? TR_CHANGED_PLAY : 0));
}

static void drag_ground(TrEditor *self, TrVec3 goal)
{
  const gint64 start = tr_editor_start_clock(self, DRAG_MILLISECONDS);
  self->gesture->lags = !tr_move_ground(self->assembly, self->gesture->anchor, goal);
  tr_editor_stop_clock(self, start);
  tr_editor_refresh(self);
}

static void move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  if (gesture->stage == TR_GESTURE_PRESSED &&
      tr_distance(gesture->pointer, gesture->pressed) > TR_DRAG_THRESHOLD)
    begin_drag(self);
  const TrVec3 goal =
      tr_add(gesture->start, tr_sub(tr_camera_to_scene(&self->camera, gesture->pointer),
                                    tr_camera_to_scene(&self->camera, gesture->pressed)));
  switch (gesture->stage) {
  case TR_GESTURE_NONE:
    tr_editor_hover(self, tr_editor_pick(self, TR_SLOT_NONE));
    break;
  case TR_GESTURE_PRESSED:
  case TR_GESTURE_BOX:
    tr_editor_notify(self, TR_CHANGED_VIEW);
    break;
  case TR_GESTURE_POSE:
    drag_pose(self, goal);
    break;
  case TR_GESTURE_GROUND:
    drag_ground(self, tr_editor_snap(self, goal));
    break;
  case TR_GESTURE_RESHAPE:
    gesture->lags =
        !tr_reshape_move(gesture->reshape, tr_sub(tr_editor_snap(self, goal), gesture->start));
    tr_editor_rebuild(self);
    break;
  case TR_GESTURE_UNSETTLE:
    tr_watch_place(self->watch, gesture->anchor, goal);
    tr_editor_notify(self, TR_CHANGED_WATCH);
    break;
  }
}

static void select_box(TrEditor *self)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  g_autoptr(GArray) inside = tr_pick_box(&picture, self->gesture->pressed, self->gesture->pointer);
  g_autoptr(GArray) all = g_array_copy(self->selection);
  for (guint i = 0; i < inside->len; i++)
    if (!tr_editor_is_selected(self, g_array_index(inside, TrId, i)))
      tr_indices_add(all, g_array_index(inside, TrId, i));
  tr_editor_select(self, tr_indices_of(all));
}

static void release(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrGestureStage stage = gesture->stage;
  gesture->stage = TR_GESTURE_NONE;
  gesture->lags = FALSE;
  g_clear_pointer(&gesture->reshape, tr_reshape_free);
  if (stage == TR_GESTURE_PRESSED) {
    if (!(gesture->held & TR_HOLD_EXTEND))
      tr_editor_select_one(self, tr_document_get(self->document, gesture->target) ? gesture->target
                                                                                  : TR_NONE);
    if (gesture->is_double_click)
      enter(self);
  } else if (stage == TR_GESTURE_BOX) {
    select_box(self);
  } else if (stage == TR_GESTURE_UNSETTLE) {
    tr_watch_solve(self->watch);
    tr_editor_notify(self, TR_CHANGED_WATCH);
  } else {
    tr_assembly_store(self->assembly,
                      stage == TR_GESTURE_POSE ? TR_STORE_DRAGGED : TR_STORE_KEEP_FORMULAS);
    tr_editor_commit(self);
    tr_editor_refresh(self);
  }
}

const TrToolHandlers tr_tool_select = {press, move, release, enter};
