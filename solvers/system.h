/* A system is a compiled problem. It never changes, so threads can share it. */
#pragma once

#include "solvers/lists.h"
#include "solvers/problem.h"

typedef struct TrBlock TrBlock;
typedef struct TrStep TrStep;
typedef struct TrRig TrRig;
typedef struct TrRigIndex TrRigIndex;

/* Anchors that constraints tie together. Pinned anchors belong to none, so ground divides them; but
 * a tree of bones is never divided. */
typedef struct {
  TrIndices anchors;
  TrIndices constraints;
  TrIndices slack;      /* its drivers and ranges: those whose values can follow the pose */
  TrIndices tallied;    /* its constraints that keep tallies */
  const TrBlock *whole; /* all of it as one set of equations */
  guint first_step, n_steps;
  gboolean closed_form; /* its plan has no block and no check */
} TrIsland;

typedef struct {
  guint n_anchors, n_constraints, n_values, n_islands, n_steps, n_bones, n_goals;
  TrAnchor *anchors;
  TrConstraint *constraints;
  GPtrArray *pages; /* of the constraints' anchors */
  TrBone *bones;
  TrGoal *goals;
  TrRigIndex *rigs;         /* NULL if there are neither */
  guint *anchor_pin;        /* the constraint that pins it, or TR_NONE */
  guint *anchor_island;     /* TR_NONE when pinned */
  guint *constraint_island; /* TR_NONE for those that anchor_pin names */
  guint *value_constraint;
  TrLists anchor_constraints;
  TrIsland *islands;
  TrStep *steps;
  GPtrArray *blocks, *equations;
  TrLists island_anchors, island_constraints, island_slack, island_tallied;
} TrSystem;

const TrSystem *tr_system_new(const TrProblem *problem);
const TrSystem *tr_system_ref(const TrSystem *system);
void tr_system_unref(const TrSystem *system);

/* GSL aborts on an error unless told otherwise; every status that matters is checked instead. */
void tr_silence_gsl(void);
