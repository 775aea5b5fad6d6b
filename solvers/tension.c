#include "solvers/tension.h"

#include "solvers/normal.h"

/* Tension over length, or 0 for a link that is slack or no link. */
static double stiffness(const TrState *state, const TrBlockItem *item, double tension)
{
  const TrConstraint *link = &state->system->constraints[item->constraint];
  if (link->relation != &tr_relation_distance || tension <= 0)
    return 0;
  const double length = tr_distance(state->at[link->anchors[0]], state->at[link->anchors[1]]);
  return length > 0 ? tension / length : 0;
}

/* One spring for each axis. `columns` and `slots` are the item's own. */
static void add_springs(TrState *state, const TrBlockItem *item, const guint *columns,
                        const guint *slots, double weight)
{
  const guint *anchors = state->system->constraints[item->constraint].anchors;
  for (guint axis = 0; axis < 3; axis++) {
    guint places[2] = {0};
    guint n = 0;
    for (guint end = 0; end < 2; end++)
      if (item->place[end] >= 0 && axis < state->system->anchors[anchors[end]].freedoms)
        places[n++] = (guint)item->place[end] + axis;
    if (n > 0)
      state->work.springs[state->work.n_springs++] =
          (TrSpring){.from = columns[places[0]],
                     .to = n == 2 ? columns[places[1]] : TR_NONE,
                     .slot = slots[places[1] * (places[1] + 1) / 2 + (n == 2 ? places[0] : 0)],
                     .weight = weight};
  }
}

void tr_springs_from_tension(TrState *state, const TrBlock *block, const double *tension)
{
  double most = 0;
  for (guint i = 0, row = 0; i < block->n_items; row += block->items[i++].n_rows)
    most = fmax(most, stiffness(state, &block->items[i], tension[row]));

  const guint *columns = block->columns;
  const guint *slots = block->slots;
  state->work.n_springs = 0;
  for (guint i = 0, row = 0; i < block->n_items && most > 0; row += block->items[i++].n_rows) {
    const TrBlockItem *item = &block->items[i];
    const double weight = TR_TAUTEST * stiffness(state, item, tension[row]) / most;
    if (weight > 0)
      add_springs(state, item, columns, slots, weight);
    columns += item->width;
    slots += item->width * (item->width + 1) / 2;
  }
}

static double stretch(const TrSpring *spring, const double *motion)
{
  return motion[spring->from] - (spring->to == TR_NONE ? 0 : motion[spring->to]);
}

double tr_springs_dot(const TrWorkspace *work, const double *a, const double *b, guint n)
{
  double sum = tr_vector_dot(a, b, n);
  for (const TrSpring *spring = work->springs; spring < work->springs + work->n_springs; spring++)
    sum += spring->weight * stretch(spring, a) * stretch(spring, b);
  return sum;
}
