/* A problem is a list of anchors and constraints being put together for compiling. */
#pragma once

#include "solvers/anchor.h"
#include "solvers/equation.h"
#include "solvers/goal.h"
#include "solvers/relation.h"

typedef enum {
  TR_ROLE_REQUIRED,
  TR_ROLE_DRIVER, /* holds like a required constraint, but gives way to a drag */
  TR_ROLE_RANGE,  /* its value follows the pose, between the two values stored after it */
} TrRole;

typedef struct {
  const TrRelation *relation;
  const guint *anchors; /* in the pages of its problem */
  TrRole role;
  guint n_rows;
  guint value; /* the index of its first value */
  guint owner; /* the caller's tag; constraints with one owner are blamed together */
  guint bone;  /* whose joint it is part of, or TR_NONE */
} TrConstraint;

typedef struct TrBone TrBone;

typedef struct {
  GArray *anchors;     /* TrAnchor */
  GArray *at;          /* TrVec3, where each anchor is drawn */
  GArray *constraints; /* TrConstraint */
  GArray *values;      /* double */
  GArray *bones;       /* TrBone */
  GArray *goals;       /* TrGoal */
  /* The constraints' lists of anchors. A page never moves, so a system can share them. */
  GPtrArray *pages;
  guint room;           /* that is left in the last */
  GPtrArray *equations; /* the relations that it owns, and shares with its systems */
} TrProblem;

TrProblem *tr_problem_new(void);
void tr_problem_free(TrProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrProblem, tr_problem_free)

/* These return the index of what they add. */
guint tr_problem_add_anchor(TrProblem *problem, TrVec3 at, gboolean spatial);
guint tr_problem_add_number(TrProblem *problem, double value);
guint tr_problem_add(TrProblem *problem, const TrRelation *relation, TrRole role,
                     const guint *anchors, const double *values, guint owner);

/* A relation that lasts as long as the problem, or any system of it. */
const TrRelation *tr_problem_keep_equation(TrProblem *problem, const TrTerm *terms, guint n_terms);

static inline guint tr_constraint_n_values(const TrConstraint *constraint)
{
  return MAX(constraint->relation->n_values, constraint->role == TR_ROLE_RANGE ? 3 : 0);
}

/* The values before its tallies, which are those that a move can change. */
static inline guint tr_constraint_n_settings(const TrConstraint *constraint)
{
  return tr_constraint_n_values(constraint) - constraint->relation->n_tallies;
}
