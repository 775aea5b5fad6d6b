#include "solvers/impulses.h"

#include "solvers/normal.h"
#include "solvers/workspace.h"

/* Every column has inertia, so the matrix needs no damping but what mends rounding. */
#define DAMPING 1e-17

enum { MOST_NEWTON_STEPS = 40, MOST_LINE_STEPS = 40 };

TrImpulses tr_impulses_make(const TrBlock *block, GPtrArray *memory)
{
  TrImpulses self = {.block = block,
                     .rows = TR_ALLOCATE(memory, TrRow, block->n_rows),
                     .jacobian = TR_ALLOCATE(memory, double, block->n_entries),
                     .load = TR_ALLOCATE(memory, double, block->n_columns),
                     .motion = TR_ALLOCATE(memory, double, block->n_columns)};
  tr_workspace_init(&self.work, &(GPtrArray){(gpointer *)&block, 1}, memory);
  return self;
}

static double unbounded(const TrRow *row, double change)
{
  return row->bias - row->stiffness * (row->motion + change - row->target);
}

/* -1 or 1 at a bound, and 0 between them. */
static int side(const TrRow *row, double impulse)
{
  return impulse <= row->least ? -1 : impulse >= row->most;
}

static double bounded(const TrRow *row, double impulse)
{
  return row->stiffness > 0 ? CLAMP(impulse, row->least, row->most) : 0;
}

void tr_impulses_measure(TrImpulses *self)
{
  tr_jacobian_times(self->block, self->jacobian, self->motion, self->work.residual);
  for (guint i = 0; i < self->block->n_rows; i++)
    self->rows[i].motion = self->work.residual[i];
}

/* Only the rows that are between their bounds resist. A factor serves for as long as they are the
 * same. */
static void factor(TrImpulses *self)
{
  const TrBlock *block = self->block;
  const TrRow *row = self->rows;
  gsize entry = 0;
  for (const TrBlockItem *item = block->items; item < block->items + block->n_items; item++)
    for (guint i = 0; i < item->n_rows; i++, row++) {
      const double root =
          row->stiffness > 0 && side(row, unbounded(row, 0)) == 0 ? sqrt(row->stiffness) : 0;
      for (guint k = 0; k < item->width; k++, entry++) {
        const double weighted = root * self->jacobian[entry];
        self->is_factored &= weighted == self->work.jacobian[entry];
        self->work.jacobian[entry] = weighted;
      }
    }
  if (!self->is_factored)
    tr_normal_factor(block, &self->work, DAMPING);
  self->is_factored = TRUE;
}

static gboolean passes_a_bound(const TrImpulses *self, const double *change)
{
  for (guint i = 0; i < self->block->n_rows; i++) {
    const TrRow *row = &self->rows[i];
    if (row->stiffness > 0 && row->least < row->most &&
        side(row, unbounded(row, 0)) != side(row, unbounded(row, change[i])))
      return TRUE;
  }
  return FALSE;
}

/* The work done along the step falls in straight pieces. Newton's method finds its root, within a
 * bracket. */
static double search_line(const TrImpulses *self, const double *change, double load_work)
{
  double low = 0;
  double high = INFINITY;
  double t = 1;
  for (guint step = 0; step < MOST_LINE_STEPS; step++) {
    double work = load_work;
    double slope = 0;
    for (guint i = 0; i < self->block->n_rows; i++) {
      const TrRow *row = &self->rows[i];
      const double impulse = unbounded(row, t * change[i]);
      work += change[i] * bounded(row, impulse);
      slope += side(row, impulse) == 0 ? row->stiffness * change[i] * change[i] : 0;
    }
    *(work > 0 ? &low : &high) = t;
    const double next = t + work / slope;
    if (!(fabs(next - t) > 1e-10 * t))
      break;
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return t;
}

/* Returns whether that is the balance. */
static gboolean take_step(TrImpulses *self)
{
  const TrBlock *block = self->block;
  double *step = self->work.vector[0];
  double *by_row = self->work.vector[1];
  for (guint i = 0; i < block->n_rows; i++)
    by_row[i] = bounded(&self->rows[i], unbounded(&self->rows[i], 0));
  tr_jacobian_transpose_times(block, self->jacobian, by_row, step);
  tr_vector_add_scaled(step, self->load, 1, block->n_columns);
  factor(self);
  tr_normal_solve(block, &self->work, step);
  tr_jacobian_times(block, self->jacobian, step, by_row);
  const gboolean is_last = !passes_a_bound(self, by_row);
  const double t =
      is_last ? 1 : search_line(self, by_row, tr_vector_dot(step, self->load, block->n_columns));
  tr_vector_add_scaled(self->motion, step, t, block->n_columns);
  for (guint i = 0; i < block->n_rows; i++)
    self->rows[i].motion += t * by_row[i];
  return is_last || t * tr_vector_length(step, block->n_columns) <= self->tolerance;
}

double tr_impulses_solve(TrImpulses *self)
{
  for (guint step = 0; step < MOST_NEWTON_STEPS && !take_step(self); step++)
    continue;
  double worst = 0;
  for (TrRow *row = self->rows; row < self->rows + self->block->n_rows; row++) {
    row->impulse = bounded(row, unbounded(row, 0));
    if (!row->is_hard || row->stiffness == 0)
      continue;
    worst = fmax(worst, fabs(row->impulse - row->bias) / row->stiffness);
    row->bias = row->impulse;
  }
  return worst;
}
