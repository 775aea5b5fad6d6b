/* Click to select, drag a box, or drag things. */
#include "src/draw/pick.h"
#include "src/editor/commands.h"
#include "src/editor/dragging.h"
#include "src/editor/echoes.h"
#include "src/editor/keying.h"
#include "src/editor/merging.h"
#include "src/editor/part-editing.h"
#include "src/editor/parts.h"
#include "src/editor/reshape.h"
#include "src/editor/selection.h"
#include "src/editor/simulating.h"
#include "src/editor/timing.h"
#include "src/editor/tools.h"
#include "src/editor/turning.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/kinds/kinds.h"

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
  if (record && tr_editor_selected_part(self) && !tr_record_is_member(record)) {
    tr_editor_edit_part(self);
    return TRUE;
  }
  if (!record || !field_to_type(record, &field))
    return FALSE;
  g_signal_emit_by_name(self, "wants-text", record->id, field);
  return TRUE;
}

/* In Build a skin is chosen by a click, and dragged once it is selected. Otherwise a bound one
 * stands for the bone that moves it there. */
static void press_on_skin(const TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrId mover = self->mode == TR_EDITOR_BUILD ? TR_NONE : tr_editor_pick_mover(self);
  gesture->clicked = mover != TR_NONE ? mover : tr_editor_pick_skin(self);
  if (gesture->clicked != TR_NONE && (mover != TR_NONE || gesture->held & TR_HOLD_EXTEND ||
                                      tr_editor_is_selected(self, gesture->clicked)))
    gesture->target = gesture->clicked;
}

/* Goes to the key's frame, where the point is then under the pointer. */
static gboolean press_on_path(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const double frame = tr_editor_path_key_at(self, gesture->pointer);
  gesture->is_on_path = !isnan(frame);
  if (!gesture->is_on_path)
    return FALSE;
  const gboolean follows_camera = self->timing.follows_camera;
  gesture->target = gesture->clicked = tr_editor_tracked_point(self);
  gesture->has_handle = gesture->is_double_click = self->playing = self->timing.follows_camera =
      FALSE;
  tr_editor_go_to_frame(self, frame);
  self->timing.follows_camera = follows_camera;
  tr_editor_select_one(self, gesture->target);
  return TRUE;
}

/* A member stands for its instance until that is selected. Points are always themselves. */
static TrId outermost(const TrEditor *self, TrId id)
{
  const TrRecord *record = tr_document_get(self->document, id);
  if (!record || record->kind->provides == TR_SLOT_POINT || self->gesture->held & TR_HOLD_EXTEND)
    return id;
  const TrRecord *root = tr_record_root(self->document, record);
  return root == tr_editor_selected_instance(self) ? id : root->id;
}

static void press(TrEditor *self, guint clicks)
{
  TrGesture *gesture = self->gesture;
  if (press_on_path(self))
    return;
  const TrPicture picture = tr_editor_picture(self, gesture->pane, &tr_palette_light);
  const TrHandles handles = tr_editor_handles(self, &picture);
  gesture->target = tr_editor_pick(self, TR_SLOT_NONE);
  gesture->clicked = outermost(self, gesture->target);
  gesture->is_double_click = clicks == 2;
  gesture->handle_index = tr_handles_pick(&handles, &self->camera, gesture->pointer);
  gesture->has_handle = gesture->handle_index != TR_NONE && !(gesture->held & TR_HOLD_EXTEND);
  if (gesture->has_handle) {
    gesture->handle = handles.items[gesture->handle_index];
    gesture->target = tr_editor_sole_selected(self)->id;
  }
  if (gesture->target == TR_NONE)
    press_on_skin(self);
  if (gesture->held & TR_HOLD_EXTEND) {
    if (gesture->target != TR_NONE)
      tr_editor_toggle_selected(self, gesture->target);
  } else if (gesture->target == TR_NONE) {
    tr_editor_select_one(self, TR_NONE);
  } else if (!tr_editor_is_within_selection(self, gesture->target)) {
    tr_editor_select_one(self, outermost(self, gesture->target));
  }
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
    tr_dragging_begin(self);
  if (gesture->stage == TR_GESTURE_NONE)
    hover(self);
  else if (gesture->stage == TR_GESTURE_PRESSED || gesture->stage == TR_GESTURE_BOX)
    tr_editor_notify(self, TR_CHANGED_VIEW);
  else
    tr_dragging_move(self);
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
  if (self->mode == TR_EDITOR_BUILD || self->watch || record->kind->provides != TR_SLOT_POINT)
    return;
  if (self->timing.shown && self->timing.auto_keys)
    tr_editor_key_ground(self, id);
  else
    tr_editor_toggle_record(self, &tr_kind_fix, (TrIndices){&id, 1});
}

static void release(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrGestureStage stage = gesture->stage;
  gesture->stage = TR_GESTURE_NONE;
  gesture->lags = FALSE;
  if (gesture->reshape && !(gesture->held & TR_HOLD_NO_SNAP) &&
      tr_editor_merge_points(self, tr_reshape_points(gesture->reshape)))
    tr_editor_rebuild(self);
  g_clear_pointer(&gesture->reshape, tr_reshape_free);
  if (stage == TR_GESTURE_PRESSED) {
    click(self);
  } else if (stage == TR_GESTURE_BOX) {
    select_box(self);
  } else if (stage == TR_GESTURE_GRAB) {
    tr_editor_end_grab(self);
  } else if (stage == TR_GESTURE_UNSETTLE) {
    tr_watch_solve(self->watch);
    tr_editor_notify(self, TR_CHANGED_WATCH);
  } else if (tr_dragging_poses(gesture, stage)) {
    const TrId point = stage == TR_GESTURE_TURN ? TR_NONE
                                                : g_array_index(self->assembly->compiled->point_of,
                                                                TrId, gesture->anchor);
    tr_editor_end_pose(self, point == TR_NONE ? gesture->target : point, gesture->is_on_path);
  } else {
    tr_editor_commit(self);
    tr_editor_refresh(self);
  }
}

const TrToolHandlers tr_tool_select = {press, move, release, enter};
