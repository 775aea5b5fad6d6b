/* The actions that play clips, as strips. */
#pragma once

#include "src/motion/director.h"
#include "src/motion/reel.h"

/* Of several clips with the name, the one in the actor's own skin comes first. May be NULL. */
TrReel *tr_play_reel(const TrDirector *director, const GArray *reels, const TrRecord *action);
/* Appends to an array of TrStrip, so they lie over those that are there. */
void tr_plays_add(const TrDirector *director, const TrDocument *document, const GArray *reels,
                  GArray *strips);
