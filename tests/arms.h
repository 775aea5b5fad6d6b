/* Robot arms and figures, for the tests and benchmarks of inverse kinematics. */
#pragma once

#include "solvers/quat.h"

enum { MOST_ARM_JOINTS = 7 };

/* In metres and radians, with every joint at 0. */
typedef struct {
  const char *name;
  guint n_joints;
  TrVec3 origins[MOST_ARM_JOINTS + 1]; /* the last is the flange */
  TrVec3 axes[MOST_ARM_JOINTS];
  double least[MOST_ARM_JOINTS], greatest[MOST_ARM_JOINTS];
} Arm;

typedef struct {
  TrVec3 at;
  TrQuat turn;
} Flange;

/* From their makers' published dimensions and ranges. */
extern const Arm arm_ur5, arm_panda;

/* In mid-range. Its flange is the point "tip", which reaches for the point "goal", and its last
 * bone has the second goal. */
char *arm_text(const Arm *arm);
Flange arm_flange(const Arm *arm, const double *angles);
Flange arm_random_flange(const Arm *arm, GRand *random);

/* A spine and five limbs of ball joints with cones, `n_bones` in all. The ends of the limbs, "e0"
 * to "e4", reach for the points "t0" to "t4". */
char *figure_text(guint n_bones);
