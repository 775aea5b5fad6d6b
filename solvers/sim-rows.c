/* The rows of a clump, but for its contacts. The unknown of a stage is a length: the displacement
 * over the step, and then the velocity times the step. A force F, which acts for half the step in
 * each, is an impulse of F h²/2. */
#include "solvers/sim.h"

#include <string.h>

/* An anchor that is too light for the tension on it would shake from side to side, ever more. It is
 * given the inertia that it lacks, which weighs nothing. That is damped toward its trend, so only
 * shaking loses energy. */
#define BALLAST 1.5
#define BALLAST_KEEPS 0.8

/* A spring that is an element rings at the rate of the steps unless it has this much of k h for
 * damping. */
#define LEAST_SPRING_DAMPING 0.02
#define UNRESOLVED_SPRING_DAMPING 0.5

/* The most that a grab accelerates the heaviest mass of a clump, for each anchor, in its sizes a
 * second squared; and in gravities, besides. */
#define GRAB_STRENGTH 400.0
#define GRAB_LIFT 10.0
#define LEAST_GRAB_SHARE 0.1

static gboolean has_relation(const TrElement *element)
{
  return element->type < TR_ELEMENT_LUMP;
}

static void chain(const TrSim *sim, const TrCursor *each, guint row, guint k, TrVec3 gradient)
{
  if (each->item->place[k] >= 0)
    tr_anchor_chain(sim->state->system->anchors[each->constraint->anchors[k]], gradient,
                    each->jacobian + (gsize)row * each->item->width + each->item->place[k]);
}

void tr_cursor_aim(const TrSim *sim, const TrCursor *each, guint row, TrVec3 direction)
{
  memset(each->jacobian + (gsize)row * each->item->width, 0, each->item->width * sizeof(double));
  chain(sim, each, row, 0, direction);
}

static void take_gradients(const TrSim *sim, const TrCursor *each, const TrLinearisation *linear)
{
  memset(each->jacobian, 0, (gsize)each->item->n_rows * each->item->width * sizeof(double));
  for (guint row = 0; row < each->item->n_rows; row++)
    for (guint k = 0; k < each->constraint->relation->n_anchors; k++)
      chain(sim, each, row, k, linear->gradient[row][k]);
}

/* The gradients of masses and grabs, which never change. */
static void set_out(const TrSim *sim, const TrCursor *each)
{
  const TrMass *mass =
      each->element->type == TR_ELEMENT_LUMP
          ? &g_array_index(sim->spell->loading->masses, TrMass, each->element->source)
          : NULL;
  TrLinearisation linear;
  for (guint row = 0; row < each->item->n_rows; row++)
    for (guint k = 0; k < 2; k++)
      linear.gradient[row][k] = tr_scale(tr_axis(row), mass ? mass->shares[k] : 1);
  take_gradients(sim, each, &linear);
}

void tr_clump_linearise(TrSim *sim, TrClump *clump, const TrVec3 *at, gboolean follows)
{
  const guint step = sim->step + (at == sim->next ? 1 : 0);
  TR_FOREACH_ELEMENT (each, sim, clump) {
    if (step == 0 && !has_relation(each.element) && each.element->type != TR_ELEMENT_CONTACTS)
      set_out(sim, &each);
    if (!has_relation(each.element))
      continue;
    TrLinearisation linear;
    TrLinearisation earlier;
    tr_element_evaluate(sim, each.item->constraint, at, step, &linear);
    take_gradients(sim, &each, &linear);
    if (!follows)
      continue;
    /* The velocities must make up for what time alone changes. */
    const gboolean is_timed = each.element->is_timed && step > 0;
    if (is_timed)
      tr_element_evaluate(sim, each.item->constraint, sim->lagged, step - 1, &earlier);
    for (guint row = 0; row < each.item->n_rows; row++)
      each.rows[row].target = is_timed ? earlier.residual[row] - linear.residual[row] : 0;
    if (is_timed)
      tr_element_evaluate(sim, each.item->constraint, at, step, &linear);
    tr_element_follow(sim, each.item->constraint, &linear);
  }
}

