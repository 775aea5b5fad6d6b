/* Click to select, drag a box, or drag things. */
#include "solvers/drag.h"
#include "src/draw/pick.h"
#include "src/editor/commands.h"
#include "src/editor/offers.h"
#include "src/editor/reshape.h"
#include "src/editor/selection.h"
#include "src/editor/tools.h"
#include "src/editor/turning.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"
#include "src/model/operands.h"

enum { DRAG_MILLISECONDS = 25 };

/* What a double click edits: a note's text, a bone's name, or else the main number. */
static gboolean field_to_type(const TrRecord *record, guint *field)
{
  for (*field = 0; *field < record->kind->n_fields; ++*field)
    if (record->kind->fields[*field].type == TR_FIELD_TEXT)
      return TRUE;
  *field = tr_kind_fills(record->kind, TR_SLOT_BONE) ? TR_NAME_FIELD : 0;
  return record->kind->n_fields > 0 && record->n_operands > 1 &&
         record->kind->fields[0].type == TR_FIELD_NUMBER;
}

static gboolean enter(TrEditor *self)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  guint field = 0;
  if (!record || !field_to_type(record, &field))
    return FALSE;
  g_signal_emit_by_name(self, "wants-text", record->id, field);
  return TRUE;
}

static void press(TrEditor *self, guint clicks)
{
  TrGesture *gesture = self->gesture;
  const TrPicture picture = tr_editor_picture(self, gesture->pane, &tr_palette_light);
  const TrHandles handles = tr_editor_handles(self, &picture);
  gesture->target = tr_editor_pick(self, TR_SLOT_NONE);
  gesture->clicked = gesture->target;
  gesture->is_double_click = clicks == 2;
  gesture->handle_index = tr_handles_pick(&handles, &self->camera, gesture->pointer);
  gesture->has_handle = gesture->handle_index != TR_NONE && !(gesture->held & TR_HOLD_EXTEND);
  if (gesture->has_handle) {
    gesture->handle = handles.items[gesture->handle_index];
    gesture->target = tr_editor_sole_selected(self)->id;
  }
  if (gesture->held & TR_HOLD_EXTEND) {
    if (gesture->target != TR_NONE)
      tr_editor_toggle_selected(self, gesture->target);
  } else if (gesture->target == TR_NONE || !tr_editor_is_selected(self, gesture->target)) {
    tr_editor_select_one(self, gesture->target);
  }
}

