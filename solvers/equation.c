/* Reverse-mode differentiation: one pass works out each term and its slopes against its operands,
 * and one pass back multiplies those out by the chain rule. */
#include "solvers/equation.h"

#include <string.h>

#define NO_VALUE (-1e30)
/* An inequality that rests on its stop may be this far past it. */
#define LEEWAY 1e-6

typedef struct {
  TrRelation relation;
  guint n_terms;
  TrTerm terms[];
} Equation;

typedef struct {
  double value;
  double by_a, by_b;
} Slopes;

static const Equation *equation_of(const TrRelation *relation)
{
  return (const Equation *)(gconstpointer)relation;
}

TrRelation *tr_equation_new(const TrTerm *terms, guint n_terms)
{
  Equation *self = g_malloc(sizeof(Equation) + n_terms * sizeof(TrTerm));
  TrRelation *relation = &self->relation;
  *relation = (TrRelation){.n_rows = 1, .quantity = TR_QUANTITY_NUMBER};
  self->n_terms = n_terms;
  memcpy(self->terms, terms, n_terms * sizeof(TrTerm));
  for (const TrTerm *term = terms; term < terms + n_terms; term++)
    if (term->operation == TR_TERM_COORDINATE)
      relation->n_anchors = MAX(relation->n_anchors, term->a + 1);
    else if (term->operation == TR_TERM_COEFFICIENT)
      relation->n_values = MAX(relation->n_values, term->a + 1);
    else if (term->operation == TR_TERM_UNWOUND)
      relation->n_tallies = MAX(relation->n_tallies, term->b + 1);
  relation->n_values += TR_FIRST_COEFFICIENT + relation->n_tallies;
  return relation;
}

gboolean tr_relation_equal(const TrRelation *one, const TrRelation *other)
{
  if (!tr_relation_is_equation(one) || !tr_relation_is_equation(other))
    return one == other;
  gboolean same = equation_of(one)->n_terms == equation_of(other)->n_terms;
  for (guint i = 0; same && i < equation_of(one)->n_terms; i++) {
    const TrTerm *p = &equation_of(one)->terms[i];
    const TrTerm *q = &equation_of(other)->terms[i];
    same =
        p->operation == q->operation && p->a == q->a && p->b == q->b && p->constant == q->constant;
  }
  return same;
}

static Slopes apply(TrOperation operation, double a, double b)
{
  const double radians = a * TR_DEGREE;
  switch (operation) {
  case TR_TERM_NEGATIVE:
    return (Slopes){-a, -1, 0};
  case TR_TERM_SQRT:
    return (Slopes){sqrt(a), 0.5 / sqrt(a), 0};
  case TR_TERM_ABS:
    return (Slopes){fabs(a), a < 0 ? -1 : 1, 0};
  case TR_TERM_SIN:
    return (Slopes){sin(radians), cos(radians) * TR_DEGREE, 0};
  case TR_TERM_COS:
    return (Slopes){cos(radians), -sin(radians) * TR_DEGREE, 0};
  case TR_TERM_TAN:
    return (Slopes){tan(radians), TR_DEGREE / pow(cos(radians), 2), 0};
  case TR_TERM_ASIN:
    return (Slopes){asin(a) / TR_DEGREE, 1 / (sqrt(1 - a * a) * TR_DEGREE), 0};
  case TR_TERM_ACOS:
    return (Slopes){acos(a) / TR_DEGREE, -1 / (sqrt(1 - a * a) * TR_DEGREE), 0};
  case TR_TERM_ATAN:
    return (Slopes){atan(a) / TR_DEGREE, 1 / ((1 + a * a) * TR_DEGREE), 0};
  case TR_TERM_SUM:
    return (Slopes){a + b, 1, 1};
  case TR_TERM_DIFFERENCE:
    return (Slopes){a - b, 1, -1};
  case TR_TERM_PRODUCT:
    return (Slopes){a * b, b, a};
  case TR_TERM_QUOTIENT:
    return (Slopes){a / b, 1 / b, -a / (b * b)};
  case TR_TERM_POWER:
    return (Slopes){pow(a, b), b * pow(a, b - 1), pow(a, b) * log(a)};
  case TR_TERM_MIN:
    return a <= b ? (Slopes){a, 1, 0} : (Slopes){b, 0, 1};
  case TR_TERM_MAX:
    return a >= b ? (Slopes){a, 1, 0} : (Slopes){b, 0, 1};
  case TR_TERM_ATAN2:
    return (Slopes){atan2(a, b) / TR_DEGREE, b / ((a * a + b * b) * TR_DEGREE),
                    -a / ((a * a + b * b) * TR_DEGREE)};
  default:
    return (Slopes){hypot(a, b), a / hypot(a, b), b / hypot(a, b)};
  }
}

