/* The rows of a clump's contacts: for each, one along the normal, and then one or two of friction.
 */
#include "solvers/sim.h"

/* What starts inside a surface comes out by this much of its shortest link in each step. */
#define SURFACING 0.02
#define SETTLED_FRICTION 1e-3

static guint freedoms_of(const TrSim *sim, const TrCursor *each)
{
  return sim->state->system->anchors[each->element->source].freedoms;
}

/* Nothing acts back on an obstacle, so a body that ran into its own would drive itself along. */
static gboolean is_own(const TrSim *sim, const TrContact *contact, guint anchor)
{
  const GArray *obstacles = sim->lapse.world->obstacles;
  const guint *ends = contact->surface == TR_NONE
                          ? NULL
                          : g_array_index(obstacles, TrObstacle, contact->surface).anchors;
  return ends && sim->clump_of[ends[0]] == sim->clump_of[anchor] &&
         sim->clump_of[ends[1]] == sim->clump_of[anchor];
}

static gboolean is_sunk(const TrClump *clump, const TrContact *contact)
{
  return contact->gap < -1e-6 * clump->size;
}

static void find_contacts(const TrSim *sim, const TrClump *clump, const TrCursor *each,
                          double reach)
{
  TrElement *element = each->element;
  const guint freedoms = freedoms_of(sim, each);
  TrContact found[TR_MOST_CONTACTS];
  const guint n_found = tr_lapse_contacts(&sim->lapse, element->source, sim->at[element->source],
                                          reach, TR_MOST_CONTACTS, found);
  guint n = 0;
  for (guint i = 0; i < n_found; i++) {
    if (is_own(sim, &found[i], element->source))
      continue;
    if (n >= element->n_contacts || element->contacts[n].surface != found[i].surface) {
      each->rows[(gsize)n * freedoms] = (TrRow){0};
      element->friction[n] = tr_vec(0, 0, 0);
    }
    if (is_sunk(clump, &found[i]))
      found[i].finish.friction = 0;
    element->contacts[n++] = found[i];
  }
  element->n_contacts = n;
  for (guint row = n * freedoms; row < each->item->n_rows; row++)
    each->rows[row] = (TrRow){0};
}

/* The first row is along the slip, or at rest along the friction, so two bounds do for a cone.
 * Across a slip, friction is in proportion to the speed. */
static void set_friction(const TrSim *sim, const TrClump *clump, const TrCursor *each, guint index,
                         TrVec3 motion)
{
  const guint freedoms = freedoms_of(sim, each);
  const TrContact *contact = &each->element->contacts[index];
  const TrVec3 last = tr_reject(each->element->friction[index], contact->normal);
  const TrVec3 slip = tr_reject(tr_sub(motion, contact->shift), contact->normal);
  const gboolean slips = tr_length(slip) > 100 * clump->tolerance;
  const TrVec3 way = slips ? slip : last;
  const TrRow *normal = &each->rows[(gsize)index * freedoms];
  const double most = contact->finish.friction * normal->bias;
  TrVec3 along = freedoms == 2        ? tr_left(contact->normal)
                 : tr_length(way) > 0 ? tr_unit(way)
                                      : tr_square_to(contact->normal);
  for (guint k = 1; k < freedoms; k++, along = tr_cross(contact->normal, along)) {
    const gboolean is_across = k == 2 && slips && most > 0;
    const double stiffness = is_across ? fmin(most / tr_length(slip), TR_HARDNESS) : TR_HARDNESS;
    tr_cursor_aim(sim, each, index * freedoms + k, along);
    each->rows[index * freedoms + k] = (TrRow){.target = tr_dot(along, contact->shift),
                                               .bias = is_across ? 0 : tr_dot(along, last),
                                               .stiffness = normal->stiffness > 0 ? stiffness : 0,
                                               .least = -most,
                                               .most = most,
                                               .is_hard = !is_across};
  }
}

