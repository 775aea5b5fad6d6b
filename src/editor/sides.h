/* Left and right in names, such as hand.L, hand_r, L_hand and LeftHand. */
#pragma once

#include "src/model/document.h"

/* The name for the other side, or NULL if it has no side. */
char *tr_other_side(const char *name);
/* The bone that is named for the other side, or this one if there is none. */
TrId tr_twin_bone(const TrDocument *document, TrId bone);
