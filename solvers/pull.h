/* The linear model of an island that is pulled by one anchor.
 *
 * Z, the tangent, has a column for each axis: the least motion of the island that the constraints
 * allow when the anchor is pushed along it. A step is Z y, and M = Z'W Z is the anchor's mobility
 * (W is in tension.h), so the step toward a goal e away has (M + lambda I) y = e. */
#pragma once

#include "solvers/block.h"
#include "solvers/mobility.h"
#include "solvers/residual.h"
#include "solvers/state.h"

/* A step below this many shortest links may cross a singular pose. */
#define TR_LEAP 5e-4

typedef struct {
  TrState *state;
  guint island, anchor, n_axes;
  TrRows rows;
  guint column; /* the anchor's first */
  const TrBlock *block;
  const TrIslandState *scale;
  TrVec3 goal;
  TrMobility mobility;
  gboolean linearised; /* the factor and the tangent are those of the present pose and stops */
  gboolean is_stale;   /* or of an earlier frame's */
  double radius;       /* the longest step to try */
  double curvature;    /* of the distance to the goal, beyond what M accounts for */
  guint new_stop;      /* a range that the step being tried has just met, or TR_NONE */
} TrPull;

TrVec3 tr_pull_miss(const TrPull *pull);
/* Z' W x: how far the anchor moves with the part of x that the constraints allow. */
TrVec3 tr_pull_along_tangent(const TrPull *pull, const double *x);
/* x += Z y */
void tr_pull_add_tangent(const TrPull *pull, TrVec3 y, double *x);

void tr_pull_linearise(TrPull *pull);
/* A large island goes on with the last frame's factor while the pose is still near that one's. */
void tr_pull_resume(TrPull *pull);
void tr_pull_forget_tangent(TrPull *pull);
void tr_pull_slacken(TrPull *pull);
/* A goal out of reach curves the distance to it more than M says, and steps would overshoot. The
 * change of slope over the last step measures by how much. Returns FALSE if the step did overshoot
 * full reach, which would leave a limb bent the other way. */
gboolean tr_pull_learn_curvature(TrPull *pull, TrVec3 old_miss);
/* Whether the anchor has all but lost a direction that it would otherwise have. */
gboolean tr_pull_is_at_dead_centre(const TrPull *pull);