static void keep_clear(const TrSim *sim, const TrClump *clump, const TrContact *contact, TrRow *row)
{
  *row = (TrRow){.target = tr_dot(contact->normal, contact->shift) -
                           fmax(contact->gap, -SURFACING * clump->shortest),
                 .bias = fmax(row->bias, 0),
                 .stiffness = TR_HARDNESS,
                 .most = INFINITY,
                 .is_hard = TRUE};
}

/* What was lifted out of a surface is not thrown off it. */
static void rebound(const TrSim *sim, const TrClump *clump, const TrContact *contact, guint anchor,
                    TrRow *row)
{
  const double h = sim->h;
  const double surface = tr_dot(contact->normal, contact->shift);
  const TrVec3 step = tr_sub(sim->next[anchor], sim->at[anchor]);
  const double gap = contact->gap + tr_dot(contact->normal, step) - surface;
  const double approach = surface / h - tr_dot(contact->normal, sim->momentum->velocity[anchor]) +
                          sim->lapse.world->gravity * contact->normal.y * h / 2;
  const gboolean touches =
      row->bias > 0 || gap < 100 * clump->tolerance || tr_contact_lands(contact, step);
  row->target = surface + h * tr_contact_rebound(&sim->lapse, contact, approach);
  row->stiffness = touches ? TR_HARDNESS : 0;
  row->least = is_sunk(clump, contact) ? -INFINITY : 0;
}

/* Constraints can throw an anchor much faster than any was going. */
static double reach_of(const TrSim *sim, const TrClump *clump)
{
  const TrBlock *block = clump->impulses.block;
  double longest = 0;
  for (guint i = 0; i < block->n_anchors; i++)
    longest = fmax(longest, tr_length(sim->drift[block->anchors[i]]));
  return 8 * longest + 0.05 * clump->size;
}

void tr_clump_set_contacts(TrSim *sim, TrClump *clump, TrSimStage stage)
{
  const double reach = stage == TR_STAGE_POSITIONS ? reach_of(sim, clump) : 0;
  TR_FOREACH_ELEMENT (each, sim, clump) {
    if (each.element->type != TR_ELEMENT_CONTACTS)
      continue;
    const guint anchor = each.element->source;
    const guint freedoms = freedoms_of(sim, &each);
    if (stage == TR_STAGE_POSITIONS)
      find_contacts(sim, clump, &each, reach);
    for (guint i = 0; i < each.element->n_contacts; i++) {
      const TrContact *contact = &each.element->contacts[i];
      tr_cursor_aim(sim, &each, i * freedoms, contact->normal);
      if (stage == TR_STAGE_POSITIONS)
        keep_clear(sim, clump, contact, &each.rows[(gsize)i * freedoms]);
      else
        rebound(sim, clump, contact, anchor, &each.rows[(gsize)i * freedoms]);
      set_friction(sim, clump, &each, i,
                   stage == TR_STAGE_POSITIONS ? tr_scale(sim->momentum->velocity[anchor], sim->h)
                                               : tr_sub(sim->next[anchor], sim->at[anchor]));
    }
  }
}

gboolean tr_clump_bound_friction(TrSim *sim, TrClump *clump)
{
  double change = 0;
  double total = 0;
  TR_FOREACH_ELEMENT (each, sim, clump)
    for (guint i = 0; i < each.element->n_contacts; i++) {
      const guint freedoms = freedoms_of(sim, &each);
      TrRow *rows = each.rows + (gsize)i * freedoms;
      const double most = each.element->contacts[i].finish.friction * fmax(rows[0].impulse, 0);
      change += fabs(most - rows[1].most);
      total += most;
      each.element->friction[i] = tr_vec(0, 0, 0);
      for (guint k = 1; k < freedoms; k++) {
        const double *along = each.jacobian + (gsize)(i * freedoms + k) * freedoms;
        each.element->friction[i] = tr_add_scaled(
            each.element->friction[i],
            tr_anchor_motion(sim->state->system->anchors[each.element->source], along),
            rows[k].impulse);
        rows[k].least = -most;
        rows[k].most = most;
      }
    }
  return change > SETTLED_FRICTION * total;
}
