#include "src/editor/turning.h"

#include "solvers/posing.h"
#include "solvers/pursue.h"
#include "src/editor/gesture.h"
#include "src/editor/selection.h"
#include "src/kinds/skeleton.h"
#include "src/model/number.h"

enum { DRAG_MILLISECONDS = 25 };

TrHandles tr_editor_handles(const TrEditor *self, const TrPicture *picture)
{
  const TrGesture *gesture = self->gesture;
  const TrRecord *record = tr_editor_sole_selected(self);
  if (!record || self->tool || self->skin_tool || picture->hides_rig || self->watch ||
      !tr_blocking_presence(self->assembly->blocking, record->id).is_seen ||
      (tr_editor_is_dragging(self) && gesture->stage == TR_GESTURE_POSE && !gesture->has_handle))
    return (TrHandles){.lit = TR_NONE};
  TrHandles handles = tr_handles_of(picture, record->id, self->mode != TR_EDITOR_BUILD);
  if (gesture->stage != TR_GESTURE_NONE)
    handles.lit = gesture->has_handle ? gesture->handle_index : TR_NONE;
  else if (gesture->has_pointer)
    handles.lit = tr_handles_pick(&handles, &picture->camera, gesture->pointer);
  return handles;
}

void tr_turning_begin(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrState *state = self->assembly->state;
  const guint bone = tr_assembly_bone(self->assembly, gesture->target);
  gesture->start_pose = tr_joint_pose(state, bone);
  gesture->start_turn = tr_bone_turn(state, bone);
  gesture->followed = gesture->pressed;
  gesture->travel = 0;
}

/* A bone that a goal orients is turned by turning the goal. */
static gboolean turn_goals(TrState *state, guint bone, TrQuat turn)
{
  gboolean any = FALSE;
  for (guint g = 0; g < state->system->n_goals; g++)
    if (state->system->goals[g].type == TR_GOAL_ORIENT && state->system->goals[g].bone == bone) {
      state->wanted_turns[g] = turn;
      any = TRUE;
    }
  return any;
}

static void turn_joint(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  TrState *state = self->assembly->state;
  const guint bone = tr_assembly_bone(self->assembly, gesture->target);
  const TrVec3 axis = tr_unrotate(
      tr_blocking_presence(self->assembly->blocking, gesture->target).turn, gesture->handle.axis);
  const TrQuat turn = tr_quat_times(tr_quat_about(axis, gesture->travel), gesture->start_turn);
  const TrJointPose pose = {
      gesture->start_pose.amount + gesture->travel,
      tr_quat_against(turn, tr_bone_turn(state, state->system->bones[bone].parent))};
  const gint64 start = tr_editor_start_clock(self, DRAG_MILLISECONDS);
  if (turn_goals(state, bone, turn))
    tr_pursue(state);
  else
    tr_turn_joint(state, bone, pose);
  tr_editor_stop_clock(self, start);
  tr_editor_notify(self, TR_CHANGED_POSE);
}

/* It goes in whole degrees or round lengths, and never past the other limit. */
static void move_limit(TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrHandle *handle = &gesture->handle;
  TrRecord *record = tr_record_copy(tr_document_get(self->document, gesture->target));
  const double step = handle->is_straight ? tr_camera_round_length(&self->camera, 1) : 1;
  const double wanted = (handle->value + gesture->travel) / (handle->is_straight ? 1 : TR_DEGREE);
  double value = tr_number_tidy(step * round(wanted / step), 1e3 * step);
  const TrValue *other = &record->values[handle->field == TR_BONE_MIN ? TR_BONE_MAX : TR_BONE_MIN];
  if (handle->field == TR_BONE_CONE)
    value = CLAMP(value, 1, 180);
  else if (other->is_set)
    value = (handle->field == TR_BONE_MIN ? fmin : fmax)(value, other->number);
  tr_record_set_number(record, handle->field, value);
  tr_document_replace(self->document, record);
  tr_editor_rebuild(self);
}

void tr_turning_move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  gesture->travel +=
      tr_handle_travel(&gesture->handle, &self->camera, gesture->followed, gesture->pointer);
  gesture->followed = gesture->pointer;
  (gesture->handle.type == TR_HANDLE_LIMIT ? move_limit : turn_joint)(self);
}
