/* An actor is a capture's skeleton, standing still: along +y, facing +z, with its first joint at
 * the origin, in the file's units. */
#pragma once

#include "src/capture/bearing.h"

typedef struct {
  TrCapture *skeleton;
  TrSticks sticks;
  TrBody body;
  TrQuat *turns;   /* by joint: how it is turned to stand so */
  TrQuat attitude; /* takes it back to the axes of the file's offsets */
} TrActor;

/* A file's rest pose may be no pose at all, with every bone along one axis. Then the actor stands
 * as it does on average. The capture may have no joints. */
TrActor *tr_actor_new(const TrCapture *capture, TrBearing bearing);
void tr_actor_free(TrActor *actor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrActor, tr_actor_free)

/* If sticks are the actor's own but for size and place, how many times as large they are, and
 * otherwise 0. `joints` has the one that each stick follows. */
double tr_actor_likeness(const TrActor *actor, TrSticks sticks, const guint *joints);
