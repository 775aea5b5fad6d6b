/* Takes a stage's skins where their actors are. For stage.c and stage-pose.c. */
#pragma once

#include "src/skin/stage.h"

/* Finds the actor of each root node, and hides the pieces of those that are not seen. */
void tr_stage_take_blocking(TrStage *stage, const TrBlocking *blocking);
/* Lays that over a pose of the nodes. */
void tr_stage_block(const TrStage *stage);