static void make_soft(TrRow *row, double stiffness, double target)
{
  *row = (TrRow){.target = target, .stiffness = stiffness, .least = -INFINITY, .most = INFINITY};
}

static void set_inertia(const TrSim *sim, const TrClump *clump, const TrCursor *each,
                        TrSimStage stage)
{
  const guint a = each->element->source;
  const double lightest = TR_LIGHTEST * clump->heaviest;
  const double own = sim->kilograms[a] + fmax(lightest - sim->support[a], 0);
  const double ballast = CLAMP(BALLAST * sim->h * sim->h * sim->momentum->tautness[a] -
                                   fmax(sim->support[a], lightest),
                               0, 100 * clump->heaviest);
  const TrVec3 coast = stage == TR_STAGE_POSITIONS ? tr_scale(sim->momentum->velocity[a], sim->h)
                                                   : tr_sub(sim->next[a], sim->at[a]);
  const TrVec3 target =
      ballast == 0
          ? sim->drift[a]
          : tr_lerp(sim->drift[a],
                    tr_lerp(tr_scale(sim->momentum->trend[a], sim->h), coast, BALLAST_KEEPS),
                    ballast / (own + ballast));
  for (guint row = 0; row < each->item->n_rows; row++)
    make_soft(&each->rows[row], (own + ballast) / clump->heaviest, tr_component(target, row));
}

static void set_lump(const TrSim *sim, const TrClump *clump, const TrCursor *each)
{
  const TrMass *mass = &g_array_index(sim->spell->loading->masses, TrMass, each->element->source);
  TrVec3 target = {0};
  for (guint end = 0; end < 2; end++) {
    const guint a = mass->anchors[end];
    target = tr_add_scaled(target,
                           tr_sub(sim->drift[a], each->item->place[end] < 0
                                                     ? tr_sub(sim->next[a], sim->at[a])
                                                     : tr_vec(0, 0, 0)),
                           mass->shares[end]);
  }
  for (guint row = 0; row < each->item->n_rows; row++)
    make_soft(&each->rows[row], mass->kilograms / clump->heaviest, tr_component(target, row));
}

/* Each row has its share of the strength, so that a hand that cannot be reached still pulls
 * straight toward itself. */
static void set_grab(const TrSim *sim, const TrClump *clump, const TrCursor *each)
{
  const TrGrab *grab = &sim->spell->grabs[each->element->source];
  const TrVec3 velocity = tr_sim_grab_velocity(sim, grab);
  const TrVec3 lack = tr_unit(tr_sub(velocity, sim->momentum->velocity[grab->anchor]));
  const double n_anchors = clump->impulses.block->n_anchors;
  const double most = GRAB_STRENGTH * clump->size + GRAB_LIFT * fabs(sim->lapse.world->gravity);
  for (guint row = 0; row < each->item->n_rows; row++) {
    const double share = fmax(fabs(tr_component(lack, row)), LEAST_GRAB_SHARE);
    make_soft(&each->rows[row], n_anchors, sim->h * tr_component(velocity, row));
    each->rows[row].most = share * most * n_anchors * sim->h * sim->h / 2;
    each->rows[row].least = -each->rows[row].most;
  }
}

/* Its tension is k times the stretch smoothed over three steps as 1, 2, 1, which is stable at any
 * stiffness. */
