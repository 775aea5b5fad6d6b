/* The same planar scene in libslvs, SolveSpace's solver. */
#pragma once

#include "solvers/state.h"

typedef struct Peer Peer;

Peer *peer_new(const TrState *state);
void peer_free(Peer *peer);

/* Each solves, and aborts if libslvs fails. */
void peer_drive(Peer *peer, double value);
void peer_drag(Peer *peer, guint anchor, TrVec3 goal);

TrVec3 peer_at(const Peer *peer, guint anchor);
