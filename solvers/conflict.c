#include "solvers/conflict.h"

#include "solvers/residual.h"
#include "solvers/solver.h"

/* Trials are counted in constraints solved. Past this, the set found so far is the answer. */
enum { MOST_WORK = 400000, MOST_OTHER_SETS = 12 };

typedef struct {
  const TrState *state;
  GArray *constraints; /* the island's, and the pins round it */
  GHashTable *chosen;  /* owners */
  gsize work;
} Search;

static guint owner_of(const Search *search, guint constraint)
{
  return search->state->system->constraints[constraint].owner;
}

static void search_init(Search *search, const TrState *state, guint island)
{
  const TrSystem *system = state->system;
  const TrIndices own = system->islands[island].constraints;
  g_autoptr(GHashTable) pins = g_hash_table_new(NULL, NULL);
  *search = (Search){state, tr_indices_new(), g_hash_table_new(NULL, NULL), 0};
  for (guint i = 0; i < own.n; i++) {
    const TrConstraint *constraint = &system->constraints[own.items[i]];
    for (guint k = 0; k < constraint->relation->n_anchors; k++) {
      const guint pin = system->anchor_pin[constraint->anchors[k]];
      if (pin != TR_NONE && g_hash_table_add(pins, GUINT_TO_POINTER(pin)))
        tr_indices_add(search->constraints, pin);
    }
    tr_indices_add(search->constraints, own.items[i]);
  }
}

static void search_clear(Search *search)
{
  g_array_unref(search->constraints);
  g_hash_table_unref(search->chosen);
}

/* Copies a constraint into a smaller problem. `anchors` maps the anchors copied so far, plus 1. */
static guint copy_constraint(const TrState *state, guint index, GHashTable *anchors,
                             TrProblem *problem)
{
  const TrConstraint *constraint = &state->system->constraints[index];
  guint copies[TR_MAX_ANCHORS];
  for (guint k = 0; k < constraint->relation->n_anchors; k++) {
    const guint anchor = constraint->anchors[k];
    guint copy = GPOINTER_TO_UINT(g_hash_table_lookup(anchors, GUINT_TO_POINTER(anchor)));
    if (copy == 0) {
      const TrAnchor original = state->system->anchors[anchor];
      copy = 1 + (tr_anchor_is_number(original)
                      ? tr_problem_add_number(problem, tr_state_number(state, anchor))
                      : tr_problem_add_anchor(problem, state->at[anchor],
                                              !tr_anchor_is_planar(original)));
      g_hash_table_insert(anchors, GUINT_TO_POINTER(anchor), GUINT_TO_POINTER(copy));
    }
    copies[k] = copy - 1;
  }
  return tr_problem_add(problem, constraint->relation, constraint->role, copies,
                        state->values + constraint->value, constraint->owner);
}

static TrState *solved_state(const Search *search, const TrProblem *problem)
{
  TrState *state = tr_state_new(problem);
  state->deadline = search->state->deadline;
  state->cancelled = search->state->cancelled;
  tr_solve(state, &tr_solver_auto);
  return state;
}

static gboolean is_spent(const Search *search)
{
  return search->work > MOST_WORK || tr_state_interrupted(search->state);
}

static gboolean chosen_conflict(Search *search)
{
  g_autoptr(TrProblem) problem = tr_problem_new();
  g_autoptr(GHashTable) anchors = g_hash_table_new(NULL, NULL);
  const TrIndices all = tr_indices_of(search->constraints);
  for (guint i = 0; i < all.n; i++)
    if (g_hash_table_contains(search->chosen, GUINT_TO_POINTER(owner_of(search, all.items[i]))))
      copy_constraint(search->state, all.items[i], anchors, problem);
  search->work += problem->constraints->len + all.n / 50;
  g_autoptr(TrState) state = solved_state(search, problem);
  return !tr_state_holds(state);
}

static void choose(Search *search, TrIndices owners, gboolean chosen)
{
  for (guint i = 0; i < owners.n; i++)
    if (chosen)
      g_hash_table_add(search->chosen, GUINT_TO_POINTER(owners.items[i]));
    else
      g_hash_table_remove(search->chosen, GUINT_TO_POINTER(owners.items[i]));
}

/* Drops every owner that the conflict survives without, from the last to the first, and in long
 * runs while that works. */
static GArray *reduce(Search *search, TrIndices owners)
{
  GArray *guilty = tr_indices_new();
  guint run = MAX(owners.n / 2, 1);
  for (guint end = owners.n; end > 0;) {
    run = MIN(run, end);
    const TrIndices tail = {owners.items + end - run, run};
    choose(search, tail, FALSE);
    if (!is_spent(search) && chosen_conflict(search)) {
      end -= run;
      run *= 2;
      continue;
    }
    choose(search, tail, TRUE);
    if (run == 1)
      tr_indices_add(guilty, owners.items[--end]);
    run = MAX(run / 2, 1);
  }
  return guilty;
}

/* A conflict among the owners other than `excused`, or NULL. */
static GArray *conflict_without(Search *search, const GArray *suspects, guint excused)
{
  g_autoptr(GArray) owners = tr_indices_new();
  for (guint i = 0; i < suspects->len; i++)
    if (g_array_index(suspects, guint, i) != excused)
      tr_indices_add(owners, g_array_index(suspects, guint, i));
  g_hash_table_remove_all(search->chosen);
  choose(search, tr_indices_of(owners), TRUE);
  if (excused != TR_NONE && !chosen_conflict(search))
    return NULL;
  return reduce(search, tr_indices_of(owners));
}

