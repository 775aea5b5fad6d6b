/* A candidate is a linkage that has been checked against its bounds and measured against its
 * targets. */
#pragma once

#include "src/design/trial.h"

/* In the scene's units, and degrees. */
typedef struct {
  TrLinkage linkage;
  double start;                 /* the time at which it meets the first target */
  double squares;               /* the sum of squared distances from the targets */
  double mean_miss, worst_miss; /* their root mean square, and the greatest */
  double worst_direction;       /* the greatest miss of a pose's direction */
  double transmission;          /* the least angle, in any loop */
  double longest;               /* of its sides */
  double pointer;               /* the length of the arm that shows a pose, or 0 without poses */
  double score;                 /* the lower, the better */
} TrCandidate;

/* Returns FALSE if the trial breaks a bound. `course` has all the targets. */
gboolean tr_candidate_of(const TrTrial *trial, const TrCourse *course,
                         const TrLinkageBounds *bounds, TrCandidate *candidate);
/* Whether they are much the same mechanism. */
gboolean tr_candidates_are_alike(const TrCandidate *a, const TrCandidate *b);

/* Whether it misses by too little to matter. */
gboolean tr_candidate_is_exact(const TrCandidate *candidate);
char *tr_candidate_describe(const TrCandidate *candidate, const char *unit);

/* Adds its records to a scene. Unless those names are taken, its motor is `drive`, and its traced
 * point, which is at the first target, is `P`. */
void tr_candidate_build(const TrCandidate *candidate, TrDocument *scene);
