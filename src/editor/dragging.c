#include "src/editor/dragging.h"

#include "solvers/drag.h"
#include "solvers/rig.h"
#include "src/editor/dressing.h"
#include "src/editor/keying.h"
#include "src/editor/merging.h"
#include "src/editor/offers.h"
#include "src/editor/reshape.h"
#include "src/editor/selection.h"
#include "src/editor/simulating.h"
#include "src/editor/timing.h"
#include "src/editor/tools.h"
#include "src/editor/turning.h"
#include "src/editor/view.h"
#include "src/editor/watch.h"
#include "src/kinds/skin.h"
#include "src/model/joints.h"
#include "src/model/number.h"
#include "src/model/operands.h"

enum { DRAG_MILLISECONDS = 25 };

/* In radians. */
#define COAST 0.02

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
  if (best != TR_NONE && self->mode != TR_EDITOR_BUILD && !self->watch)
    best = instead_of_effector(picture.state->system, best);
  self->gesture->start =
      best != TR_NONE ? picture.state->at[best]
                      : tr_record_place(tr_document_get(self->document, self->gesture->target));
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
  const guint pin = state->system->anchor_pin[anchor];
  if (pin == TR_NONE)
    return TR_GESTURE_POSE;
  /* A ground inside an instance moves only with the whole of that. */
  const TrRecord *ground = tr_document_get(self->document, state->system->constraints[pin].owner);
  return ground && ground->kind->glyph == TR_GLYPH_GROUND && tr_record_is_member(ground)
             ? TR_GESTURE_RESHAPE
             : TR_GESTURE_GROUND;
}

static gboolean turns_joint(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const guint bone = tr_assembly_bone(self->assembly, gesture->target);
  if (bone == TR_NONE || self->watch || gesture->has_handle)
    return bone != TR_NONE && gesture->has_handle;
  if (self->mode == TR_EDITOR_BUILD || !tr_bone_turns(&self->assembly->state->system->bones[bone]))
    return FALSE;
  const TrPicture picture = tr_editor_picture(self, gesture->pane, &tr_palette_light);
  gesture->handle = tr_handle_of_bone(&picture, bone);
  return TRUE;
}

/* A skin is placed at rest, where the part that was pressed is not turned like this. */
static TrQuat turn_of_skin(const TrEditor *self)
{
  const TrHit hit = tr_editor_probe(self, self->gesture->pressed);
  const guint carrier =
      hit.piece ? tr_piece_mover(self->skins->stage, hit.piece, hit.vertex) : TR_NONE;
  return carrier == TR_NONE
             ? TR_NO_TURN
             : tr_placement_of(tr_carrier_motion(tr_carrier(self->skins->stage->carriers, carrier),
                                                 self->assembly->state))
                   .rotation;
}

gboolean tr_dragging_poses(const TrGesture *gesture, TrGestureStage stage)
{
  return stage == TR_GESTURE_POSE || stage == TR_GESTURE_GROUND ||
         (stage == TR_GESTURE_TURN && gesture->handle.type != TR_HANDLE_LIMIT);
}

void tr_dragging_begin(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  if (!tr_document_get(self->document, gesture->target) ||
      !tr_editor_is_within_selection(self, gesture->target)) {
    gesture->stage = TR_GESTURE_BOX;
    return;
  }
  gesture->anchor = choose_anchor(self);
  const gboolean grabs = !gesture->has_handle && tr_editor_can_grab(self, gesture->anchor);
  if (!grabs && tr_editor_only_simulates(self)) {
    tr_editor_show_base(self);
    gesture->anchor = choose_anchor(self);
  }
  const TrGestureStage stage =
      grabs ? TR_GESTURE_GRAB
            : (turns_joint(self) ? TR_GESTURE_TURN : choose_drag(self, gesture->anchor));
  if (stage == TR_GESTURE_UNSETTLE)
    tr_watch_hold(self->watch, gesture->pane);
  else if (tr_dragging_poses(gesture, stage))
    tr_editor_begin_pose(self);
  else
    tr_editor_begin(self);
  if (stage == TR_GESTURE_RESHAPE)
    gesture->reshape = tr_reshape_new(self->base, tr_indices_of(self->selection));
  if (tr_record_is_skin(tr_editor_sole_selected(self)))
    gesture->start_turn = turn_of_skin(self);
  if (stage == TR_GESTURE_GRAB)
    tr_editor_begin_grab(self);
  if (stage == TR_GESTURE_TURN)
    tr_turning_begin(self);
  const TrState *state = self->assembly->state;
  g_free(gesture->grabbed);
  gesture->grabbed = g_memdup2(state->at, (state->system->n_anchors + 1) * sizeof(TrVec3));
  gesture->driven = NAN;
  gesture->sense = 0;
  gesture->stage = stage;
  tr_editor_notify(self, TR_CHANGED_TOOL);
}

/* The value of a motor that the dragged skeleton turns, or TR_NONE. */
static guint dragged_motor(const TrEditor *self)
{
  const TrSystem *system = self->assembly->state->system;
  const TrRig *rig = tr_island_rig(system, system->anchor_island[self->gesture->anchor]);
  for (guint i = 0; rig && i < rig->n_constraints; i++) {
    const TrConstraint *constraint = &system->constraints[rig->constraints[i]];
    if (constraint->role == TR_ROLE_DRIVER && constraint->relation->quantity == TR_QUANTITY_ANGLE)
      return constraint->value;
  }
  return TR_NONE;
}

