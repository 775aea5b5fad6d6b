/* Sets many joints at once. */
#pragma once

#include "src/assembly/assembly.h"

/* Call it with the pose stored, after changing bones' poses in the document, and then rebuild. It
 * makes the rest of the document agree, so that nothing undoes the new pose: linkages and drivers
 * are taken along, and goals ask for where their bones now are, unless something holds their point.
 */
void tr_assembly_follow_joints(TrAssembly *assembly);
