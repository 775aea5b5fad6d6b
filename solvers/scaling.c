/* Units are chosen as by Curtis and Reid: the logarithms of the scaled Jacobian's entries are made
 * least in the sense of squares. The result is the same whatever units the user has in mind. */
#include "solvers/scaling.h"

#include "solvers/equation.h"
#include "solvers/residual.h"

enum { SWEEPS = 40 };

/* Slopes are taken this far off the pose, as a fraction, where none is 0 by chance. */
#define NUDGE 0.1
/* More than this many sizes from holding, an equation has no value there. */
#define FARTHEST_GAP 1e20

typedef struct {
  guint constraint, anchor;
  double log_slope;
} Entry;

/* A mean of logarithms, by constraint or by anchor. */
typedef struct {
  double log, sum;
  guint n;
} Scale;

static TrVec3 nudge(guint seed)
{
  return tr_vec(NUDGE * (0.75 + tr_noise(3 * seed) / 4), NUDGE * tr_noise(3 * seed + 1), 0);
}

static void linearise_drawing(const TrProblem *problem, guint index, gboolean is_nudged,
                              TrLinearisation *out)
{
  const TrConstraint *constraint = &g_array_index(problem->constraints, TrConstraint, index);
  TrVec3 at[TR_MAX_ANCHORS];
  for (guint k = 0; k < constraint->relation->n_anchors; k++) {
    const TrVec3 drawn = g_array_index(problem->at, TrVec3, constraint->anchors[k]);
    const double reach = tr_length(drawn) > 0 ? tr_length(drawn) : 1;
    at[k] = tr_add_scaled(drawn, nudge(k), is_nudged ? reach : 0);
  }
  tr_equation_evaluate(constraint->relation, at,
                       &g_array_index(problem->values, double, constraint->value), out);
}

static GArray *list_entries(const TrSystem *system, const TrProblem *problem)
{
  GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  for (guint c = 0; c < system->n_constraints; c++) {
    const TrConstraint *constraint = &system->constraints[c];
    if (!tr_relation_is_equation(constraint->relation))
      continue;
    TrLinearisation linear;
    linearise_drawing(problem, c, TRUE, &linear);
    for (guint k = 0; k < constraint->relation->n_anchors; k++) {
      const Entry entry = {c, constraint->anchors[k], log(tr_length(linear.gradient[0][k]))};
      if (isfinite(entry.log_slope) && system->anchor_pin[entry.anchor] == TR_NONE)
        g_array_append_val(entries, entry);
    }
  }
  return entries;
}

static void pull_toward(Scale *scale, double log)
{
  scale->sum += log;
  scale->n++;
}

static void take_means(Scale *scales, guint n)
{
  for (guint i = 0; i < n; i++)
    scales[i] = (Scale){.log = scales[i].n > 0 ? scales[i].sum / scales[i].n : scales[i].log};
}

/* Places keep the scene's unit. */
static void balance(const TrSystem *system, const GArray *list, Scale *rows, Scale *columns)
{
  const Entry *entries = (const Entry *)(gconstpointer)list->data;
  for (guint sweep = 0; sweep < SWEEPS && list->len > 0; sweep++) {
    for (const Entry *each = entries; each < entries + list->len; each++)
      pull_toward(&rows[each->constraint], -each->log_slope - columns[each->anchor].log);
    take_means(rows, system->n_constraints);
    for (const Entry *each = entries; each < entries + list->len; each++)
      if (tr_anchor_is_number(system->anchors[each->anchor]))
        pull_toward(&columns[each->anchor], -each->log_slope - rows[each->constraint].log);
    take_means(columns, system->n_anchors);
  }
}

/* Numbers alone have no length to go by, so the largest of them, or of their errors, is made 1. */
static double common_factor(const TrSystem *system, const TrProblem *problem,
                            const TrIsland *island, const Scale *rows, const Scale *columns)
{
  double largest = 0;
  for (guint i = 0; i < island->anchors.n; i++) {
    const guint anchor = island->anchors.items[i];
    if (!tr_anchor_is_number(system->anchors[anchor]))
      return 1;
    largest = fmax(largest,
                   fabs(g_array_index(problem->at, TrVec3, anchor).x) / exp(columns[anchor].log));
  }
  for (guint i = 0; i < island->constraints.n && island->anchors.n > 0; i++) {
    const guint index = island->constraints.items[i];
    TrLinearisation linear;
    linearise_drawing(problem, index, FALSE, &linear);
    const double gap = fabs(linear.residual[0]) * exp(rows[index].log);
    if (gap < FARTHEST_GAP &&
        (system->constraints[index].role != TR_ROLE_RANGE || linear.residual[0] < 0))
      largest = fmax(largest, gap);
  }
  return largest > 0 ? largest : 1;
}

void tr_choose_units(TrSystem *system, const TrProblem *problem)
{
  gboolean has_numbers = FALSE;
  for (guint a = 0; a < system->n_anchors; a++)
    has_numbers |= tr_anchor_is_number(system->anchors[a]);
  if (!has_numbers)
    return;
  g_autofree Scale *rows = g_new0(Scale, system->n_constraints + 1);
  g_autofree Scale *columns = g_new0(Scale, system->n_anchors + 1);
  g_autoptr(GArray) entries = list_entries(system, problem);
  balance(system, entries, rows, columns);
  for (const TrIsland *island = system->islands; island < system->islands + system->n_islands;
       island++) {
    const double factor = common_factor(system, problem, island, rows, columns);
    /* A power of two loses no digit either way. */
    for (guint i = 0; i < island->anchors.n; i++)
      system->anchors[island->anchors.items[i]].unit = (gint16)lround(
          CLAMP(log2(factor) + columns[island->anchors.items[i]].log / G_LN2, -200, 200));
  }
}

static double steepness(const TrRelation *relation, const TrLinearisation *linear)
{
  double squares = 0;
  for (guint k = 0; k < relation->n_anchors; k++)
    squares += tr_dot(linear->gradient[0][k], linear->gradient[0][k]);
  return sqrt(squares);
}

void tr_weigh_equation(TrState *state, guint constraint, double size)
{
  const TrConstraint *self = &state->system->constraints[constraint];
  TrLinearisation here;
  TrLinearisation nearby;
  for (guint k = 0; k < self->relation->n_anchors; k++)
    state->trial[self->anchors[k]] =
        tr_add_scaled(state->at[self->anchors[k]], nudge(k), NUDGE * size);
  tr_constraint_linearise(state, state->at, constraint, &here);
  tr_constraint_linearise(state, state->trial, constraint, &nearby);
  const double slope = steepness(self->relation, &here);
  const double usual = steepness(self->relation, &nearby);
  /* On a flat spot its own slope would give it a weight without bounds. */
  const double chosen = slope > 1e-3 * usual ? slope : usual;
  state->arm[constraint] = isnormal(chosen) ? 1 / chosen : 1;
}
