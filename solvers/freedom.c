/* The rank of the Jacobian counts infinitesimal motions. Where rows are dependent some of those may
 * lead nowhere, as with two taut bars, so each is then tried by actually moving. */
#include "solvers/freedom.h"

#include "solvers/descend.h"
#include "solvers/normal.h"
#include "solvers/solver.h"

/* Beyond this many motions, all are taken to be finite rather than tried one by one. */
enum { MOST_MOTIONS_TRIED = 48 };

typedef struct {
  TrState *state;
  guint island;
  const TrBlock *block;
  double damping; /* the square of the least singular value that counts */
  gboolean *mobile;
} Probe;

/* Leaves a factor for projecting. */
static guint nullity(const Probe *probe, double *mu)
{
  TrWorkspace *work = &probe->state->work;
  tr_block_evaluate(probe->state, probe->block, probe->state->at, TR_ROWS_REQUIRED, work->residual,
                    work->jacobian);
  const guint count = tr_normal_nullity(probe->block, work, probe->damping);
  *mu = count > 0 ? tr_normal_factor(probe->block, work, probe->damping) : 0;
  return count;
}

static void random_motion(const Probe *probe, double mu, guint seed, double *motion)
{
  tr_vector_fill_noise(motion, seed, probe->block->n_columns);
  tr_normal_project(probe->block, &probe->state->work, mu, motion);
  tr_normal_project(probe->block, &probe->state->work, mu, motion);
}

static void mark_mobile(const Probe *probe, const double *motion, double least)
{
  for (guint i = 0; i < probe->block->n_anchors; i++) {
    const TrAnchor anchor = probe->state->system->anchors[probe->block->anchors[i]];
    probe->mobile[probe->block->anchors[i]] |= tr_length(tr_anchor_motion(anchor, motion)) > least;
    motion += anchor.freedoms;
  }
}

/* Moves from `before` by `length` along a motion, and lets the constraints take back what they
 * must. */
static gboolean try_motion(const Probe *probe, const double *motion, double length)
{
  TrState *state = probe->state;
  const double scale = length / tr_vector_length(motion, probe->block->n_columns);
  tr_block_displace(state->system, probe->block, state->before, motion, scale, state->at);
  if (isfinite(scale) && tr_descend(state, probe->island, probe->block, TR_ROWS_REQUIRED))
    return TRUE;
  tr_pose_copy(state->at, state->before, tr_block_anchors(probe->block));
  return FALSE;
}

/* Gram-Schmidt on random motions. */
static double *motion_basis(const Probe *probe, double mu, guint n_motions)
{
  const guint n = probe->block->n_columns;
  double *basis = g_new(double, (gsize)n_motions *n);
  for (guint i = 0; i < n_motions; i++) {
    double *motion = basis + (gsize)i * n;
    random_motion(probe, mu, i + 2, motion);
    for (guint k = 0; k < i; k++) {
      const double *earlier = basis + (gsize)k * n;
      tr_vector_add_scaled(motion, earlier, -tr_vector_dot(motion, earlier, n), n);
    }
    tr_vector_scale(motion, 1 / tr_vector_length(motion, n), n);
  }
  return basis;
}

/* Moving and settling projects a motion onto those that are finite, and the trace of a projection
 * is its rank. */
static guint count_finite(const Probe *probe, double mu, guint n_motions)
{
  TrState *state = probe->state;
  const guint n = probe->block->n_columns;
  const double length = 0.01 * state->islands[probe->island].shortest;
  g_autofree double *basis = motion_basis(probe, mu, n_motions);
  double *moved = state->work.vector[2];
  double trace = 0;
  tr_pose_copy(state->before, state->at, tr_block_anchors(probe->block));
  for (guint i = 0; i < n_motions; i++) {
    if (!try_motion(probe, basis + (gsize)i * n, length))
      continue;
    tr_block_difference(state->system, probe->block, state->before, state->at, moved);
    trace += tr_vector_dot(moved, basis + (gsize)i * n, n) / length;
    mark_mobile(probe, moved, 0.03 * length / sqrt(n));
  }
  return (guint)lround(CLAMP(trace, 0, n_motions));
}

