/* The two stages of a clump's step. */
#include "solvers/residual.h"
#include "solvers/sim.h"

#include <string.h>

/* Rounds in which friction may change, those of a whole stage, and those of mending one that
 * failed. */
enum { FRICTION_ROUNDS = 6, MOST_ROUNDS = 14, PROJECTIONS = 20 };

static void gather(const TrSim *sim, const TrBlock *block, const TrVec3 *by_anchor, double scale,
                   double *columns)
{
  memset(columns, 0, block->n_columns * sizeof(double));
  for (guint i = 0; i < block->n_anchors; i++) {
    const TrAnchor anchor = sim->state->system->anchors[block->anchors[i]];
    tr_anchor_chain(anchor, tr_scale(by_anchor[block->anchors[i]], scale), columns);
    columns += anchor.freedoms;
  }
}

static void begin_stage(TrSim *sim, TrClump *clump, TrSimStage stage)
{
  TrImpulses *impulses = &clump->impulses;
  gather(sim, impulses->block, sim->force,
         sim->h * sim->h / (2 * clump->heaviest * sim->spell->loading->metres), impulses->load);
  tr_clump_set_rows(sim, clump, stage);
  tr_clump_set_contacts(sim, clump, stage);
  tr_impulses_measure(impulses);
}

/* Returns how far the constraints are from holding there. */
static double go_to_motion(TrSim *sim, TrClump *clump)
{
  tr_block_displace(sim->state->system, clump->impulses.block, sim->at, clump->impulses.motion, 1,
                    sim->next);
  return tr_clump_retarget(sim, clump);
}

/* One step of Gauss and Newton from where it has got to, weighted by the masses. It loses some
 * energy, but gets through what the gradients of the last pose cannot, such as a chain snapping
 * straight. */
static double project(TrSim *sim, TrClump *clump, guint round)
{
  const gboolean yields = round >= PROJECTIONS;
  /* A light anchor would be flung about, so the masses are evened out as it goes on. */
  const double lightest = pow(10, fmin(round - 6.0, 0));
  TrImpulses *impulses = &clump->impulses;
  tr_clump_linearise(sim, clump, sim->next, FALSE);
  tr_impulses_measure(impulses);
  memset(impulses->load, 0, impulses->block->n_columns * sizeof(double));
  TR_FOREACH_ELEMENT (each, sim, clump)
    for (TrRow *row = each.rows; row < each.rows + each.item->n_rows; row++) {
      const TrElementType type = each.element->type;
      row->bias = 0;
      if (type == TR_ELEMENT_INERTIA)
        row->stiffness = fmax(row->stiffness, lightest);
      if (type == TR_ELEMENT_INERTIA || type == TR_ELEMENT_LUMP)
        row->target = row->motion;
      else if (type == TR_ELEMENT_SPRING || type == TR_ELEMENT_GRAB ||
               (type != TR_ELEMENT_CONTACTS && isfinite(row->most) && isfinite(row->least)) ||
               (yields && type >= TR_ELEMENT_PULLED))
        row->stiffness = 0;
    }
  tr_clump_retarget(sim, clump);
  tr_impulses_solve(impulses);
  return go_to_motion(sim, clump);
}

static void mend(TrSim *sim, TrClump *clump, double error)
{
  for (guint i = 0; i < 2 * PROJECTIONS && !(error <= clump->tolerance); i++) {
    if (i == PROJECTIONS && error > 1e-4 * clump->shortest)
      sim->outcome = MAX(sim->outcome, TR_DYNAMICS_JAMMED);
    error = project(sim, clump, i);
  }
}

void tr_clump_move(TrSim *sim, TrClump *clump)
{
  TrImpulses *impulses = &clump->impulses;
  gather(sim, impulses->block, sim->momentum->velocity, sim->h, impulses->motion);
  begin_stage(sim, clump, TR_STAGE_POSITIONS);
  go_to_motion(sim, clump);
  double error = INFINITY;
  double least = INFINITY;
  gboolean grips = FALSE;
  for (guint round = 0; round < MOST_ROUNDS && (grips || error > clump->tolerance); round++) {
    const double slack = tr_impulses_solve(impulses);
    grips = round < FRICTION_ROUNDS && tr_clump_bound_friction(sim, clump);
    error = fmax(go_to_motion(sim, clump), 1e-2 * slack);
    /* It is running away, and the projections must start from before that. */
    if (!(error < 100 * least) && error > 1e-2 * clump->shortest) {
      gather(sim, impulses->block, sim->drift, 1, impulses->motion);
      tr_impulses_measure(impulses);
      error = go_to_motion(sim, clump);
      break;
    }
    least = fmin(least, error);
  }
  mend(sim, clump, error);
}

/* A row's impulse is F h²/2. */
static void measure_tautness(const TrSim *sim, const TrClump *clump)
{
  const TrBlock *block = clump->impulses.block;
  double *tautness = sim->momentum->tautness;
  const double scale = 2 * clump->heaviest / (sim->h * sim->h);
  for (guint i = 0; i < block->n_anchors; i++)
    tautness[block->anchors[i]] *= 0.5;
  TR_FOREACH_ELEMENT (each, sim, clump) {
    if (each.element->type >= TR_ELEMENT_LUMP || each.constraint->relation == &tr_relation_coincide)
      continue;
    const guint *anchors = each.constraint->anchors;
    const double length =
        each.constraint->relation == &tr_relation_distance
            ? fmax(tr_distance(sim->next[anchors[0]], sim->next[anchors[1]]), clump->shortest)
            : clump->shortest;
    double impulse = 0;
    for (guint row = 0; row < each.item->n_rows; row++)
      impulse += fabs(each.rows[row].impulse);
    for (guint k = 0; k < each.constraint->relation->n_anchors; k++)
      tautness[anchors[k]] += each.item->place[k] >= 0 ? 0.5 * scale * impulse / length : 0;
  }
}

void tr_clump_settle(TrSim *sim, TrClump *clump)
{
  TrImpulses *impulses = &clump->impulses;
  const TrBlock *block = impulses->block;
  tr_clump_linearise(sim, clump, sim->next, TRUE);
  begin_stage(sim, clump, TR_STAGE_VELOCITIES);
  for (guint round = 0; round < FRICTION_ROUNDS; round++) {
    const double slack = tr_impulses_solve(impulses);
    if (!tr_clump_bound_friction(sim, clump) && slack <= 100 * clump->tolerance)
      break;
  }
  const double *columns = impulses->motion;
  for (guint i = 0; i < block->n_anchors; i++) {
    const TrAnchor anchor = sim->state->system->anchors[block->anchors[i]];
    const TrVec3 velocity = tr_scale(tr_anchor_motion(anchor, columns), 1 / sim->h);
    sim->momentum->velocity[block->anchors[i]] = velocity;
    sim->momentum->trend[block->anchors[i]] =
        tr_lerp(sim->momentum->trend[block->anchors[i]], velocity, 0.3);
    columns += anchor.freedoms;
  }
  TR_FOREACH_ELEMENT (each, sim, clump)
    each.element->stretching = each.rows->motion - each.rows->target;
  measure_tautness(sim, clump);
}
