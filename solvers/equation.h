/* An equation is a relation that a user has written: a list of terms, each made from earlier ones,
 * of which the last is to be 0. Its anchors are places, or numbers, which have only an x. */
#pragma once

#include "solvers/relation.h"

enum { TR_MOST_TERMS = 500 };

/* The values before this one are those of a range, which an inequality is. */
enum { TR_FIRST_COEFFICIENT = 3 };

/* Angles are in degrees. */
typedef enum {
  TR_TERM_CONSTANT,
  TR_TERM_COEFFICIENT, /* the one that `a` counts */
  TR_TERM_COORDINATE,  /* of anchor `a`, along axis `b` */
  TR_TERM_UNWOUND,     /* term `a`, in the turn that is nearest to tally `b` */
  TR_TERM_NEGATIVE,    /* these are of term `a` */
  TR_TERM_SQRT,
  TR_TERM_ABS,
  TR_TERM_SIN,
  TR_TERM_COS,
  TR_TERM_TAN,
  TR_TERM_ASIN,
  TR_TERM_ACOS,
  TR_TERM_ATAN,
  TR_TERM_SUM, /* and these of terms `a` and `b` */
  TR_TERM_DIFFERENCE,
  TR_TERM_PRODUCT,
  TR_TERM_QUOTIENT,
  TR_TERM_POWER,
  TR_TERM_MIN,
  TR_TERM_MAX,
  TR_TERM_ATAN2,
  TR_TERM_HYPOT,
} TrOperation;

typedef struct {
  TrOperation operation;
  guint a, b;
  double constant;
} TrTerm;

/* A relation whose quantity is TR_QUANTITY_NUMBER. Free it with g_free(). */
TrRelation *tr_equation_new(const TrTerm *terms, guint n_terms);
/* Whether the two are the same maths. Either may be any relation. */
gboolean tr_relation_equal(const TrRelation *one, const TrRelation *other);

/* Allocates nothing. Where it has no value it is far below 0, with no gradient. */
void tr_equation_evaluate(const TrRelation *equation, const TrVec3 *at, const double *values,
                          TrLinearisation *out);
/* Sets its tallies to the turns in which it is nearest to holding at these places. */
void tr_equation_choose_turns(const TrRelation *equation, gboolean is_inequality, const TrVec3 *at,
                              double *values);

static inline gboolean tr_relation_is_equation(const TrRelation *relation)
{
  return relation->quantity == TR_QUANTITY_NUMBER;
}
