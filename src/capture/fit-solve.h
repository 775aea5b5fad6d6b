/* The posture that best explains one frame, by damped least squares. A cost is a sum of squares of
 * standard deviations: of the markers from their pins, and of the angles from what is expected. */
#pragma once

#include "src/capture/fit-person.h"

/* What is known of a frame. */
typedef struct {
  guint n_seen;
  gboolean is_seen[TR_MOST_PINS];
  TrVec3 targets[TR_MOST_PINS];
  const TrPosture *held; /* one to stay near, or NULL */
  double hold;           /* the cost of a radian from that */
} TrSighting;

/* J^T J, of which the lower half is kept, and -J^T r. Rows are `n_columns` long. */
typedef struct {
  double matrix[TR_MOST_POSE_COLUMNS * TR_MOST_POSE_COLUMNS];
  double descent[TR_MOST_POSE_COLUMNS];
} TrPoseEquations;

/* A posture, and what it costs. */
typedef struct {
  TrPosture posture;
  TrPosed posed;
  TrVec3 misses[TR_MOST_PINS];  /* from each pin that is seen to its marker */
  double weights[TR_MOST_PINS]; /* of their squares: less for one that is far off */
  double cost, joint_costs[TR_N_BODY_JOINTS];
} TrAttempt;

/* It holds to no posture. */
void tr_sighting_init(TrSighting *sighting, const TrPerson *person, guint frame);

/* Fills in the rest from the posture. */
void tr_attempt_evaluate(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting);
/* An angle that presses on its limit is held there. The matrix is always positive definite. */
void tr_attempt_linearise(const TrAttempt *attempt, const TrPerson *person,
                          const TrSighting *sighting, TrPoseEquations *equations);
/* Goes downhill from its posture. */
void tr_attempt_descend(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting);
/* Starts afresh from several postures too, and keeps the best trunk and the best of each limb. */
void tr_attempt_search(TrAttempt *attempt, const TrPerson *person, const TrSighting *sighting);
/* The greatest of the misses. */
double tr_attempt_worst(const TrAttempt *attempt, const TrPerson *person);

/* Adds a pin's terms to normal equations whose rows are `n` long. */
void tr_slopes_accumulate(const TrSlopes *slopes, TrVec3 miss, double weight, guint n,
                          double *matrix, double *descent);
