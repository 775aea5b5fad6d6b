#include "solvers/approach.h"

#include "solvers/dls.h"
#include "solvers/limb.h"
#include "solvers/loads.h"
#include "solvers/solver.h"

enum { MOST_BUCKLES = 4, MOST_SWIVELS = 12, MOST_WAYPOINTS = 64, MOST_RETURNS = 24 };

/* Restarts times unknowns, and the most unknowns of an arm that any better pose is good for. */
enum { RESTART_BUDGET = 1500, SMALL_RIG = 12 };

/* Searches from a pose that has been moved off the constraints, and returns the cost. */
static double search(TrStance *stance, double precision)
{
  if (stance->rig->n_hard_rows > 0 && !tr_dls_restore(stance, 1, 0))
    return INFINITY;
  const TrSolver *solver = stance->state->solver;
  return (solver->search && stance->rows != TR_ROWS_ALL ? solver->search : tr_dls)(stance,
                                                                                   precision);
}

/* A limb that was pulled straight first follows its goal as it is, so that only its memory decides
 * which way it bends. */
static void leave_full_reach(TrStance *stance, double precision)
{
  if (!tr_limbs_hold_taut(stance, TRUE))
    return;
  search(stance, precision);
  tr_limbs_hold_taut(stance, FALSE);
  tr_stance_measure_final_tension(stance, precision);
  tr_stance_keep(stance, TR_KEPT_TRY);
  if (tr_limbs_buckle(stance) && !tr_dls_restore(stance, 1, 0))
    tr_stance_recall(stance, TR_KEPT_TRY);
}

static double search_and_buckle(TrStance *stance, double precision)
{
  double cost = search(stance, precision);
  for (guint i = 0; i < MOST_BUCKLES && !tr_stance_is_met(stance, cost, precision); i++) {
    tr_stance_measure_final_tension(stance, precision);
    tr_stance_keep(stance, TR_KEPT_TRY);
    if (tr_state_interrupted(stance->state) || !tr_limbs_buckle(stance))
      break;
    const double buckled = search(stance, precision);
    if (!(sqrt(buckled) < sqrt(cost) - 10 * precision)) {
      tr_stance_recall(stance, TR_KEPT_TRY);
      tr_stance_note_iterate(stance);
      break;
    }
    cost = buckled;
  }
  return cost;
}

double tr_approach(TrStance *stance, double precision)
{
  tr_limbs_remember_sides(stance);
  double cost = 0;
  if (stance->state->solver == &tr_solver_auto && stance->n_aims > 0 && tr_limbs_solve(stance)) {
    cost = tr_stance_evaluate(stance);
  } else {
    leave_full_reach(stance, precision);
    cost = tr_limbs_restore_sides(stance, search_and_buckle(stance, precision));
  }
  const gboolean is_missed = !tr_stance_is_met(stance, cost, precision);
  if (is_missed)
    tr_stance_measure_final_tension(stance, precision);
  tr_limbs_remember_taut(stance, is_missed);
  return cost;
}

/* Other goals on a limb may turn it back a little, so it takes a few rounds. */
void tr_approach_poles(TrStance *stance, double precision)
{
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    for (guint round = 0; aim->goal->pole != TR_NONE && round < MOST_SWIVELS; round++) {
      const double cost = tr_stance_evaluate(stance);
      tr_stance_keep(stance, TR_KEPT_TRY);
      if (!tr_limb_face_pole(stance, aim))
        break;
      const double after = search(stance, precision);
      const gboolean is_free =
          tr_stance_is_met(stance, after, precision) || after <= cost * (1 + 1e-9);
      if (!is_free)
        tr_stance_recall(stance, TR_KEPT_TRY);
      tr_stance_note_iterate(stance);
      if (!is_free)
        break;
    }
}

static TrVec3 turn_of(const TrAim *aim)
{
  return tr_rotation_between(aim->from.turn, aim->to.turn);
}

