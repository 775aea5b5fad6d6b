#include "src/capture/fit-solve.h"

#include <gsl/gsl_linalg.h>

enum { MOST_ITERATIONS = 30 };

/* A marker that misses by more than this pulls no harder (Huber's loss). */
#define FAR_OFF 0.04
#define LONGEST_TURN 0.6
/* A step that promises to gain less cost than this is the last. */
#define SETTLED 0.2
/* The hips are held more firmly than a joint, and a shift of the whole costs less than a turn. */
#define ROOT_TURN_HOLD 3
#define ROOT_SHIFT_HOLD 0.3
#define LOCKED 1e12

void tr_sighting_init(TrSighting *sighting, const TrPerson *person, guint frame)
{
  sighting->n_seen = 0;
  sighting->held = NULL;
  sighting->hold = 0;
  for (guint p = 0; p < person->n_pins; p++) {
    sighting->is_seen[p] =
        tr_person_sees(person, person->pins[p].marker, frame, &sighting->targets[p]);
    sighting->n_seen += (guint)sighting->is_seen[p];
  }
}

/* A term weight x miss^2 in one unknown, which would have to grow by `miss` to be rid of it. */
static double add_spring(const TrPerson *person, TrPoseEquations *equations, guint column,
                         double weight, double miss)
{
  if (equations) {
    equations->matrix[column * person->n_columns + column] += weight;
    equations->descent[column] += weight * miss;
  }
  return weight * miss * miss;
}

static double hold_root(const TrPerson *person, const TrSighting *sighting, TrPlace root,
                        TrPoseEquations *equations)
{
  if (!sighting->held)
    return 0;
  const TrVec3 turn = tr_rotation_between(root.turn, sighting->held->root.turn);
  const TrVec3 shift = tr_sub(sighting->held->root.at, root.at);
  /* So that no jump is too far to follow, the hold weakens with the square of a long one. */
  const double shift_hold = ROOT_SHIFT_HOLD * sighting->hold / fmax(tr_dot(shift, shift), 1);
  double cost = 0;
  for (guint axis = 0; axis < 3; axis++) {
    cost += add_spring(person, equations, person->columns[TR_PELVIS][axis],
                       ROOT_TURN_HOLD * sighting->hold, tr_component(turn, axis));
    cost += add_spring(person, equations, person->n_columns - 3 + axis, shift_hold,
                       tr_component(shift, axis));
  }
  return cost;
}

/* The cost of a joint's being other than relaxed, and other than held. `equations` may be NULL. */
static double expect(const TrPerson *person, const TrSighting *sighting, const TrPosture *posture,
                     guint joint, TrPoseEquations *equations)
{
  if (joint == TR_PELVIS)
    return hold_root(person, sighting, posture->root, equations);
  double cost = 0;
  for (guint axis = 0; axis < 3; axis++) {
    const guint column = person->columns[joint][axis];
    const TrRange *range = &tr_anatomy(joint)->ranges[axis];
    const double angle = posture->angles[joint][axis];
    if (column == TR_NONE)
      continue;
    cost += add_spring(person, equations, column, 1 / (range->spread * range->spread),
                       range->relaxed - angle);
    if (sighting->held)
      cost += add_spring(person, equations, column, sighting->hold,
                         sighting->held->angles[joint][axis] - angle);
  }
  return cost;
}

void tr_attempt_evaluate(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting)
{
  const double precision = 1 / (person->noise * person->noise);
  tr_person_pose(person, &attempt->posture, &attempt->posed);
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++)
    attempt->joint_costs[j] = expect(person, sighting, &attempt->posture, j, NULL);
  for (guint p = 0; p < person->n_pins; p++) {
    const TrVec3 at = tr_person_pin_at(person, &attempt->posed, p);
    attempt->misses[p] = tr_sub(sighting->is_seen[p] ? sighting->targets[p] : at, at);
    const double miss = tr_length(attempt->misses[p]);
    const double near = fmin(miss, FAR_OFF);
    attempt->weights[p] = sighting->is_seen[p] ? precision * FAR_OFF / fmax(miss, FAR_OFF) : 0;
    attempt->joint_costs[person->pins[p].joint] += precision * near * (2 * miss - near);
  }
  attempt->cost = 0;
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++)
    attempt->cost += attempt->joint_costs[j];
}

double tr_attempt_worst(const TrAttempt *attempt, const TrPerson *person)
{
  double worst = 0;
  for (guint p = 0; p < person->n_pins; p++)
    worst = fmax(worst, tr_length(attempt->misses[p]));
  return worst;
}

