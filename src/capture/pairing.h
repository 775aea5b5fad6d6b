/* Finds which of an actor's joints each bone of a figure should follow. */
#pragma once

#include "src/capture/actor.h"

/* A joint or TR_NONE for each stick. Several sticks of a spine may share one. */
guint *tr_pair_sticks(TrSticks sticks, const TrBody *body, const TrActor *actor);