static void place_aims(TrStance *stance, double fraction)
{
  for (TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    aim->now = fraction >= 1 ? aim->to
                             : (TrTarget){tr_lerp(aim->from.at, aim->to.at, fraction),
                                          tr_lerp(aim->from.pole, aim->to.pole, fraction),
                                          tr_slerp(aim->from.turn, aim->to.turn, fraction)};
}

gboolean tr_approach_along(TrStance *stance, gboolean with_poles)
{
  const double size = stance->extent;
  double distance = 0;
  for (const TrAim *aim = stance->aims; aim < stance->aims + stance->n_aims; aim++)
    distance =
        fmax(distance, tr_distance(aim->from.at, aim->to.at) + size * tr_length(turn_of(aim)));
  const double gap = fmax(0.2 * size, distance / MOST_WAYPOINTS);
  double gone = gap;
  for (gboolean is_last = FALSE; !is_last;) {
    is_last = !(gone < distance);
    const double precision = is_last ? tr_stance_precision(stance) : 1e-4 * size;
    place_aims(stance, is_last ? 1 : gone / distance);
    const double cost = tr_approach(stance, precision);
    if (with_poles)
      tr_approach_poles(stance, precision);
    if (!(is_last && tr_stance_is_met(stance, cost, precision)) &&
        tr_state_interrupted(stance->state))
      return FALSE;
    gone += fmax(gap, 0.3 * sqrt(cost));
  }
  return TRUE;
}

void tr_approach_start(TrStance *stance)
{
  const double precision = tr_stance_precision(stance);
  for (guint i = 0; i < MOST_RETURNS && !tr_state_interrupted(stance->state); i++) {
    const double cost = tr_stance_evaluate(stance);
    if (!tr_stance_is_met(stance, cost, precision))
      return;
    const double size = tr_step_plan(stance, 1e-8, TR_STEP_LEANS | TR_STEP_RELEASES);
    if (!(size > 1e-4))
      return;
    tr_stance_keep(stance, TR_KEPT_TRY);
    tr_step_take(stance, fmin(0.5, 0.15 / size));
    if (!tr_stance_is_met(stance, search(stance, precision), precision)) {
      tr_stance_recall(stance, TR_KEPT_TRY);
      return;
    }
  }
}

static gboolean moves_an_effector(const TrStance *stance, guint link)
{
  for (guint i = 0; i < stance->n_aims; i++)
    if (tr_stance_moves(stance, link, &stance->aims[i]))
      return TRUE;
  return stance->n_aims == 0;
}

/* 1 or -1, and the other for the rig's mirror image in x. */
static double handedness(const TrRig *rig)
{
  for (guint i = 0; i < rig->n_links; i++)
    if (rig->links[i].bone.span.x != 0)
      return copysign(1, rig->links[i].bone.span.x);
  return 1;
}

/* No hinge gains a whole turn by it. */
static void throw_joints(TrStance *stance, guint seed)
{
  const double hand = handedness(stance->rig);
  tr_stance_recall(stance, TR_KEPT_START);
  for (guint i = 0; i < stance->rig->n_links; i++) {
    const TrJoint joint = stance->rig->links[i].bone.joint;
    const guint first = 3 * (seed * stance->rig->n_links + i);
    if (!moves_an_effector(stance, i))
      continue;
    if (joint == TR_JOINT_BALL) {
      tr_stance_turn(
          stance, i,
          tr_vec(tr_noise(first), hand * tr_noise(first + 1), hand * tr_noise(first + 2)));
    } else if (joint == TR_JOINT_HINGE) {
      const double least =
          fmax(stance->bodies[i].least, stance->settings[i].pose.amount - 2 * G_PI);
      const double greatest =
          fmin(stance->bodies[i].greatest, stance->settings[i].pose.amount + 2 * G_PI);
      const double spread =
          copysign(fmin((greatest - least) / 2, G_PI),
                   tr_dot(stance->rig->links[i].bone.axis, tr_vec(0.1, 0.3 * hand, hand)));
      tr_stance_set(stance, i,
                    (TrJointPose){.amount = (least + greatest) / 2 + spread * tr_noise(first)});
    }
  }
  tr_stance_place(stance);
}

/* Searches are hasty here, so a pose must be clearly better to displace one that was found in haste
 * too. A figure with many joints keeps the pose that it came to unless another is far better. */
void tr_approach_afresh(TrStance *stance, double cost)
{
  const double precision = tr_stance_precision(stance);
  const guint n_columns = stance->rig->n_columns;
  TrState *state = stance->state;
  TrFilm *film = g_steal_pointer(&state->film);
  const double margin = stance->is_hasty ? 0.7 : 1 - 1e-6;
  double to_beat = cost * (n_columns > SMALL_RIG ? 0.25 : margin);
  gboolean is_rough = stance->is_hasty;
  stance->is_hasty = TRUE;
  tr_stance_keep(stance, TR_KEPT_BEST);
  for (guint i = 0; (i + 1) * MAX(n_columns, 4) <= RESTART_BUDGET &&
                    !tr_stance_is_met(stance, cost, precision) && !tr_state_interrupted(state);
       i++) {
    throw_joints(stance, i);
    const double found = search(stance, precision);
    if (!(found < to_beat) && !tr_stance_is_met(stance, found, precision))
      continue;
    tr_stance_keep(stance, TR_KEPT_BEST);
    to_beat = cost = found;
    is_rough = TRUE;
  }
  stance->is_hasty = FALSE;
  tr_stance_recall(stance, TR_KEPT_BEST);
  state->film = film;
  tr_stance_note_iterate(stance);
  if (is_rough && !tr_stance_is_met(stance, cost, precision))
    search_and_buckle(stance, precision);
}