void tr_slopes_accumulate(const TrSlopes *slopes, TrVec3 miss, double weight, guint n,
                          double *matrix, double *descent)
{
  for (guint a = 0; a < slopes->n; a++) {
    const TrVec3 rate = tr_scale(slopes->rates[a], weight);
    double *row = matrix + (gsize)slopes->columns[a] * n;
    descent[slopes->columns[a]] += tr_dot(rate, miss);
    for (guint b = 0; b <= a; b++)
      row[slopes->columns[b]] += tr_dot(rate, slopes->rates[b]);
  }
}

static gboolean presses_on_limit(const TrRange *range, double angle, double descent)
{
  return descent < 0 ? angle <= range->least : angle >= range->most;
}

void tr_attempt_linearise(const TrAttempt *attempt, const TrPerson *person,
                          const TrSighting *sighting, TrPoseEquations *equations)
{
  const guint n = person->n_columns;
  memset(equations->matrix, 0, sizeof(double) * n * n);
  memset(equations->descent, 0, sizeof(double) * n);
  for (guint p = 0; p < person->n_pins; p++) {
    if (!sighting->is_seen[p])
      continue;
    TrSlopes slopes;
    tr_person_pose_slopes(person, &attempt->posed, p, &slopes);
    tr_slopes_accumulate(&slopes, attempt->misses[p], attempt->weights[p], n, equations->matrix,
                         equations->descent);
  }
  for (guint j = 0; j < TR_N_BODY_JOINTS; j++)
    expect(person, sighting, &attempt->posture, j, equations);
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++)
    for (guint axis = 0; axis < 3; axis++) {
      const guint column = person->columns[j][axis];
      if (column != TR_NONE &&
          presses_on_limit(&tr_anatomy(j)->ranges[axis], attempt->posture.angles[j][axis],
                           equations->descent[column]))
        add_spring(person, equations, column, LOCKED, 0);
    }
  /* Whatever is unseen, and however sums were rounded, GSL has nothing to complain of. */
  for (guint i = 0; i < n; i++)
    add_spring(person, equations, i, 1e-9 * equations->matrix[i * n + i] + 1e-3, 0);
}

/* Returns the gain in cost that the step promises. The matrix is used up. */
static double plan_step(TrPoseEquations *equations, guint n, double damping, double *step)
{
  for (guint i = 0; i < n - 3; i++)
    equations->matrix[i * n + i] += damping;
  gsl_matrix_view matrix = gsl_matrix_view_array(equations->matrix, n, n);
  gsl_vector_view descent = gsl_vector_view_array(equations->descent, n);
  gsl_vector_view found = gsl_vector_view_array(step, n);
  gsl_linalg_cholesky_decomp1(&matrix.matrix);
  gsl_linalg_cholesky_solve(&matrix.matrix, &descent.vector, &found.vector);
  double gain = 0;
  for (guint i = 0; i < n; i++)
    gain += step[i] * equations->descent[i];
  return gain;
}

static void take_step(const TrPerson *person, const double *step, TrPosture *posture)
{
  double longest = LONGEST_TURN;
  for (guint i = 0; i < person->n_columns - 3; i++)
    longest = fmax(longest, fabs(step[i]));
  const double part = LONGEST_TURN / longest;
  const double *root = step + person->columns[TR_PELVIS][0];
  const TrQuat turn = tr_quat_from_vector(tr_scale(tr_vec(root[0], root[1], root[2]), part));
  posture->root.turn = tr_quat_unit(tr_quat_times(turn, posture->root.turn));
  posture->root.at = tr_add_scaled(posture->root.at, tr_vec(root[3], root[4], root[5]), part);
  for (guint j = 1; j < TR_N_BODY_JOINTS; j++)
    for (guint axis = 0; axis < 3; axis++) {
      const TrRange *range = &tr_anatomy(j)->ranges[axis];
      if (person->columns[j][axis] == TR_NONE)
        continue;
      const double angle = posture->angles[j][axis] + part * step[person->columns[j][axis]];
      posture->angles[j][axis] = CLAMP(angle, range->least, range->most);
    }
}

void tr_attempt_descend(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting)
{
  /* As stiff as a marker on a lever of 5 cm. */
  const double least_damping = pow(0.05 / person->noise, 2);
  double damping = 0;
  tr_attempt_evaluate(attempt, person, sighting);
  for (guint i = 0; i < MOST_ITERATIONS; i++) {
    TrPoseEquations equations;
    TrAttempt next;
    double step[TR_MOST_POSE_COLUMNS];
    tr_attempt_linearise(attempt, person, sighting, &equations);
    const double gain = plan_step(&equations, person->n_columns, damping, step);
    next.posture = attempt->posture;
    take_step(person, step, &next.posture);
    tr_attempt_evaluate(&next, person, sighting);
    const gboolean is_better = next.cost < attempt->cost;
    damping = is_better ? damping / 3 : fmax(8 * damping, least_damping);
    if (is_better)
      *attempt = next;
    if (gain < SETTLED + 1e-3 * attempt->cost)
      break;
  }
}