static void set_spring(const TrSim *sim, const TrClump *clump, const TrCursor *each,
                       TrSimStage stage)
{
  const TrForce *force =
      &g_array_index(sim->spell->loading->forces, TrForce, each->element->source);
  const double *stretch = each->element->stretch;
  const gboolean is_cord = force->exert == tr_exert_cord;
  const double k = force->values[TR_SPRING_STIFFNESS] * sim->h * sim->h / clump->heaviest;
  const double c = is_cord && stretch[1] < 0
                       ? 0
                       : force->values[TR_SPRING_DAMPING] * sim->h / clump->heaviest +
                             k * (k > 1 ? UNRESOLVED_SPRING_DAMPING : LEAST_SPRING_DAMPING);
  const double stiffness = k / 4 + c / 2;
  const double share = stiffness > TR_HARDNESS ? TR_HARDNESS / stiffness : 1;
  make_soft(each->rows, share * stiffness, each->rows->target);
  each->rows->bias = -share * k / 2 *
                     (stage == TR_STAGE_POSITIONS ? stretch[1] - each->element->stretching / 2
                                                  : (stretch[0] + stretch[1]) / 2);
  each->rows->most = is_cord ? 0 : INFINITY;
}

static void set_constraint(const TrSim *sim, const TrClump *clump, const TrCursor *each,
                           TrSimStage stage)
{
  const TrElement *element = each->element;
  const double most = sim->h * sim->h / 2 *
                      (element->type == TR_ELEMENT_PULLED
                           ? tr_element_most_pull(sim, element) * clump->impulses.block->n_anchors
                           : element->strength / (clump->heaviest * sim->spell->loading->metres));
  const gboolean is_range = each->constraint->role == TR_ROLE_RANGE;
  const double *values = &g_array_index(sim->problem->values, double, each->constraint->value);
  const gboolean is_one_way = is_range && values[1] < values[2];
  const gboolean is_clear =
      is_one_way && stage == TR_STAGE_VELOCITIES &&
      -element->stop * element->stretch[1] * element->weight > 100 * clump->tolerance;
  for (TrRow *row = each->rows; row < each->rows + each->item->n_rows; row++) {
    row->is_hard = TRUE;
    row->stiffness = (is_range && element->stop == 0) || is_clear ? 0 : TR_HARDNESS;
    row->least = is_one_way && element->stop < 0 ? 0 : -most;
    row->most = is_one_way && element->stop > 0 ? 0 : most;
    /* Redundant rows gather multipliers that cancel. Starting afresh finds the least. */
    if (row->stiffness == 0 || (stage == TR_STAGE_VELOCITIES && !is_one_way && !isfinite(most)))
      row->bias = 0;
  }
}

void tr_clump_set_rows(TrSim *sim, TrClump *clump, TrSimStage stage)
{
  TR_FOREACH_ELEMENT (each, sim, clump) {
    const TrElementType type = each.element->type;
    if (type == TR_ELEMENT_INERTIA)
      set_inertia(sim, clump, &each, stage);
    else if (type == TR_ELEMENT_LUMP)
      set_lump(sim, clump, &each);
    else if (type == TR_ELEMENT_GRAB)
      set_grab(sim, clump, &each);
    else if (type == TR_ELEMENT_SPRING)
      set_spring(sim, clump, &each, stage);
    else if (type != TR_ELEMENT_CONTACTS)
      set_constraint(sim, clump, &each, stage);
  }
}

double tr_clump_retarget(TrSim *sim, TrClump *clump)
{
  double worst = 0;
  TR_FOREACH_ELEMENT (each, sim, clump) {
    if (!has_relation(each.element) || each.rows->stiffness == 0)
      continue;
    TrLinearisation linear;
    tr_element_evaluate(sim, each.item->constraint, sim->next, sim->step + 1, &linear);
    for (guint i = 0; i < each.item->n_rows; i++) {
      TrRow *row = &each.rows[i];
      const double residual = linear.residual[i] - (row->is_hard ? 0 : each.element->stretch[1]);
      const double change = row->motion - residual - row->target;
      const double wanted = row->bias - row->stiffness * residual;
      row->target += change;
      worst = fmax(worst, fabs(row->is_hard ? CLAMP(wanted, row->least, row->most) - row->bias
                                            : fmin(row->stiffness, 1) * row->stiffness * change) /
                              row->stiffness);
    }
  }
  return worst;
}