/* A point that reaches for a loose goal is moved by moving the goal. */
static guint instead_of_effector(const TrSystem *system, guint anchor)
{
  for (guint g = 0; g < system->n_goals; g++) {
    const TrGoal *goal = &system->goals[g];
    if (goal->type == TR_GOAL_REACH && goal->anchor == anchor && goal->weight > 0 &&
        tr_lists_get(&system->anchor_constraints, goal->target).n == 0)
      return goal->target;
  }
  return anchor;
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
  if (best != TR_NONE && self->mode == TR_EDITOR_POSE && !self->watch)
    best = instead_of_effector(picture.state->system, best);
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

static gboolean turns_joint(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const guint bone = tr_assembly_bone(self->assembly, gesture->target);
  if (bone == TR_NONE || self->watch || gesture->has_handle)
    return bone != TR_NONE && gesture->has_handle;
  if (self->mode != TR_EDITOR_POSE || !tr_bone_turns(&self->assembly->state->system->bones[bone]))
    return FALSE;
  const TrPicture picture = tr_editor_picture(self, gesture->pane, &tr_palette_light);
  gesture->handle = tr_handle_of_bone(&picture, bone);
  return TRUE;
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
  const TrGestureStage stage =
      turns_joint(self) ? TR_GESTURE_TURN : choose_drag(self, gesture->anchor);
  if (stage == TR_GESTURE_UNSETTLE)
    tr_watch_hold(self->watch, gesture->pane);
  else
    tr_editor_begin(self);
  if (stage == TR_GESTURE_RESHAPE)
    gesture->reshape = tr_reshape_new(self->assembly, tr_indices_of(self->selection));
  if (stage == TR_GESTURE_TURN)
    tr_turning_begin(self);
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

/* Along a handle, or in a planar point's plane, or else across the view. */
static TrVec3 pointer_offset(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrCamera *camera = &self->camera;
  if (gesture->has_handle)
    return tr_scale(gesture->handle.axis,
                    tr_handle_travel(&gesture->handle, camera, gesture->pressed, gesture->pointer));
  const TrSystem *system = self->assembly->state->system;
  if (gesture->anchor < system->n_anchors && !tr_anchor_is_planar(system->anchors[gesture->anchor]))
    return tr_sub(tr_camera_to_depth(camera, gesture->pointer, gesture->start),
                  tr_camera_to_depth(camera, gesture->pressed, gesture->start));
  return tr_flat(tr_sub(tr_camera_to_plane(camera, gesture->pointer, gesture->start, tr_axis(2)),
                        tr_camera_to_plane(camera, gesture->pressed, gesture->start, tr_axis(2))));
}

/* A handle leaves the other two coordinates as they are. */
static TrVec3 snapped(const TrEditor *self, TrVec3 goal)
{
  const TrVec3 axis = self->gesture->handle.axis;
  const TrVec3 at = tr_editor_snap(self, goal);
  return self->gesture->has_handle ? tr_add_scaled(tr_reject(goal, axis), axis, tr_dot(at, axis))
                                   : at;
}

static void hover(TrEditor *self)
{
  const TrPicture picture = tr_editor_picture(self, self->gesture->pane, &tr_palette_light);
  const TrHandles handles = tr_editor_handles(self, &picture);
  tr_editor_hover(self, handles.lit == TR_NONE ? tr_editor_pick(self, TR_SLOT_NONE) : TR_NONE);
  if (handles.n > 0)
    tr_editor_notify(self, TR_CHANGED_VIEW);
}

static void move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  if (gesture->stage == TR_GESTURE_PRESSED &&
      tr_distance(gesture->pointer, gesture->pressed) > TR_DRAG_THRESHOLD)
    begin_drag(self);
  const TrVec3 goal = tr_add(gesture->start, pointer_offset(self));
  switch (gesture->stage) {
  case TR_GESTURE_NONE:
    hover(self);
    break;
  case TR_GESTURE_TURN:
    tr_turning_move(self);
    break;
  case TR_GESTURE_PRESSED:
  case TR_GESTURE_BOX:
  case TR_GESTURE_ORBIT:
    tr_editor_notify(self, TR_CHANGED_VIEW);
    break;
  case TR_GESTURE_POSE:
    drag_pose(self, goal);
    break;
  case TR_GESTURE_GROUND:
    drag_ground(self, snapped(self, goal));
    break;
  case TR_GESTURE_RESHAPE:
    gesture->lags = !tr_reshape_move(gesture->reshape, tr_sub(snapped(self, goal), gesture->start));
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

static void click(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrId id = gesture->clicked == TR_NONE ? gesture->target : gesture->clicked;
  const TrRecord *record = tr_document_get(self->document, id);
  if (!(gesture->held & TR_HOLD_EXTEND))
    tr_editor_select_one(self, record ? id : TR_NONE);
  if (!gesture->is_double_click || !record || enter(self))
    return;
  if (self->mode == TR_EDITOR_POSE && !self->watch && record->kind->provides == TR_SLOT_POINT)
    tr_editor_toggle_record(self, &tr_kind_fix, (TrIndices){&id, 1});
}

static void release(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrGestureStage stage = gesture->stage;
  gesture->stage = TR_GESTURE_NONE;
  gesture->lags = FALSE;
  g_clear_pointer(&gesture->reshape, tr_reshape_free);
  if (stage == TR_GESTURE_PRESSED) {
    click(self);
  } else if (stage == TR_GESTURE_BOX) {
    select_box(self);
  } else if (stage == TR_GESTURE_UNSETTLE) {
    tr_watch_solve(self->watch);
    tr_editor_notify(self, TR_CHANGED_WATCH);
  } else {
    tr_assembly_store(self->assembly, stage == TR_GESTURE_POSE || stage == TR_GESTURE_TURN
                                          ? TR_STORE_DRAGGED
                                          : TR_STORE_KEEP_FORMULAS);
    tr_editor_commit(self);
    tr_editor_refresh(self);
  }
}

const TrToolHandlers tr_tool_select = {press, move, release, enter};
