#include "src/skin/heat-flow.h"

#include "solvers/lists.h"
#include "src/skin/parallel.h"

#include <amd.h>
#include <ldl.h>

/* Reading the factor is most of the cost of a solve, so each pass serves several joints. */
enum { N_LANES = 8 };
typedef double Lanes __attribute__((vector_size(N_LANES * sizeof(double)), aligned(8)));

/* Of a factor: 2.4 GB. A surface of a million vertices needs about a third of that. */
static const double MOST_ENTRIES = 2e8;

/* By columns. */
typedef struct {
  int *start, *rows;
  double *values;
} Sparse;

static void clear_sparse(Sparse *sparse)
{
  g_free(sparse->start);
  g_free(sparse->rows);
  g_free(sparse->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sparse, clear_sparse)

/* Vertices are counted from the piece's first. */
typedef struct {
  guint n;
  const TrHeatSource *sources;
  TrShares *shares;
  TrIndices joints;
  int *order; /* the vertex of each row of the factor */
  Sparse *factor;
  double *pivots;
  GMutex lock; /* of the shares */
  TrHeatStage stage;
} Flow;

static gboolean report(TrHeatStage stage, double fraction)
{
  return tr_progress_report(stage.progress, stage.from + fraction * (stage.to - stage.from));
}

static GArray *joints_that_heat(const TrHeatSource *sources, guint n)
{
  GArray *joints = tr_indices_new();
  guint8 is_listed[(G_MAXUINT16 + 1) / 8] = {0};
  for (guint v = 0; v < n; v++)
    for (guint i = 0; i < sources[v].n_joints; i++) {
      const guint joint = sources[v].joints[i];
      if (!(is_listed[joint / 8] >> joint % 8 & 1))
        tr_indices_add(joints, joint);
      is_listed[joint / 8] |= (guint8)(1 << joint % 8);
    }
  return joints;
}

static Sparse assemble(const TrHeatMesh *mesh, guint first, const Flow *flow)
{
  const guint *link_start = mesh->link_start + first;
  const gsize size = (gsize)link_start[flow->n] - link_start[0] + flow->n;
  const Sparse matrix = {g_new0(int, flow->n + 1), g_new(int, size), g_new(double, size)};
  int end = 0;
  for (guint v = 0; v < flow->n; v++) {
    double diagonal = flow->sources[v].heat;
    for (guint i = link_start[v]; i < link_start[v + 1]; i++) {
      matrix.rows[end] = (int)(mesh->links[i].to - first);
      matrix.values[end++] = -mesh->links[i].conductance;
      diagonal += mesh->links[i].conductance;
    }
    matrix.rows[end] = (int)v;
    matrix.values[end++] = diagonal;
    matrix.start[v + 1] = end;
  }
  return matrix;
}

/* Factorising a surface takes some tens of n^1.5 products, but a tangle may take n^3 / 6. */
static gboolean is_affordable(const double *cost)
{
  return cost[AMD_LNZ] <= MOST_ENTRIES &&
         cost[AMD_NMULTSUBS_LDL] <= 1e9 + 200 * pow(cost[AMD_N], 1.5);
}

static gboolean factorise(const TrHeatMesh *mesh, guint first, Flow *flow)
{
  g_auto(Sparse) matrix = assemble(mesh, first, flow);
  const gsize n = flow->n;
  double cost[AMD_INFO];
  if (amd_order((int)n, matrix.start, matrix.rows, flow->order, NULL, cost) < AMD_OK ||
      !is_affordable(cost) || !report(flow->stage, 0.1))
    return FALSE;
  g_autofree int *indices = g_new(int, 5 * n);
  int *tree = indices, *counts = tree + n, *flags = counts + n, *pattern = flags + n;
  int *row_of = pattern + n;
  Sparse *factor = flow->factor;
  factor->start = g_new(int, n + 1);
  ldl_symbolic((int)n, matrix.start, matrix.rows, factor->start, tree, counts, flags, flow->order,
               row_of);
  factor->rows = g_try_new(int, (gsize)factor->start[n] + 1);
  factor->values = g_try_new(double, (gsize)factor->start[n] + 1);
  g_autofree double *scratch = g_new(double, n);
  return factor->rows && factor->values && report(flow->stage, 0.15) &&
         ldl_numeric((int)n, matrix.start, matrix.rows, matrix.values, factor->start, tree, counts,
                     factor->rows, factor->values, flow->pivots, scratch, pattern, flags,
                     flow->order, row_of) == (int)n;
}

static void load(const Flow *flow, TrIndices joints, Lanes *x)
{
  for (guint row = 0; row < flow->n; row++) {
    const TrHeatSource *source = &flow->sources[flow->order[row]];
    for (guint i = 0; i < source->n_joints; i++)
      for (guint lane = 0; lane < joints.n; lane++)
        if (joints.items[lane] == source->joints[i])
          x[row][lane] = (double)source->heat / source->n_joints;
  }
}

/* As ldl_lsolve, ldl_dsolve and ldl_ltsolve. */
static void substitute(const Flow *flow, Lanes *x)
{
  const Sparse factor = *flow->factor;
  for (guint j = 0; j < flow->n; j++) {
    const Lanes known = x[j];
    for (int p = factor.start[j]; p < factor.start[j + 1]; p++)
      x[factor.rows[p]] -= factor.values[p] * known;
  }
  for (guint j = flow->n; j-- > 0;) {
    Lanes sum = x[j] / flow->pivots[j];
    for (int p = factor.start[j]; p < factor.start[j + 1]; p++)
      sum -= factor.values[p] * x[factor.rows[p]];
    x[j] = sum;
  }
}

static void solve_batch(guint batch, gpointer data)
{
  Flow *flow = data;
  const guint first = batch * N_LANES;
  if (!report(flow->stage, 0.7 + 0.3 * first / flow->joints.n))
    return;
  const TrIndices joints = {flow->joints.items + first, MIN(N_LANES, flow->joints.n - first)};
  g_autofree Lanes *x = g_new0(Lanes, flow->n);
  load(flow, joints, x);
  substitute(flow, x);
  g_mutex_lock(&flow->lock);
  for (guint row = 0; row < flow->n; row++)
    for (guint lane = 0; lane < joints.n; lane++)
      tr_shares_offer(&flow->shares[flow->order[row]], joints.items[lane], x[row][lane]);
  g_mutex_unlock(&flow->lock);
}

gboolean tr_heat_flow(const TrHeatMesh *mesh, guint piece, const TrHeatSource *sources,
                      TrShares *shares, TrHeatStage stage)
{
  const guint first = mesh->piece_start[piece];
  const guint n = mesh->piece_start[piece + 1] - first;
  g_autoptr(GArray) joints = joints_that_heat(sources + first, n);
  if (joints->len <= 1) {
    for (guint v = first; v < first + n && joints->len == 1; v++)
      tr_shares_offer(&shares[v], g_array_index(joints, guint, 0), 1);
    return joints->len == 1;
  }
  g_autofree int *order = g_new0(int, n);
  g_autofree double *pivots = g_new0(double, n);
  g_auto(Sparse) factor = {0};
  Flow flow = {n,     sources + first, shares + first, tr_indices_of(joints),
               order, &factor,         pivots,         .stage = stage};
  if (!factorise(mesh, first, &flow))
    return FALSE;
  g_mutex_init(&flow.lock);
  tr_in_parallel((joints->len + N_LANES - 1) / N_LANES, solve_batch, &flow);
  g_mutex_clear(&flow.lock);
  return TRUE;
}
