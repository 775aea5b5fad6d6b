#include "src/design/pin.h"

typedef struct {
  TrId party; /* the link that it comes through, or else its own record */
  gboolean is_force;
  guint index, place; /* of a constraint or a force, and of the anchor in that */
} Share;

/* The other end of the segment that the record has at a point, or TR_NONE. */
static TrId partner_of(const TrRecord *record, TrId point, guint place)
{
  TrId partner = TR_NONE;
  for (guint slot = 0, first = 0; slot < tr_kind_n_slots(record->kind);
       first += tr_slot_width(record->kind->slots[slot++]))
    for (guint end = 0; end < 2 && record->kind->slots[slot] == TR_SLOT_SEGMENT; end++)
      if (record->operands[first + end] == point && (partner == TR_NONE || first + end == place))
        partner = record->operands[first + 1 - end];
  return partner;
}

/* A motor, a gear or a slider's rail loads the link that it is on, and only that link loads the
 * pin. Gives TR_NONE if that link is the ground. */
static TrId party_of(const TrAssembly *assembly, guint anchor, TrId owner, guint place)
{
  const TrSystem *system = assembly->state->system;
  const TrRecord *record = tr_document_get(assembly->document, owner);
  const TrId partner =
      partner_of(record, g_array_index(assembly->compiled->point_of, TrId, anchor), place);
  if (partner != TR_NONE && system->anchor_pin[anchor] != TR_NONE &&
      system->anchor_pin[tr_assembly_anchor(assembly, partner)] != TR_NONE)
    return TR_NONE;
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  for (guint i = 0; i < on.n && partner != TR_NONE && !tr_kind_fills(record->kind, TR_SLOT_BODY);
       i++) {
    const TrRecord *link =
        tr_document_get(assembly->document, system->constraints[on.items[i]].owner);
    if (tr_kind_fills(link->kind, TR_SLOT_BODY) &&
        tr_indices_contain((TrIndices){link->operands, link->n_operands}, partner))
      return link->id;
  }
  return owner;
}

static gint compare_parties(gconstpointer a, gconstpointer b)
{
  const TrId first = ((const Share *)a)->party;
  const TrId second = ((const Share *)b)->party;
  return (first > second) - (first < second);
}

static gboolean add_constraints(GArray *shares, const TrAssembly *assembly, guint anchor)
{
  const TrSystem *system = assembly->state->system;
  const TrIndices on = tr_lists_get(&system->anchor_constraints, anchor);
  for (guint i = 0; i < on.n; i++) {
    const TrConstraint *constraint = &system->constraints[on.items[i]];
    const guint island = system->constraint_island[on.items[i]];
    if (constraint->bone != TR_NONE)
      return FALSE;
    if (island == TR_NONE || system->islands[island].anchors.n == 0)
      continue;
    for (guint place = 0; place < constraint->relation->n_anchors; place++) {
      const TrId party = constraint->anchors[place] == anchor
                             ? party_of(assembly, anchor, constraint->owner, place)
                             : TR_NONE;
      if (party != TR_NONE)
        g_array_append_val(shares, ((Share){party, FALSE, on.items[i], place}));
    }
  }
  return shares->len > 0;
}

GArray *tr_pin_shares_new(const TrAssembly *assembly, guint anchor)
{
  g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(Share));
  if (!add_constraints(shares, assembly, anchor))
    return NULL;
  g_array_sort(shares, compare_parties);
  if (assembly->state->system->anchor_pin[anchor] == TR_NONE &&
      g_array_index(shares, Share, 0).party == g_array_index(shares, Share, shares->len - 1).party)
    return NULL;
  const GArray *forces = assembly->compiled->loading.forces;
  for (guint i = 0; i < forces->len; i++) {
    const TrForce *force = &g_array_index(forces, TrForce, i);
    for (guint end = 0; end < 2; end++)
      if (force->anchors[end] == anchor)
        g_array_append_val(shares,
                           ((Share){party_of(assembly, anchor, force->owner, end), TRUE, i, end}));
  }
  g_array_sort(shares, compare_parties);
  return g_steal_pointer(&shares);
}

TrVec3 tr_pin_reaction(const GArray *shares, const TrInstant *instant, guint anchor)
{
  TrThrust thrust = {.force = instant->applied[anchor]};
  for (guint i = 0; i < shares->len; i++) {
    const Share *share = &g_array_index(shares, Share, i);
    if (!share->is_force)
      tr_thrust_add(&thrust, &instant->statics, instant->state, share->index, share->place);
  }
  return tr_neg(tr_thrust_force(&thrust));
}

double tr_pin_force(const GArray *shares, const TrInstant *instant, guint anchor)
{
  const gboolean is_grounded = instant->state->system->anchor_pin[anchor] != TR_NONE;
  double greatest = is_grounded ? tr_length(tr_pin_reaction(shares, instant, anchor)) : 0;
  TrThrust thrust = {0};
  for (guint i = 0; i < shares->len && !isnan(greatest); i++) {
    const Share *share = &g_array_index(shares, Share, i);
    if (share->is_force) {
      TrVec3 on[2];
      tr_instant_exert(instant, &g_array_index(instant->loading.forces, TrForce, share->index), on);
      thrust.force = tr_add(thrust.force, on[share->place]);
    } else {
      tr_thrust_add(&thrust, &instant->statics, instant->state, share->index, share->place);
    }
    if (i + 1 < shares->len && share[1].party == share->party)
      continue;
    const double size = tr_length(tr_thrust_force(&thrust));
    greatest = size < greatest ? greatest : size;
    thrust = (TrThrust){0};
  }
  return greatest;
}
