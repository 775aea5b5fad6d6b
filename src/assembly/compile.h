/* Turns a document into a problem for the solvers. */
#pragma once

#include "src/kinds/builder.h"

typedef struct {
  TrProblem *problem; /* the owner of each constraint is its record's id */
  guint *anchor_of;   /* by id; TR_NONE for what is not a point */
  guint *bone_of;     /* likewise */
  guint *number_of;   /* likewise: the anchor of a variable */
  guint n_ids;
  GArray *point_of;  /* TrId, by anchor; later anchors are numbers, or bones' own */
  GArray *variables; /* TrId */
  GArray *drivers;   /* TrDriver */
  GArray *pens;      /* anchors */
  TrLoading loading;
} TrCompiled;

/* `left_out` says by id which records to skip, and may be NULL. Bones go all or none, and
 * what rides on a path goes with what holds that path. */
TrCompiled *tr_compile(const TrDocument *document, const gboolean *left_out);
void tr_compiled_free(TrCompiled *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrCompiled, tr_compiled_free)

/* Whether one system serves both, so that a continuation leads from one to the other. */
gboolean tr_compiled_same_structure(const TrCompiled *one, const TrCompiled *other);
/* The same, whatever becomes of goals and stiffness. */
gboolean tr_compiled_same_constraints(const TrCompiled *one, const TrCompiled *other);

static inline double tr_compiled_value(const TrCompiled *compiled, guint value)
{
  return g_array_index(compiled->problem->values, double, value);
}
