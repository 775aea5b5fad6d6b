/* Where handles are, and how they follow the pointer. */
#include "src/draw/handles.h"

#include "solvers/posing.h"
#include "src/kinds/skeleton.h"

#define ARROW_PIXELS 64.0
#define RING_PIXELS 42.0
#define CONE_PIXELS 115.0

/* A ring seen flatter than this is dragged along its length, since its plane is no guide. */
#define EDGE_ON 0.2

typedef struct {
  const TrPicture *picture;
  const TrRecord *record;
  const TrBone *bone;
  TrVec3 head;
  TrQuat parent, turn;
  double pixel, radius; /* lengths in the scene: of a pixel, and of a limit's arc */
} Joint;

static void add(TrHandles *handles, TrHandle handle)
{
  handles->items[handles->n++] = handle;
}

static void add_limits(TrHandles *handles, const Joint *joint, TrHandle handle)
{
  const TrRecord *record = joint->record;
  handle.type = TR_HANDLE_LIMIT;
  handle.colour = TR_NONE;
  for (handle.field = TR_BONE_MIN; handle.field <= TR_BONE_MAX; handle.field++) {
    handle.value = tr_record_number(record, handle.field) * (handle.is_straight ? 1 : TR_DEGREE);
    handle.label =
        record->kind
            ->field_as_used(joint->picture->figure->assembly->document, record, handle.field)
            ->label;
    if (record->values[handle.field].is_set)
      add(handles, handle);
  }
}

static TrHandle ring(TrVec3 origin, TrVec3 axis, double radius, guint colour)
{
  return (TrHandle){TR_HANDLE_TURN, .origin = origin, .axis = axis,
                    .zero = tr_scale(tr_square_to(axis), radius), .colour = colour};
}

static void add_hinge(TrHandles *handles, const Joint *joint, gboolean poses)
{
  const TrBone *bone = joint->bone;
  const TrVec3 axis = tr_rotate(joint->parent, bone->axis);
  const TrVec3 across = tr_reject(bone->direction, bone->axis);
  const TrVec3 zero = tr_length(across) > 0.05 ? tr_unit(across) : tr_square_to(bone->axis);
  add_limits(handles, joint,
             (TrHandle){.origin = joint->head,
                        .axis = axis,
                        .zero = tr_scale(tr_rotate(joint->parent, zero), joint->radius)});
  if (poses && !bone->is_planar)
    add(handles, ring(joint->head, axis, RING_PIXELS * joint->pixel, TR_NONE));
}

static void add_ball(TrHandles *handles, const Joint *joint, gboolean poses)
{
  const TrBone *bone = joint->bone;
  const TrVec3 along = tr_rotate(joint->turn, bone->direction);
  const TrVec3 side = tr_rotate(joint->turn, tr_square_to(bone->direction));
  const double twist = tr_quat_twist(tr_quat_against(joint->turn, joint->parent), bone->direction);
  add_limits(handles, joint,
             (TrHandle){.origin = tr_add_scaled(joint->head, along, 0.7 * joint->radius),
                        .axis = along,
                        .zero = tr_scale(tr_rotate(tr_quat_about(along, -twist), side),
                                         22 * joint->pixel)});
  if (isfinite(bone->cone)) {
    const TrVec3 middle = tr_rotate(joint->parent, bone->axis);
    const TrVec3 facing =
        tr_reject(tr_camera_toward_eye(&joint->picture->camera, joint->head), middle);
    add(handles,
        (TrHandle){TR_HANDLE_LIMIT, .origin = joint->head,
                   .axis = tr_length(facing) > 1e-3 ? tr_unit(facing) : tr_square_to(middle),
                   .zero = tr_scale(middle, joint->radius),
                   .value = tr_record_number(joint->record, TR_BONE_CONE) * TR_DEGREE,
                   .label = joint->record->kind->fields[TR_BONE_CONE].label, .field = TR_BONE_CONE,
                   .colour = TR_NONE});
  }
  const TrVec3 axes[] = {tr_cross(along, side), along, side};
  for (guint i = 0; poses && i < 3; i++)
    add(handles, ring(joint->head, axes[i], RING_PIXELS * joint->pixel, i));
}

