#include "solvers/posing.h"

#include "solvers/approach.h"
#include "solvers/dls.h"
#include "solvers/loads.h"
#include "solvers/pursue.h"

enum { MOST_LEANS = 20, MOST_STRIDES = 100000, MOST_HALVINGS = 12, MOST_SETTLINGS = 200 };

/* In radians. */
#define LONGEST_STRIDE 0.1
#define SHORTEST_STRIDE 1e-9

static const TrRig *rig_with_bones(const TrState *state, guint island)
{
  const TrRig *rig = tr_island_rig(state->system, island);
  return tr_rig_fits(rig) && rig->n_links > 0 ? rig : NULL;
}

TrQuat tr_bone_turn(const TrState *state, guint bone)
{
  return bone == TR_NONE ? TR_NO_TURN
                         : tr_tripod_turn_at(&state->system->bones[bone].tripod, state->at);
}

TrJointPose tr_joint_pose(const TrState *state, guint bone)
{
  const TrSystem *system = state->system;
  const TrBone *self = &system->bones[bone];
  const double near =
      self->range == TR_NONE ? 0 : state->values[system->constraints[self->range].value];
  return tr_bone_measure(self, state->at, near, tr_bone_turn(state, bone),
                         tr_bone_turn(state, self->parent));
}

typedef struct {
  TrStance *stance;
  guint link;
  TrJointPose from;
  double amount;
  TrVec3 rotation; /* of a ball */
} Turn;

/* The other joints first go along the tangent, which carries a loop straight through a crossing.
 * Returns the size of that step. */
static double predict(const Turn *turn, TrJointPose pose)
{
  TrStance *stance = turn->stance;
  if (stance->rig->n_hard_rows == 0)
    return 0;
  tr_stance_keep(stance, TR_KEPT_START);
  stance->kept_settings[TR_KEPT_START][turn->link].pose = pose;
  tr_stance_strain(stance);
  const double size = tr_step_plan(stance, 1, TR_STEP_LEANS | TR_STEP_RELEASES);
  return tr_step_take(stance, 1) ? size : 4 * size;
}

static gboolean stride_to(const Turn *turn, double fraction)
{
  TrStance *stance = turn->stance;
  const TrJointPose pose = {
      turn->from.amount + fraction * turn->amount,
      tr_quat_times(tr_quat_from_vector(tr_scale(turn->rotation, fraction)), turn->from.turn)};
  tr_stance_keep(stance, TR_KEPT_STEP);
  const double size = predict(turn, pose);
  if (size < 3 * LONGEST_STRIDE && tr_stance_set(stance, turn->link, pose)) {
    tr_stance_place(stance);
    if (tr_dls_restore(stance, 0.3 * size, 0)) {
      tr_stance_note_iterate(stance);
      return TRUE;
    }
  }
  tr_stance_recall(stance, TR_KEPT_STEP);
  return FALSE;
}

static TrMoveResult take_turn(const Turn *turn)
{
  const TrRig *rig = turn->stance->rig;
  const gboolean slides = rig->links[turn->link].bone.joint == TR_JOINT_SLIDE;
  const double whole = fabs(turn->amount) / (slides ? rig->length : 1) + tr_length(turn->rotation);
  double stride = rig->n_hard_rows > 0 ? LONGEST_STRIDE : whole;
  double fraction = 0;
  for (guint i = 0; fraction < 1 && whole > 0; i++) {
    const double next = fmin(fraction + stride / whole, 1);
    if (stride_to(turn, next)) {
      fraction = next;
      stride = fmax(stride, fmin(1.5 * stride, LONGEST_STRIDE));
    } else if ((stride /= 2) < SHORTEST_STRIDE) {
      return (TrMoveResult){TR_MOVE_STOPPED, fraction};
    }
    if (fraction < 1 &&
        (i == MOST_STRIDES || (i > 64 && tr_state_interrupted(turn->stance->state))))
      return (TrMoveResult){TR_MOVE_INTERRUPTED, fraction};
  }
  return (TrMoveResult){TR_MOVE_ARRIVED, 1};
}

TrMoveResult tr_turn_joint(TrState *state, guint bone, TrJointPose to)
{
  const guint island = tr_bone_island(state->system, bone);
  const TrRig *rig = rig_with_bones(state, island);
  if (!rig || !state->islands[island].holds)
    return (TrMoveResult){TR_MOVE_STOPPED, 0};
  Turn turn = {tr_stance_read(state, rig, state->at, TR_ROWS_DRAGGED),
               .link = state->system->rigs->link[bone]};
  TrSetting *setting = &turn.stance->settings[turn.link];
  turn.from = setting->pose;
  if (state->system->bones[bone].joint == TR_JOINT_BALL)
    turn.rotation = tr_rotation_between(turn.from.turn, to.turn);
  else
    turn.amount = to.amount - turn.from.amount;
  setting->is_held = TRUE;
  const TrMoveResult result = take_turn(&turn);
  tr_stance_commit(turn.stance);
  state->islands[island].lead = TR_NONE;
  state->islands[island].is_astray = TRUE;
  tr_pursue(state);
  return result;
}

/* Makes TR_KEPT_START the pose at a fraction of the way from TR_KEPT_BEST. Joints with somewhere to
 * go insist, and the others give way. Returns the longest of their ways. */
