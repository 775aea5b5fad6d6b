/* Left and right in names, such as hand.L, hand_r, L_hand and LeftHand. */
#pragma once

#include <glib.h>

/* The name for the other side, or NULL if it has no side. */
char *tr_other_side(const char *name);