/* In the compromise, strain runs through the guilty. A pin takes the strain of what it holds. */
static double strain(const TrState *state, guint constraint)
{
  const TrSystem *system = state->system;
  if (system->constraint_island[constraint] != TR_NONE)
    return tr_constraint_error(state, constraint);
  const TrIndices on =
      tr_lists_get(&system->anchor_constraints, system->constraints[constraint].anchors[0]);
  double most = 0;
  for (guint i = 0; i < on.n; i++)
    most = fmax(most, tr_constraint_error(state, on.items[i]));
  return most;
}

typedef struct {
  guint owner;
  double strain;
} Suspect;

static gint compare_suspects(gconstpointer a, gconstpointer b)
{
  const double first = ((const Suspect *)a)->strain;
  const double second = ((const Suspect *)b)->strain;
  return (first < second) - (first > second);
}

/* The owners, most strained first. */
static GArray *list_suspects(const Search *search)
{
  g_autoptr(GArray) suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
  const TrIndices all = tr_indices_of(search->constraints);
  for (guint i = 0; i < all.n; i++) {
    const Suspect suspect = {owner_of(search, all.items[i]), strain(search->state, all.items[i])};
    g_array_append_val(suspects, suspect);
  }
  g_array_sort(suspects, compare_suspects);
  GArray *owners = tr_indices_new();
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < suspects->len; i++)
    if (g_hash_table_add(seen, GUINT_TO_POINTER(g_array_index(suspects, Suspect, i).owner)))
      tr_indices_add(owners, g_array_index(suspects, Suspect, i).owner);
  return owners;
}

static gint compare_indices(gconstpointer a, gconstpointer b)
{
  return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

GArray *tr_find_conflict(const TrState *state, guint island)
{
  Search search;
  search_init(&search, state, island);
  g_autoptr(GArray) suspects = list_suspects(&search);
  GArray *best = conflict_without(&search, suspects, TR_NONE);
  /* Any other set lacks some member of this one. */
  for (guint i = 0, n = 0; i < best->len && n < MOST_OTHER_SETS && !is_spent(&search); n++) {
    GArray *other = conflict_without(&search, suspects, g_array_index(best, guint, i++));
    if (other && other->len < best->len) {
      g_array_unref(best);
      best = other;
      i = 0;
    } else if (other) {
      g_array_unref(other);
    }
  }
  search_clear(&search);
  g_array_sort(best, compare_indices);
  return best;
}

static double limit_toward(const TrState *start, guint value, double far, double if_reached)
{
  g_autoptr(TrState) state = tr_state_fork(start);
  return tr_move_value(state, value, far).outcome == TR_MOVE_ARRIVED ? if_reached
                                                                     : state->values[value];
}

gboolean tr_find_working_range(const TrState *state, guint constraint, double *least,
                               double *greatest)
{
  const guint island = state->system->constraint_island[constraint];
  Search search;
  search_init(&search, state, island);
  g_autoptr(TrProblem) problem = tr_problem_new();
  g_autoptr(GHashTable) anchors = g_hash_table_new(NULL, NULL);
  const TrIndices all = tr_indices_of(search.constraints);
  for (guint i = 0; i < all.n; i++)
    if (all.items[i] != constraint)
      copy_constraint(state, all.items[i], anchors, problem);

  /* A compromise is often stretched straight, which is a poor place to start moving from. */
  for (guint a = 0; a < problem->at->len; a++) {
    const TrVec3 nudge = tr_vec(tr_noise(2 * a), tr_noise(2 * a + 1), 0);
    if (tr_anchor_is_number(g_array_index(problem->anchors, TrAnchor, a)))
      continue;
    g_array_index(problem->at, TrVec3, a) = tr_add_scaled(
        g_array_index(problem->at, TrVec3, a), nudge, 0.05 * state->islands[island].shortest);
  }
  g_autoptr(TrState) without = solved_state(&search, problem);
  for (guint a = 0; a < problem->at->len; a++)
    g_array_index(problem->at, TrVec3, a) =
        tr_scale(without->at[a], tr_anchor_unit(without->system->anchors[a]));
  const guint copy = copy_constraint(state, constraint, anchors, problem);
  search_clear(&search);
  if (!tr_state_holds(without))
    return FALSE;

  g_autoptr(TrState) with = tr_state_new(problem);
  const guint value = with->system->constraints[copy].value;
  const double now = with->values[value] = tr_constraint_measure(with, copy);
  with->deadline = state->deadline;
  with->cancelled = state->cancelled;
  tr_solve(with, &tr_solver_auto);
  const TrQuantity quantity = with->system->constraints[copy].relation->quantity;
  const double size = state->islands[island].size;
  const double reach = quantity == TR_QUANTITY_ANGLE ? 2 * G_PI : size * (problem->at->len + 10);
  *greatest = limit_toward(with, value, now + reach, INFINITY);
  *least = quantity == TR_QUANTITY_LENGTH ? limit_toward(with, value, fmin(now, 1e-6 * size), 0)
                                          : limit_toward(with, value, now - reach, -INFINITY);
  return quantity != TR_QUANTITY_LENGTH || *greatest > 1e-5 * size;
}