/* A rocker at the end of its swing is still for an instant, which only a real move tells apart. */
static void mark_at_dead_centre(const Probe *probe, double *motion)
{
  TrState *state = probe->state;
  gboolean all_mobile = TRUE;
  for (guint i = 0; i < probe->block->n_anchors; i++)
    all_mobile &= probe->mobile[probe->block->anchors[i]];
  const double length = 0.2 * state->islands[probe->island].shortest;
  tr_pose_copy(state->before, state->at, tr_block_anchors(probe->block));
  if (all_mobile || !state->islands[probe->island].holds || !try_motion(probe, motion, length))
    return;
  tr_block_difference(state->system, probe->block, state->before, state->at, motion);
  mark_mobile(probe, motion, 1e-6 * length);
}

static guint count_dof(const Probe *probe, guint n_motions, double mu, gboolean rows_depend)
{
  TrState *state = probe->state;
  double *motion = state->work.vector[2];
  if (n_motions > 0 && rows_depend && state->islands[probe->island].holds) {
    /* Step away first, in case branches cross here. */
    random_motion(probe, mu, 1, motion);
    tr_pose_copy(state->before, state->at, tr_block_anchors(probe->block));
    try_motion(probe, motion, 0.2 * state->islands[probe->island].shortest);
    n_motions = MIN(n_motions, nullity(probe, &mu));
    if (n_motions <= MOST_MOTIONS_TRIED)
      return count_finite(probe, mu, n_motions);
  }
  if (n_motions > 0) {
    random_motion(probe, mu, 0, motion);
    mark_mobile(probe, motion, 1e-7);
    mark_at_dead_centre(probe, motion);
  }
  return n_motions;
}

/* A compromise is stretched into a singular pose. Without its drivers the island may hold; if not,
 * any ordinary pose gives a fairer count. */
static void leave_compromise(const Probe *probe)
{
  TrIslandState *island = &probe->state->islands[probe->island];
  if (island->holds)
    return;
  tr_shake(probe->state, probe->island, 0.1 * island->shortest, 1);
  island->holds = tr_descend(probe->state, probe->island, probe->block, TR_ROWS_REQUIRED);
  if (!island->holds)
    tr_shake(probe->state, probe->island, 0.1 * island->shortest, 2);
}

static void count_island(Probe probe, TrFreedom *total)
{
  const TrState *state = probe.state;
  const TrIsland *self = &state->system->islands[probe.island];
  const guint unknowns = self->whole->n_columns;
  guint equations = self->whole->n_rows;
  for (guint i = 0; i < self->slack.n; i++)
    equations -= state->system->constraints[self->slack.items[i]].n_rows;

  /* A long slender structure is rigid with far smaller singular values than a small one. */
  probe.damping = fmax(1e-9 / (unknowns + 1), 1e-13);
  probe.block = self->whole;
  leave_compromise(&probe);
  double mu = 0;
  const guint n_motions = unknowns > 0 ? nullity(&probe, &mu) : 0;
  const guint dof = count_dof(&probe, n_motions, mu, unknowns - n_motions < equations);
  total->dof += dof;
  total->redundant += MAX(equations + dof, unknowns) - unknowns;
  total->singular |= n_motions > dof && state->islands[probe.island].holds;
}

TrFreedom tr_count_freedom(const TrState *state, gboolean *mobile)
{
  g_autoptr(TrState) copy = tr_state_fork(state);
  TrFreedom total = {0};
  Probe probe = {.state = copy};
  probe.mobile = mobile;
  for (; probe.island < state->system->n_islands && !tr_state_interrupted(copy); probe.island++)
    count_island(probe, &total);
  return total;
}
