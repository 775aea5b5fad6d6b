/* Finds a posture with no earlier one to go by. */
#include "solvers/affine.h"
#include "src/capture/fit-solve.h"

typedef struct {
  double arm[3], elbow, hip[3], knee;
} Start;

/* Hanging, reaching forward while sitting, and reaching up while kicking back. */
static const Start starts[] = {
    {{0, 0, -1.3}, -0.5, {-0.1, 0, 0}, 0.3},
    {{-0.5, -1.1, -0.3}, -1.3, {-1.4, 0, 0.2}, 1.5},
    {{-1.3, -0.3, 0.9}, -0.9, {0.3, 0, 0.4}, 1.2},
};

static TrPosture posture_of(const Start *start)
{
  TrPosture posture = tr_posture_relaxed();
  for (TrBodySide side = TR_LEFT; side <= TR_RIGHT; side++) {
    memcpy(posture.angles[tr_body_joint(TR_UPPER_ARM, side)], start->arm, sizeof start->arm);
    memcpy(posture.angles[tr_body_joint(TR_THIGH, side)], start->hip, sizeof start->hip);
    posture.angles[tr_body_joint(TR_FOREARM, side)][1] = start->elbow;
    posture.angles[tr_body_joint(TR_SHANK, side)][0] = start->knee;
  }
  return posture;
}

/* A limb may be anywhere, so it says little about the trunk. */
static double say_of(const TrLandmark *pin)
{
  const TrSegment segment = tr_body_segment(pin->joint);
  const gboolean is_at_root =
      (segment == TR_THIGH || segment == TR_UPPER_ARM) && tr_length(pin->offset) < 0.1;
  return segment <= TR_COLLAR || is_at_root ? 1 : 0.01;
}

/* Roughly: its x and y go the ways in which the markers spread as their pins' x and y grow. */
static void place_root(TrPosture *posture, const TrPerson *person, const TrSighting *sighting)
{
  TrPosed posed;
  tr_person_pose(person, posture, &posed);
  TrVec3 from = {0};
  TrVec3 to = {0};
  double total = 0;
  for (guint p = 0; p < person->n_pins; p++) {
    if (!sighting->is_seen[p])
      continue;
    const double say = say_of(&person->pins[p]);
    total += say;
    from = tr_lerp(from, tr_person_pin_at(person, &posed, p), say / total);
    to = tr_lerp(to, sighting->targets[p], say / total);
  }
  TrVec3 left = {0};
  TrVec3 up = {0};
  for (guint p = 0; p < person->n_pins; p++) {
    if (!sighting->is_seen[p])
      continue;
    const TrVec3 own = tr_sub(tr_person_pin_at(person, &posed, p), from);
    const TrVec3 seen = tr_scale(tr_sub(sighting->targets[p], to), say_of(&person->pins[p]));
    left = tr_add_scaled(left, seen, own.x);
    up = tr_add_scaled(up, seen, own.y);
  }
  const TrQuat turn = tr_quat_facing(left, up);
  posture->root = (TrPlace){tr_sub(to, tr_rotate(turn, from)), turn};
}

static double limb_cost(const TrAttempt *attempt, guint first, guint last)
{
  double cost = 0;
  for (guint j = first; j <= last; j++)
    cost += attempt->joint_costs[j];
  return cost;
}

static void take_best_limb(TrPosture *posture, const TrAttempt *attempts, guint n, guint first,
                           guint last)
{
  const TrAttempt *best = attempts;
  for (guint i = 1; i < n; i++)
    if (limb_cost(&attempts[i], first, last) < limb_cost(best, first, last))
      best = &attempts[i];
  memcpy(posture->angles[first], best->posture.angles[first],
         (last + 1 - first) * sizeof posture->angles[0]);
}

void tr_attempt_search(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting)
{
  enum { N = G_N_ELEMENTS(starts) + 1 };
  TrAttempt attempts[N];
  tr_attempt_evaluate(attempt, person, sighting);
  attempts[0] = *attempt;
  const TrAttempt *best = attempts;
  for (guint i = 1; i < N; i++) {
    attempts[i].posture = posture_of(&starts[i - 1]);
    place_root(&attempts[i].posture, person, sighting);
    tr_attempt_descend(&attempts[i], person, sighting);
    best = attempts[i].cost < best->cost ? &attempts[i] : best;
  }
  attempt->posture = best->posture;
  for (TrBodySide side = TR_LEFT; side <= TR_RIGHT; side++) {
    take_best_limb(&attempt->posture, attempts, N, tr_body_joint(TR_COLLAR, side),
                   tr_body_joint(TR_HAND, side));
    take_best_limb(&attempt->posture, attempts, N, tr_body_joint(TR_THIGH, side),
                   tr_body_joint(TR_TOES, side));
  }
  tr_attempt_descend(attempt, person, sighting);
  if (best->cost < attempt->cost)
    *attempt = *best;
}