static double aim_joints(TrStance *stance, const TrBone *bones, double fraction)
{
  double longest = 0;
  tr_stance_keep(stance, TR_KEPT_START);
  for (guint i = 0; i < stance->rig->n_links; i++) {
    const TrBone *bone = &bones[stance->rig->links[i].index];
    const TrJointPose from = stance->kept_settings[TR_KEPT_BEST][i].pose;
    const TrVec3 rotation = tr_rotation_between(from.turn, bone->drawn.turn);
    const double amount = bone->drawn.amount - from.amount;
    const double way = bone->joint == TR_JOINT_BALL
                           ? tr_length(rotation)
                           : fabs(amount) / (bone->joint == TR_JOINT_SLIDE ? stance->extent : 1);
    stance->settings[i].is_held = way > 1e-9;
    stance->kept_settings[TR_KEPT_START][i].pose = (TrJointPose){
        from.amount + fraction * amount, tr_slerp(from.turn, bone->drawn.turn, fraction)};
    longest = fmax(longest, way);
  }
  return longest;
}

/* Returns the size of the step that it wanted, or 0 if it could take no part of that. */
static double lean(TrStance *stance)
{
  tr_stance_keep(stance, TR_KEPT_STEP);
  for (guint halvings = 0; halvings < MOST_HALVINGS; halvings++) {
    tr_stance_strain(stance);
    const double size = tr_step_plan(stance, 1, TR_STEP_LEANS | TR_STEP_RELEASES);
    const double part = ldexp(fmin(size, LONGEST_STRIDE), -(int)halvings);
    const double bend = tr_step_take(stance, size > 0 ? part / size : 0) ? 0.3 : 2;
    for (guint i = 0; i < stance->rig->n_links; i++)
      stance->settings[i].is_held = FALSE;
    if (tr_dls_restore(stance, bend * part, 0)) {
      tr_stance_note_iterate(stance);
      return size;
    }
    tr_stance_recall(stance, TR_KEPT_STEP);
  }
  return 0;
}

void tr_pose_joints(TrState *state, guint island, const TrBone *bones, TrRows rows)
{
  const TrRig *rig = rig_with_bones(state, island);
  if (!rig || !state->islands[island].holds)
    return;
  TrStance *stance = tr_stance_read(state, rig, state->at, rows);
  tr_stance_keep(stance, TR_KEPT_BEST);
  const guint n =
      (guint)fmin(ceil(2 * aim_joints(stance, bones, 0) / LONGEST_STRIDE), MOST_STRIDES);
  for (guint i = 1; i <= n + MOST_SETTLINGS && n > 0 && !tr_state_interrupted(state); i++) {
    aim_joints(stance, bones, fmin((double)i / n, 1));
    if (lean(stance) < 1e-11 && i >= n)
      break;
  }
  tr_stance_commit(stance);
  state->islands[island].lead = TR_NONE;
  state->islands[island].is_astray = TRUE;
}

gboolean tr_assemble_joints(TrState *state, guint island)
{
  const TrRig *rig = rig_with_bones(state, island);
  if (!rig)
    return FALSE;
  TrStance *stance = tr_stance_read(state, rig, state->at, TR_ROWS_ALL);
  tr_stance_note_iterate(stance);
  tr_stance_keep(stance, TR_KEPT_START);
  const double cost = tr_approach(stance, stance->scale->tolerance);
  if (cost > pow(stance->scale->hair, 2))
    tr_approach_afresh(stance, cost);
  tr_stance_commit(stance);
  return tr_stance_strain(stance) <= stance->scale->hair / 10;
}

void tr_keep_joints(TrState *state, guint island)
{
  const TrRig *rig = rig_with_bones(state, island);
  if (!rig || !state->islands[island].holds)
    return;
  TrStance *stance = tr_stance_read_with_start(state, rig, state->before, TR_ROWS_SAME_STOPS);
  tr_stance_keep(stance, TR_KEPT_TRY);

  double last = INFINITY;
  for (guint i = 0; i < MOST_LEANS && last > 1e-9; i++) {
    tr_stance_strain(stance);
    const double size = tr_step_plan(stance, 1, TR_STEP_LEANS | TR_STEP_RELEASES);
    if (!(size < last))
      break;
    tr_step_take(stance, 1);
    last = size;
  }
  if (!tr_dls_restore(stance, 1e-2, 0))
    tr_stance_recall(stance, TR_KEPT_TRY);
  tr_stance_commit(stance);
}

void tr_scatter_joints(TrState *state, guint island, double radians, guint seed)
{
  const TrRig *rig = rig_with_bones(state, island);
  if (!rig)
    return;
  TrStance *stance = tr_stance_read(state, rig, state->at, TR_ROWS_SAME_STOPS);
  for (guint i = 0; i < rig->n_links; i++) {
    const guint first = 3 * (seed * rig->n_links + i);
    const TrVec3 noise = {tr_noise(first), tr_noise(first + 1), tr_noise(first + 2)};
    tr_stance_set(stance, i, (TrJointPose){0, TR_NO_TURN});
    tr_stance_turn(stance, i, tr_scale(noise, radians));
  }
  tr_stance_place(stance);
  tr_stance_commit(stance);
}
