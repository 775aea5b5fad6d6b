#include "tests/bench/peer.h"

#include <string.h>

#include <slvs.h>

enum { FIXED = 1, SOLVED };
enum { ORIGIN = 1, NORMAL, PLANE, FIRST_POINT };
enum { FIRST_COORDINATE = 8 };

struct Peer {
  GArray *parameters, *entities, *constraints;
  guint crank_tip; /* a motor is given as the place of its crank's tip, which is cheapest for it */
  TrVec3 pivot;
  double crank;
  guint actuator; /* the index of its constraint */
};

static Slvs_Param *coordinates(const Peer *peer, guint anchor)
{
  return &g_array_index(peer->parameters, Slvs_Param, FIRST_COORDINATE - 1 + 2 * anchor);
}

static Slvs_hParam add_parameter(Peer *peer, Slvs_hGroup group, double value)
{
  const Slvs_Param parameter = Slvs_MakeParam(peer->parameters->len + 1, group, value);
  g_array_append_val(peer->parameters, parameter);
  return parameter.h;
}

static Slvs_hEntity add_entity(Peer *peer, Slvs_Entity entity)
{
  entity.h = peer->entities->len + 1;
  g_array_append_val(peer->entities, entity);
  return entity.h;
}

static void add_constraint(Peer *peer, const TrState *state, const TrConstraint *ours)
{
  const guint *anchors = ours->anchors;
  Slvs_Constraint theirs = {.h = peer->constraints->len + 1,
                            .group = SOLVED,
                            .wrkpl = PLANE,
                            .ptA = FIRST_POINT + anchors[0]};
  if (ours->relation == &tr_relation_distance) {
    theirs.type = SLVS_C_PT_PT_DISTANCE;
    theirs.ptB = FIRST_POINT + anchors[1];
    theirs.valA = state->values[ours->value];
  } else {
    g_assert_true(ours->relation == &tr_relation_carry || ours->relation == &tr_relation_on_line);
    theirs.type = ours->relation == &tr_relation_carry ? SLVS_C_AT_MIDPOINT : SLVS_C_PT_ON_LINE;
    theirs.entityA =
        add_entity(peer, Slvs_MakeLineSegment(0, SOLVED, PLANE, FIRST_POINT + anchors[1],
                                              FIRST_POINT + anchors[2]));
  }
  if (ours->role == TR_ROLE_DRIVER)
    peer->actuator = peer->constraints->len;
  g_array_append_val(peer->constraints, theirs);
}

Peer *peer_new(const TrState *state)
{
  const TrSystem *system = state->system;
  Peer *peer = g_new0(Peer, 1);
  peer->parameters = g_array_new(FALSE, FALSE, sizeof(Slvs_Param));
  peer->entities = g_array_new(FALSE, FALSE, sizeof(Slvs_Entity));
  peer->constraints = g_array_new(FALSE, FALSE, sizeof(Slvs_Constraint));
  peer->crank_tip = TR_NONE;
  for (guint c = 0; c < system->n_constraints; c++)
    if (system->constraints[c].relation == &tr_relation_direction) {
      peer->pivot = state->at[system->constraints[c].anchors[0]];
      peer->crank_tip = system->constraints[c].anchors[1];
      peer->crank = tr_distance(peer->pivot, state->at[peer->crank_tip]);
    }

  for (guint i = 1; i < FIRST_COORDINATE; i++)
    add_parameter(peer, FIXED, i == 4);
  add_entity(peer, Slvs_MakePoint3d(0, FIXED, 1, 2, 3));
  add_entity(peer, Slvs_MakeNormal3d(0, FIXED, 4, 5, 6, 7));
  add_entity(peer, Slvs_MakeWorkplane(0, FIXED, ORIGIN, NORMAL));
  for (guint a = 0; a < system->n_anchors; a++) {
    const Slvs_hGroup group =
        system->anchor_pin[a] != TR_NONE || a == peer->crank_tip ? FIXED : SOLVED;
    const Slvs_hParam x = add_parameter(peer, group, state->at[a].x);
    add_entity(peer,
               Slvs_MakePoint2d(0, group, PLANE, x, add_parameter(peer, group, state->at[a].y)));
  }
  for (guint c = 0; c < system->n_constraints; c++) {
    const TrConstraint *constraint = &system->constraints[c];
    gboolean has_unknowns = FALSE;
    for (guint k = 0; k < constraint->relation->n_anchors; k++)
      has_unknowns |= coordinates(peer, constraint->anchors[k])->group == SOLVED;
    if (has_unknowns)
      add_constraint(peer, state, constraint);
  }
  return peer;
}

void peer_free(Peer *peer)
{
  g_array_unref(peer->parameters);
  g_array_unref(peer->entities);
  g_array_unref(peer->constraints);
  g_free(peer);
}

static void solve(Peer *peer, guint anchor, TrVec3 place, gboolean dragged)
{
  Slvs_System system = {.param = (Slvs_Param *)peer->parameters->data,
                        .params = (int)peer->parameters->len,
                        .entity = (Slvs_Entity *)peer->entities->data,
                        .entities = (int)peer->entities->len,
                        .constraint = (Slvs_Constraint *)peer->constraints->data,
                        .constraints = (int)peer->constraints->len};
  for (guint axis = 0; axis < 2 && anchor != TR_NONE; axis++) {
    coordinates(peer, anchor)[axis].val = tr_component(place, axis);
    system.dragged[axis] = dragged ? coordinates(peer, anchor)[axis].h : 0;
  }
  Slvs_Solve(&system, SOLVED);
  g_assert_cmpint(system.result, ==, SLVS_RESULT_OKAY);
}

void peer_drive(Peer *peer, double value)
{
  if (peer->crank_tip == TR_NONE)
    g_array_index(peer->constraints, Slvs_Constraint, peer->actuator).valA = value;
  solve(peer, peer->crank_tip, tr_add(peer->pivot, tr_polar(peer->crank, value)), FALSE);
}

void peer_drag(Peer *peer, guint anchor, TrVec3 goal)
{
  solve(peer, anchor, goal, TRUE);
}

TrVec3 peer_at(const Peer *peer, guint anchor)
{
  return tr_vec(coordinates(peer, anchor)[0].val, coordinates(peer, anchor)[1].val, 0);
}
