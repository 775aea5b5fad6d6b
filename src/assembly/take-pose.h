/* Sets many joints at once. */
#pragma once

#include "src/assembly/assembly.h"

/* After bones' fields have been changed in the document, with the pose stored before that: makes
 * the goals of the bones that moved ask for where they are now, so that they do not undo the new
 * pose. A goal's point that anything else holds stays. The assembly must then be rebuilt. */
void tr_goals_follow_joints(TrDocument *document);
