/* The forces at a point where things meet. */
#pragma once

#include "src/assembly/assembly.h"
#include "src/design/instant.h"

/* Sorts all that acts on the anchor by what it comes through. Gives NULL unless two things or more
 * meet there, and among bones, whose joints are not made of pins. */
GArray *tr_pin_shares_new(const TrAssembly *assembly, guint anchor);

/* What the ground exerts on a grounded one. */
TrVec3 tr_pin_reaction(const GArray *shares, const TrInstant *instant, guint anchor);
/* The greatest that any one thing on the pin exerts. With two, they are equal. */
double tr_pin_force(const GArray *shares, const TrInstant *instant, guint anchor);
