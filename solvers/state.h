/* A state is a pose of a system, with all the scratch memory that solving it needs. */
#pragma once

#include "solvers/system.h"

typedef struct TrFilm TrFilm;
typedef struct TrSolver TrSolver;
typedef struct TrStance TrStance;

/* An island's own scale, which makes results independent of size and place. All are lengths. */
typedef struct {
  double size;      /* its longest link */
  double shortest;  /* its shortest link */
  double tolerance; /* what iteration aims for */
  double hair;      /* an error that still counts as none */
  double growth;    /* the relative change of its lengths since these were measured */
  gboolean holds;
  gboolean limps; /* it does not hold, but its drivers still run the steps of its plan that do */
  gboolean is_astray; /* it has moved since its goals were pursued */
  guint lead;         /* the value that its anchors' velocities are by, or TR_NONE */
} TrIslandState;

enum { TR_N_VECTORS = 4 };

/* Damps the difference of two unknowns, or one alone if `to` is TR_NONE: see tension.h. */
typedef struct {
  guint from, to;
  guint slot; /* of their product in the normal matrix */
  double weight;
} TrSpring;

/* Sized for the largest block. */
typedef struct {
  double *residual, *jacobian, *old_jacobian;
  double *vector[TR_N_VECTORS]; /* each as long as a row or a column */
  double *normal, *factor, *pivots, *ldl_values;
  int *factor_index, *ldl_indices;
  TrSpring *springs;
  guint n_springs; /* 0 outside a drag */
} TrWorkspace;

/* A pose to go back to. */
typedef struct {
  TrVec3 *at, *velocity;
} TrCheckpoint;

/* How the last dragged anchor could move: see pull.h. */
typedef struct {
  guint anchor, n_loose;
  gboolean is_reused; /* from before the rank dropped */
  double travelled;   /* since then */
  double *direction[3];
  gboolean is_warm; /* the workspace still has the factor that it came from */
  double mu;
  TrVec3 origin; /* where the anchor was then */
} TrTangent;

/* What a bone remembers of bending: see limb.h. */
typedef struct {
  TrVec3 axis; /* in its parent, at rest; null if it has never been bent */
  gboolean is_taut;
} TrElbow;

typedef struct {
  const TrSystem *system;
  TrVec3 *at;
  double *values;
  TrQuat *wanted_turns; /* by goal */
  TrVec3 *leeway;       /* by goal: added to its target, while that is being handed over */
  TrIslandState *islands;

  /* Long solves stop early at this monotonic time, unless it is 0, or when *cancelled is set. */
  gint64 deadline;
  const gint *cancelled;
  double precision; /* within this a goal is met; 0 for as near as the island's scale allows */
  /* The pose that a drag by hand began in, or NULL. A skeleton then comes back to it with the
   * pointer, and does not contort itself for a slight gain. */
  const TrVec3 *grabbed;
  TrFilm *film; /* records each iterate, unless NULL */

  /* The rest is the solvers' own. */
  TrVec3 *before;   /* the pose at the start of the step being tried */
  TrVec3 *velocity; /* over the last step */
  TrVec3 *trial;
  double *arm;  /* by constraint: what turns an angle, or the error of an equation, into a length */
  gint8 *stop;  /* by constraint: -1 or 1 for a range held at its least or greatest */
  gint8 *side;  /* by anchor: see elbow.h */
  double *from; /* by change, during a move */
  guint *moving;
  gboolean *is_moving;
  gboolean *is_skipped, *is_strained; /* by step and by anchor, where an island limps */
  TrCheckpoint safe, planned;
  TrTangent tangent;
  TrWorkspace work;
  const TrSolver *solver; /* the last to solve it, which goes on pursuing its goals */
  gboolean pursues;       /* FALSE until then */
  TrTarget *pursued;      /* by goal */
  TrElbow *elbows;        /* by bone */
  TrStance *stance;       /* NULL without rigs */
  GPtrArray *memory;
} TrState;

/* Compiles the problem, and starts from its drawing and its values. */
TrState *tr_state_new(const TrProblem *problem);
TrState *tr_state_copy(const TrState *state);
/* A copy that is interrupted whenever the original is. */
TrState *tr_state_fork(const TrState *state);
/* Takes the pose of another state of the same system. */
void tr_state_assign(TrState *to, const TrState *from);
/* The same pose in far less memory, and a new state that has it. */
GBytes *tr_state_pack(const TrState *state);
TrState *tr_state_unpack(const TrSystem *system, GBytes *packed);
void tr_state_free(TrState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrState, tr_state_free)

gboolean tr_state_holds(const TrState *state);
static inline gboolean tr_island_can_run(const TrState *state, guint island)
{
  return state->islands[island].holds || state->islands[island].limps;
}

gboolean tr_state_interrupted(const TrState *state);

/* Puts these anchors where a problem of the same structure draws them. */
void tr_state_take_drawing(TrState *state, const TrProblem *problem, TrIndices anchors);

static inline double tr_state_number(const TrState *state, guint anchor)
{
  return state->at[anchor].x * tr_anchor_unit(state->system->anchors[anchor]);
}

/* Takes the island's scale from its present pose and values. */
void tr_state_measure_island(TrState *state, guint island);
void tr_state_place_pin(TrState *state, guint anchor);

static inline void tr_pose_copy(TrVec3 *to, const TrVec3 *from, TrIndices anchors)
{
  for (guint i = 0; i < anchors.n; i++)
    to[anchors.items[i]] = from[anchors.items[i]];
}

/* A repeatable number in [-1, 1) for each seed, for nudging a pose out of symmetry. */
static inline double tr_noise(guint seed)
{
  guint32 bits = (seed + 1) * 0x9E3779B1U;
  bits = (bits ^ (bits >> 15)) * 0x85EBCA77U;
  bits = (bits ^ (bits >> 13)) * 0xC2B2AE3DU;
  return (bits ^ (bits >> 16)) / 2147483648.0 - 1;
}
