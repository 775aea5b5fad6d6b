#include "src/capture/actor.h"

#include "solvers/affine.h"

/* How far a person who stands has any long part from upright. */
#define MOST_LEAN (40 * TR_DEGREE)
/* What rounding in a file may move a joint by, as a part of the skeleton's size. */
#define ROUNDING 1e-4

/* Gives each joint its place, from how all are turned in the world. */
static TrSticks sticks_turned(const TrCapture *skeleton, const TrQuat *turns)
{
  g_autofree TrPlace *places = g_new0(TrPlace, skeleton->joints->len + 1);
  for (guint j = 0; j < skeleton->joints->len; j++) {
    const guint parent = tr_capture_joint(skeleton, j)->parent;
    const TrPlace above =
        parent == TR_NONE
            ? (TrPlace){tr_neg(tr_rotate(turns[0], tr_capture_local(skeleton, 0, 0).at)), turns[0]}
            : places[parent];
    places[j] = (TrPlace){tr_place_under(above, tr_capture_local(skeleton, j, 0)).at, turns[j]};
  }
  return tr_sticks_of_pose(skeleton, places);
}

/* The worst of the legs and the trunk. */
static double lean_of(TrSticks sticks, const TrBody *body, TrVec3 up)
{
  const TrStick *items = sticks.items;
  double lean = 0;
  for (const TrBodyLimb *leg = body->limbs; leg < body->limbs + 2; leg++) {
    const TrVec3 knee = items[leg->lower].head;
    const TrVec3 ankle = tr_site_at_rest(tr_limb_end(sticks, leg), sticks);
    lean = fmax(lean, fmax(tr_angle_between(up, tr_sub(items[leg->upper].head, knee)),
                           tr_angle_between(up, tr_sub(knee, ankle))));
  }
  const TrVec3 middle =
      tr_lerp(items[body->limbs[0].upper].head, items[body->limbs[1].upper].head, 0.5);
  return body->head == TR_NONE
             ? lean
             : fmax(lean, tr_angle_between(up, tr_sub(items[body->head].tail, middle)));
}

static void add_to_mean(TrQuat *sum, TrQuat turn, double weight)
{
  turn = tr_quat_beside(turn, *sum);
  *sum = (TrQuat){sum->w + weight * turn.w, tr_add_scaled(sum->v, turn.v, weight)};
}

/* Frames count for more the more upright they are. Returns the least lean of any. */
static double take_mean_turns(const TrActor *actor, TrVec3 up, TrQuat *turns)
{
  const TrCapture *skeleton = actor->skeleton;
  g_autofree TrPlace *places = g_new(TrPlace, skeleton->joints->len);
  double least = INFINITY;
  for (guint frame = 0; frame < skeleton->n_frames; frame += tr_capture_glance(skeleton)) {
    tr_capture_pose(skeleton, frame, places);
    const TrSticks sticks = tr_sticks_of_pose(skeleton, places);
    const double lean = lean_of(sticks, &actor->body, up);
    g_free(sticks.items);
    least = fmin(least, lean);
    const TrVec3 left = tr_reject(tr_body_across(&actor->body, places), up);
    const TrQuat heading = tr_quat_facing(tr_length(left) > 0 ? left : tr_square_to(up), up);
    for (guint j = 0; j < skeleton->joints->len; j++)
      add_to_mean(&turns[j], tr_quat_against(places[j].turn, heading), exp(-4 * lean * lean));
  }
  for (guint j = 0; j < skeleton->joints->len; j++)
    turns[j] = tr_quat_unit(turns[j]);
  return least;
}

/* An animal, which never stands so, keeps its rest pose. */
static void stand_up(TrActor *actor, TrVec3 up)
{
  const TrSticks rest = sticks_turned(actor->skeleton, actor->turns);
  const TrQuat attitude = tr_body_attitude(rest, &actor->body);
  const double lean = lean_of(rest, &actor->body, tr_rotate(attitude, tr_axis(1)));
  g_free(rest.items);
  g_autofree TrQuat *mean = g_new0(TrQuat, rest.n);
  const gboolean is_averaged = lean > MOST_LEAN && take_mean_turns(actor, up, mean) < lean / 2;
  if (!is_averaged)
    actor->attitude = attitude;
  for (guint j = 0; j < rest.n; j++)
    actor->turns[j] = is_averaged ? mean[j] : tr_quat_inverse(attitude);
}

TrActor *tr_actor_new(const TrCapture *capture, TrBearing bearing)
{
  TrActor *actor = g_new0(TrActor, 1);
  actor->skeleton = tr_capture_ref((TrCapture *)tr_capture_skeleton(capture));
  actor->body = tr_capture_body(actor->skeleton, bearing.up);
  actor->turns = g_new0(TrQuat, actor->skeleton->joints->len + 1);
  bearing.facing = tr_plain_facing(bearing.up);
  actor->attitude = tr_quat_inverse(tr_bearing_turn(bearing));
  const gboolean has_legs = tr_body_has_pair(&actor->body, 0);
  for (guint j = 0; j < actor->skeleton->joints->len; j++)
    actor->turns[j] = has_legs ? TR_NO_TURN : tr_quat_inverse(actor->attitude);
  if (has_legs)
    stand_up(actor, bearing.up);
  actor->sticks = sticks_turned(actor->skeleton, actor->turns);
  return actor;
}

void tr_actor_free(TrActor *actor)
{
  tr_capture_unref(actor->skeleton);
  g_free(actor->sticks.items);
  g_free(actor->turns);
  g_free(actor);
}

double tr_actor_likeness(const TrActor *actor, TrSticks sticks, const guint *joints)
{
  const TrStick *own = actor->sticks.items;
  guint first = TR_NONE;
  guint n_followed = 0;
  double sizes[2] = {0};
  for (guint i = 0; i < sticks.n; i++) {
    if (joints[i] == TR_NONE)
      continue;
    first = MIN(first, i);
    n_followed++;
    sizes[0] += tr_distance(own[joints[i]].head, own[joints[first]].head);
    sizes[1] += tr_distance(sticks.items[i].head, sticks.items[first].head);
  }
  if (n_followed == 0 || 2 * n_followed < actor->sticks.n || (sizes[0] > 0) != (sizes[1] > 0))
    return 0;
  const double scale = sizes[0] > 0 ? sizes[1] / sizes[0] : 1;
  const double slack = ROUNDING * tr_sticks_size(sticks);
  for (guint i = first; i < sticks.n; i++)
    if (joints[i] != TR_NONE &&
        tr_distance(tr_sub(sticks.items[i].head, sticks.items[first].head),
                    tr_scale(tr_sub(own[joints[i]].head, own[joints[first]].head), scale)) > slack)
      return 0;
  return scale;
}
