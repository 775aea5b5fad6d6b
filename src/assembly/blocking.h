/* Blocking, as on a stage, is where the actors are at one frame. It is laid over a solved pose to
 * show it, and no solver knows of it. Every function takes NULL for a scene with no actors. */
#pragma once

#include "solvers/affine.h"
#include "solvers/state.h"
#include "src/assembly/compile.h"

/* A similarity: it scales, then turns, then shifts. */
typedef struct {
  double scale;
  TrQuat turn;
  TrVec3 shift;
  gboolean is_seen;
  gboolean is_alive; /* from its birth to its death, even while it has vanished */
} TrPresence;

#define TR_AS_SOLVED ((TrPresence){1, TR_NO_TURN, {0, 0, 0}, TRUE, TRUE})

static inline TrVec3 tr_presence_show(TrPresence presence, TrVec3 solved)
{
  return tr_add_scaled(presence.shift, tr_rotate(presence.turn, solved), presence.scale);
}

/* The inverse. */
static inline TrVec3 tr_presence_take_back(TrPresence presence, TrVec3 shown)
{
  return tr_scale(tr_unrotate(presence.turn, tr_sub(shown, presence.shift)), 1 / presence.scale);
}

typedef struct {
  GArray *actor_of;      /* by id, an index or TR_NONE; shared between frames */
  TrPresence *presences; /* by that index */
  gboolean is_spatial;   /* at some frame an actor leaves its plane */
} TrBlocking;

void tr_blocking_free(TrBlocking *blocking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrBlocking, tr_blocking_free)

/* Of any record, or of TR_NONE. */
TrPresence tr_blocking_presence(const TrBlocking *blocking, TrId id);
/* Of the point that has this anchor. */
TrPresence tr_blocking_of_anchor(const TrBlocking *blocking, const TrCompiled *compiled,
                                 guint anchor);
/* The world without the obstacles and attractors of actors that are not alive.
 * Clear it after use. */
TrWorld tr_blocking_world(const TrBlocking *blocking, const TrCompiled *compiled,
                          const TrWorld *world);
/* Puts the anchors of `shown` where those of `solved` are seen. It need not then hold. */
void tr_blocking_show(const TrBlocking *blocking, const TrCompiled *compiled, const TrState *solved,
                      TrState *shown);
