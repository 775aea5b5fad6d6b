/* What is special about limbs: elbows that keep their side, poles, and two bones in closed form. */
#pragma once

#include "solvers/stance.h"

/* Notes the side of each elbow that is clearly bent. */
void tr_limbs_remember_sides(TrStance *stance);
/* Notes which elbows are pulled straight: none, unless the stance's tension is measured. */
void tr_limbs_remember_taut(TrStance *stance, gboolean is_measured);
/* Holds those as they are, or lets them go. Returns whether there are any. */
gboolean tr_limbs_hold_taut(TrStance *stance, gboolean held);
/* After measuring tension, bends the elbows that are squeezed while in line, each to its side, or
 * failing those turns the bones that are. Returns whether any moved. */
gboolean tr_limbs_buckle(TrStance *stance);

/* Meets every aim by the law of cosines, if each is on a limb of its own with two joints, and the
 * limits allow it. Otherwise nothing moves. */
gboolean tr_limbs_solve(TrStance *stance);

/* Mirrors the elbows that a search has taken through straight, where that is a change of branch or
 * they were taut, and where it costs nothing. Takes and returns the cost. */
double tr_limbs_restore_sides(TrStance *stance, double cost);

/* Turns an aim's limb about the line to its end until it bends toward the pole, or as far as its
 * limits allow. Returns whether it moved. */
gboolean tr_limb_face_pole(TrStance *stance, const TrAim *aim);

/* The axis that a link bends about as an elbow: the one that it has, or else the one remembered. */
TrVec3 tr_limb_bend_axis(const TrStance *stance, guint link);
TrVec3 tr_limb_remembered_axis(const TrStance *stance, guint index);