/* A crank at a dead centre goes a little past it, as a flywheel would, so that pumping a knee turns
 * it round. Anywhere else that would move the dragged point, and is taken back. */
static void coast(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  TrState *state = self->assembly->state;
  const guint motor = dragged_motor(self);
  if (motor == TR_NONE)
    return;
  const double angle = state->values[motor];
  if (!(fabs(angle - gesture->driven) < 2 * COAST)) {
    gesture->sense = isnan(gesture->driven) ? 0 : copysign(1, angle - gesture->driven);
    gesture->driven = angle;
  }
  const TrVec3 held = state->at[gesture->anchor];
  tr_move_value(state, motor, angle + gesture->sense * COAST);
  if (tr_distance(state->at[gesture->anchor], held) * self->camera.scale > 0.1)
    tr_move_value(state, motor, angle);
}

static void drag_pose(TrEditor *self, TrVec3 goal)
{
  const gint64 start = tr_editor_start_clock(self, DRAG_MILLISECONDS);
  TrState *state = self->assembly->state;
  state->grabbed = self->gesture->grabbed;
  self->gesture->lags = !tr_drag(state, self->gesture->anchor, goal);
  state->grabbed = NULL;
  coast(self);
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

static gboolean moves_in_space(const TrEditor *self)
{
  const TrSystem *system = self->assembly->state->system;
  const guint anchor = self->gesture->anchor;
  return anchor < system->n_anchors && !tr_anchor_is_planar(system->anchors[anchor]);
}

/* The pointer moves what is seen, and the solver has it where its actor has not moved it. */
static TrPresence presence_of_target(const TrEditor *self)
{
  return tr_blocking_presence(self->assembly->blocking, self->gesture->target);
}

/* Without the rounding errors of the way back, which keys would keep. */
static TrVec3 as_solved(const TrEditor *self, TrVec3 seen)
{
  if (!self->assembly->blocking)
    return seen;
  const TrVec3 at = tr_presence_take_back(presence_of_target(self), seen);
  return tr_vector_tidy(at, tr_length(at) + 1 / self->camera.scale);
}

/* Along a handle, or in a planar point's plane, or else across the view. */
static TrVec3 pointer_offset(const TrEditor *self)
{
  const TrGesture *gesture = self->gesture;
  const TrCamera *camera = &self->camera;
  if (gesture->has_handle)
    return tr_scale(gesture->handle.axis,
                    tr_handle_travel(&gesture->handle, camera, gesture->pressed, gesture->pointer));
  const TrAsset *asset = tr_record_asset(tr_document_get(self->document, gesture->target));
  if (asset ? !tr_asset_is_flat(asset) : moves_in_space(self))
    return tr_sub(tr_camera_to_depth(camera, gesture->pointer, gesture->start),
                  tr_camera_to_depth(camera, gesture->pressed, gesture->start));
  const TrVec3 normal = tr_rotate(presence_of_target(self).turn, tr_axis(2));
  return tr_reject(tr_sub(tr_camera_to_plane(camera, gesture->pointer, gesture->start, normal),
                          tr_camera_to_plane(camera, gesture->pressed, gesture->start, normal)),
                   normal);
}

/* A handle leaves the other two coordinates as they are. */
static TrVec3 snapped(const TrEditor *self, TrVec3 goal)
{
  const TrVec3 axis = self->gesture->handle.axis;
  const TrVec3 at = tr_editor_snap(self, goal);
  return self->gesture->has_handle ? tr_add_scaled(tr_reject(goal, axis), axis, tr_dot(at, axis))
                                   : at;
}

/* One joint that is being fitted goes into the middle of the mesh. */
static TrVec3 fitted(const TrEditor *self, TrVec3 goal)
{
  const TrRecord *record = tr_editor_sole_selected(self);
  if (tr_record_is_skin(record))
    goal = tr_add(self->gesture->start,
                  tr_unrotate(self->gesture->start_turn, tr_sub(goal, self->gesture->start)));
  if (record && record->kind->provides == TR_SLOT_POINT && moves_in_space(self) &&
      !self->gesture->has_handle)
    tr_editor_sink(self, &goal);
  return snapped(self, goal);
}

void tr_dragging_move(TrEditor *self)
{
  TrGesture *gesture = self->gesture;
  const TrVec3 goal = tr_add(gesture->start, pointer_offset(self));
  if (gesture->stage == TR_GESTURE_TURN) {
    tr_turning_move(self);
  } else if (gesture->stage == TR_GESTURE_GRAB) {
    gesture->hand = goal;
  } else if (gesture->stage == TR_GESTURE_POSE) {
    drag_pose(self, as_solved(self, goal));
  } else if (gesture->stage == TR_GESTURE_GROUND) {
    drag_ground(self, as_solved(self, snapped(self, goal)));
  } else if (gesture->stage == TR_GESTURE_RESHAPE) {
    gesture->lags = !tr_reshape_move(gesture->reshape, tr_sub(as_solved(self, fitted(self, goal)),
                                                              as_solved(self, gesture->start)));
    tr_editor_rebuild(self);
    tr_editor_hover(self, gesture->held & TR_HOLD_NO_SNAP
                              ? TR_NONE
                              : tr_editor_merge_target(self, tr_reshape_points(gesture->reshape)));
  } else if (gesture->stage == TR_GESTURE_UNSETTLE) {
    tr_watch_place(self->watch, gesture->anchor, goal);
    tr_editor_notify(self, TR_CHANGED_WATCH);
  }
}