static Slopes work_out(const TrTerm *term, const Slopes *earlier, const TrVec3 *at,
                       const double *values, const double *tallies)
{
  switch (term->operation) {
  case TR_TERM_CONSTANT:
    return (Slopes){.value = term->constant};
  case TR_TERM_COEFFICIENT:
    return (Slopes){.value = values[TR_FIRST_COEFFICIENT + term->a]};
  case TR_TERM_COORDINATE:
    return (Slopes){.value = tr_component(at[term->a], term->b)};
  case TR_TERM_UNWOUND:
    return (Slopes){tallies[term->b] + remainder(earlier[term->a].value - tallies[term->b], 360), 1,
                    0};
  default:
    return apply(term->operation, earlier[term->a].value, earlier[term->b].value);
  }
}

/* At a cusp, such as the root of 0, there is no slope to follow. */
static double finite_or_zero(double number)
{
  return isfinite(number) ? number : 0;
}

void tr_equation_evaluate(const TrRelation *equation, const TrVec3 *at, const double *values,
                          TrLinearisation *out)
{
  const Equation *self = equation_of(equation);
  const double *tallies = values + equation->n_values - equation->n_tallies;
  Slopes slopes[TR_MOST_TERMS];
  double influence[TR_MOST_TERMS]; /* of each term on the last */
  double result = 0;
  gboolean has_value = TRUE;
  for (guint i = 0; i < self->n_terms; i++) {
    slopes[i] = work_out(&self->terms[i], slopes, at, values, tallies);
    result = slopes[i].value;
    has_value &= isfinite(result) != 0;
    influence[i] = i + 1 == self->n_terms;
    if (self->terms[i].operation == TR_TERM_UNWOUND)
      out->tallies[self->terms[i].b] = result;
  }
  out->residual[0] = (has_value ? result : NO_VALUE) - values[0];

  memset(out->gradient[0], 0, equation->n_anchors * sizeof(TrVec3));
  for (guint i = self->n_terms; has_value && i-- > 0;) {
    const TrTerm *term = &self->terms[i];
    if (term->operation == TR_TERM_COORDINATE)
      out->gradient[0][term->a] =
          tr_add_scaled(out->gradient[0][term->a], tr_axis(term->b), influence[i]);
    if (term->operation >= TR_TERM_UNWOUND)
      influence[term->a] += finite_or_zero(influence[i] * slopes[i].by_a);
    if (term->operation >= TR_TERM_SUM)
      influence[term->b] += finite_or_zero(influence[i] * slopes[i].by_b);
  }
}

static double residual_at(const TrRelation *equation, const TrVec3 *at, const double *values)
{
  TrLinearisation linear;
  tr_equation_evaluate(equation, at, values, &linear);
  return linear.residual[0];
}

/* One step of the secant method for each angle, in whole turns. */
void tr_equation_choose_turns(const TrRelation *equation, gboolean is_inequality, const TrVec3 *at,
                              double *values)
{
  for (guint i = equation->n_values - equation->n_tallies; i < equation->n_values; i++) {
    const double start = values[i];
    const double miss = residual_at(equation, at, values);
    if (is_inequality && miss > -LEEWAY)
      return;
    values[i] = start + 360;
    const double turns = round(miss / (miss - residual_at(equation, at, values)));
    values[i] = start + 360 * (fabs(turns) < 1e6 ? turns : 0);
    if (!(fabs(residual_at(equation, at, values)) < 0.999 * fabs(miss)))
      values[i] = start;
  }
}
