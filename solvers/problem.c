#include "solvers/problem.h"

#include "solvers/bone.h"

#include <string.h>

enum { ANCHORS_IN_A_PAGE = 250 };
G_STATIC_ASSERT((int)TR_MAX_ANCHORS <= ANCHORS_IN_A_PAGE);

TrProblem *tr_problem_new(void)
{
  TrProblem *problem = g_new(TrProblem, 1);
  problem->anchors = g_array_new(FALSE, FALSE, sizeof(TrAnchor));
  problem->at = g_array_new(FALSE, FALSE, sizeof(TrVec3));
  problem->constraints = g_array_new(FALSE, FALSE, sizeof(TrConstraint));
  problem->values = g_array_new(FALSE, FALSE, sizeof(double));
  problem->bones = g_array_new(FALSE, FALSE, sizeof(TrBone));
  problem->goals = g_array_new(FALSE, FALSE, sizeof(TrGoal));
  problem->pages = g_ptr_array_new_with_free_func(g_free);
  problem->room = 0;
  problem->equations = g_ptr_array_new_with_free_func(g_free);
  return problem;
}

void tr_problem_free(TrProblem *problem)
{
  g_array_unref(problem->anchors);
  g_array_unref(problem->at);
  g_array_unref(problem->constraints);
  g_array_unref(problem->values);
  g_array_unref(problem->bones);
  g_array_unref(problem->goals);
  g_ptr_array_unref(problem->pages);
  g_ptr_array_unref(problem->equations);
  g_free(problem);
}

guint tr_problem_add_anchor(TrProblem *problem, TrVec3 at, gboolean spatial)
{
  const TrAnchor anchor = {.freedoms = spatial ? 3 : 2};
  g_array_append_val(problem->anchors, anchor);
  g_array_append_val(problem->at, at);
  return problem->anchors->len - 1;
}

static const guint *keep_anchors(TrProblem *problem, const guint *anchors, guint n)
{
  if (problem->room < n) {
    g_ptr_array_add(problem->pages, g_new(guint, ANCHORS_IN_A_PAGE));
    problem->room = ANCHORS_IN_A_PAGE;
  }
  guint *page = g_ptr_array_index(problem->pages, problem->pages->len - 1);
  guint *kept = memcpy(page + ANCHORS_IN_A_PAGE - problem->room, anchors, n * sizeof(guint));
  problem->room -= n;
  return kept;
}

guint tr_problem_add_number(TrProblem *problem, double value)
{
  const guint anchor = tr_problem_add_anchor(problem, tr_vec(value, 0, 0), FALSE);
  g_array_index(problem->anchors, TrAnchor, anchor) = (TrAnchor){.freedoms = 1, .is_hidden = TRUE};
  return anchor;
}

const TrRelation *tr_problem_keep_equation(TrProblem *problem, const TrTerm *terms, guint n_terms)
{
  TrRelation *equation = tr_equation_new(terms, n_terms);
  g_ptr_array_add(problem->equations, equation);
  return equation;
}

guint tr_problem_add(TrProblem *problem, const TrRelation *relation, TrRole role,
                     const guint *anchors, const double *values, guint owner)
{
  TrConstraint constraint = {.relation = relation,
                             .anchors = keep_anchors(problem, anchors, relation->n_anchors),
                             .role = role,
                             .value = problem->values->len,
                             .owner = owner,
                             .bone = TR_NONE};
  gboolean planar = TRUE;
  for (guint i = 0; i < relation->n_anchors; i++)
    planar &= tr_anchor_is_planar(g_array_index(problem->anchors, TrAnchor, anchors[i]));
  constraint.n_rows = planar ? MIN(relation->n_rows, 2) : relation->n_rows;
  g_array_append_vals(problem->values, values, tr_constraint_n_values(&constraint));
  g_array_append_val(problem->constraints, constraint);
  return problem->constraints->len - 1;
}