/* Of a bone or its parent, as seen. A root's parent is the scene, which turns with its actor. */
static TrQuat seen_turn(const TrPicture *picture, const TrBone *bone, guint index)
{
  return tr_quat_times(tr_blocking_presence(picture->figure->assembly->blocking, bone->owner).turn,
                       tr_bone_turn(tr_picture_solved(picture), index));
}

static void add_joint(TrHandles *handles, const TrPicture *picture, TrId id, gboolean poses)
{
  const TrState *state = picture->state;
  const TrAssembly *assembly = picture->figure->assembly;
  const TrBone *bone = &state->system->bones[tr_assembly_bone(assembly, id)];
  Joint joint = {picture,
                 tr_document_get(assembly->document, id),
                 bone,
                 state->at[bone->head],
                 seen_turn(picture, bone, bone->parent),
                 seen_turn(picture, bone, tr_assembly_bone(assembly, id)),
                 .pixel = 1 / tr_camera_scale_at(&picture->camera, state->at[bone->head])};
  joint.radius = CLAMP(0.6 * tr_length(bone->span), 66 * joint.pixel, 90 * joint.pixel);
  if (bone->joint == TR_JOINT_BALL)
    joint.radius = CONE_PIXELS * joint.pixel;
  if (bone->joint == TR_JOINT_HINGE)
    add_hinge(handles, &joint, poses);
  else if (bone->joint == TR_JOINT_BALL)
    add_ball(handles, &joint, poses);
  else if (bone->joint == TR_JOINT_SLIDE)
    add_limits(handles, &joint,
               (TrHandle){.is_straight = TRUE,
                          .origin = tr_add(joint.head, tr_rotate(joint.turn, bone->span)),
                          .axis = tr_rotate(joint.turn, bone->axis)});
}

TrHandles tr_handles_of(const TrPicture *picture, TrId id, gboolean poses)
{
  TrHandles handles = {.lit = TR_NONE};
  const TrAssembly *assembly = picture->figure->assembly;
  const guint anchor = tr_assembly_anchor(assembly, id);
  if (tr_assembly_bone(assembly, id) != TR_NONE)
    add_joint(&handles, picture, id, poses);
  if (anchor == TR_NONE || tr_anchor_is_planar(picture->state->system->anchors[anchor]))
    return handles;
  const TrVec3 at = picture->state->at[anchor];
  for (guint axis = 0; axis < 3; axis++)
    if (fabs(tr_component(tr_camera_toward_eye(&picture->camera, at), axis)) < 0.95)
      add(&handles, (TrHandle){TR_HANDLE_MOVE, TRUE, at, tr_axis(axis),
                               .value = ARROW_PIXELS / tr_camera_scale_at(&picture->camera, at),
                               .colour = axis});
  return handles;
}

TrHandle tr_handle_of_bone(const TrPicture *picture, guint bone)
{
  const TrState *state = picture->state;
  const TrBone *self = &state->system->bones[bone];
  const TrVec3 head = state->at[self->head];
  return ring(head,
              self->joint == TR_JOINT_HINGE
                  ? tr_rotate(seen_turn(picture, self, self->parent), self->axis)
                  : tr_camera_toward_eye(&picture->camera, head),
              RING_PIXELS / tr_camera_scale_at(&picture->camera, head), TR_NONE);
}

double tr_handle_travel(const TrHandle *handle, const TrCamera *camera, TrVec3 from, TrVec3 to)
{
  const TrVec3 eye = tr_camera_toward_eye(camera, handle->origin);
  const gboolean is_edge_on = !handle->is_straight && fabs(tr_dot(eye, handle->axis)) < EDGE_ON;
  TrVec3 normal = is_edge_on ? eye : handle->axis;
  if (handle->is_straight)
    normal = tr_unit(tr_reject(eye, handle->axis));
  const TrVec3 a = tr_sub(tr_camera_to_plane(camera, from, handle->origin, normal), handle->origin);
  const TrVec3 b = tr_sub(tr_camera_to_plane(camera, to, handle->origin, normal), handle->origin);
  if (handle->is_straight)
    return tr_dot(tr_sub(b, a), handle->axis);
  if (is_edge_on)
    return tr_dot(tr_sub(b, a), tr_unit(tr_cross(handle->axis, eye))) / tr_length(handle->zero);
  return tr_angle_about(handle->axis, a, b);
}
